#pragma once

#include "services/core/text.h"
#include "services/domain/condition.h"
#include "services/domain/record.h"

// Turns values into the text and colours that the window shows.
namespace tw {

enum class Tone { Plain, Good, Warning, Bad };

/// The data roles that the models provide in addition to Qt's own.
enum Role {
    IconRole = Qt::UserRole + 1, ///< The name of an icon.
    PlainRole,                   ///< The exact value as text, for copying.
    TagsRole,                    ///< A QStringList, shown as chips.
    ToneRole,                    ///< A Tone as int.
    IsLinkRole,
    IdRole,
    MarkRole,   ///< The name of an icon that the cell shows in place of text.
    BadgesRole, ///< A QStringList of "certified" and "deprecated", shown after a name.
    NoteRole,   ///< A muted text after a name.
    KeyRole,    ///< The column's key, in header data.
};

/// Formats a value for the window: relative times, grouped digits, Yes and No, and words in place of Tableau's
/// identifiers.
QString displayText(const Column& column, const QVariant& value);
/// Formats one column of a record. The text can depend on the record's other columns.
QString displayText(const Record& record, const Column& column);
/// Puts a condition into words, such as "Size (MB) is over 100".
QString describeCondition(const Column& column, const Condition& condition);
/// The words for a comparison, such as "is over" for a number and "is after" for a time.
QString comparisonLabel(Type type, Comparison comparison);
QString kindLabel(const QString& kind);

/// Formats an ISO 8601 time in the user's own time zone and locale.
QString exactTime(const QString& iso);

/// Prepares a message for the window: converts its ISO 8601 times to local time, and drops any sentence that starts
/// with "On the command line, ".
QString forTheWindow(QString text);
/// The tone of a status such as "failed". Pass Tabwarden's or Tableau's identifier, never a translated word.
Tone toneOfState(const QString& word);
Tone toneOf(const Column& column, const QVariant& value);

/// Escapes a tooltip so that it shows literally. Qt would otherwise render any text that looks like HTML.
QString plainToolTip(const QString& text);

} // namespace tw
