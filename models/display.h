#pragma once

#include "services/core/text.h"
#include "services/domain/record.h"

// How values read in the window.
namespace tw {

enum class Tone { Plain, Good, Warning, Bad };

/// What the models give beyond Qt's own roles.
enum Role {
    IconRole = Qt::UserRole + 1, ///< The name of an icon.
    PlainRole,                   ///< The exact value as text, for copying.
    TagsRole,                    ///< A QStringList, shown as chips.
    ToneRole,                    ///< A Tone as int.
    IsLinkRole,
    IdRole,
    MarkRole, ///< The name of an icon that is all that the cell shows.
    KeyRole,  ///< Of a header: the column's key.
};

/// Relative times, grouped digits, Yes and No, and words in place of Tableau's identifiers.
QString displayText(const Record& record, const Column& column);

/// The same for a cell of a report.
QString displayText(const QString& key, const QVariant& value);
/// The heading of a report's column.
QString columnLabel(const QString& key);
QString kindLabel(const QString& kind);

/// In the person's own zone and format.
QString exactTime(const QString& iso);

/// With each ISO 8601 time in it made a local one.
QString withLocalTimes(QString text);
/// For one of our or Tableau's identifiers, never a translated word, that states how something went.
Tone toneOf(const QString& key, const QString& text);

/// Whether the values of a column are such words.
bool isState(const QString& key);

/// Qt reads a tooltip as rich text if it looks like any; this makes it show as it is.
QString plainToolTip(const QString& text);

} // namespace tw
