#pragma once

#include <QLocale>
#include <QStringList>

namespace tw {

/// Installs the English forms of the sentences that count something, which every program needs. Call it before any text
/// is made, since the descriptions of streams and operations are made once.
void installEnglish();

/// Installs tabwarden_LANGUAGE.qm from the first of the folders that has it, over English, and Qt's own translation.
/// Returns whether there was one.
bool installTranslation(const QLocale& locale, const QStringList& folders);

} // namespace tw
