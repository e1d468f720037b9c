#pragma once

#include "services/core/text.h"
#include "services/domain/condition.h"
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
    MarkRole,   ///< The name of an icon that is all that the cell shows.
    BadgesRole, ///< A QStringList of "certified" and "deprecated", shown after a name.
    NoteRole,   ///< A muted text after a name.
    KeyRole,    ///< Of a header: the column's key.
};

/// Relative times, grouped digits, Yes and No, and words in place of Tableau's identifiers.
QString displayText(const Column& column, const QVariant& value);
/// The same for a record, whose other columns can matter.
QString displayText(const Record& record, const Column& column);
/// "Size (MB) is over 100".
QString describeCondition(const Column& column, const Condition& condition);
/// "is over", or for a time "is after".
QString comparisonLabel(Type type, Comparison comparison);
QString kindLabel(const QString& kind);

/// In the person's own zone and format.
QString exactTime(const QString& iso);

/// Makes each ISO 8601 time in a message a local one, and leaves out its advice for the command line.
QString forTheWindow(QString text);
/// For one of our or Tableau's identifiers, never a translated word, that states how something went.
Tone toneOfState(const QString& word);
Tone toneOf(const Column& column, const QVariant& value);

/// Qt reads a tooltip as rich text if it looks like any; this makes it show as it is.
QString plainToolTip(const QString& text);

} // namespace tw
