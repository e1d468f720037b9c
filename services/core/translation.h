#pragma once

#include <QLocale>
#include <QStringList>

namespace tw {

/// Installs the English singular and plural forms, which every program needs. Call it before any text is translated,
/// since the descriptions of streams and operations are built only once.
void installEnglish();

/// Installs tabwarden_LANGUAGE.qm from the first folder that has it, on top of English, along with Qt's own
/// translation. Returns false if no folder has it.
bool installTranslation(const QLocale& locale, const QStringList& folders);

} // namespace tw
