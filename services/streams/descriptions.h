#pragma once

#include "services/core/text.h"
#include "services/streams/stream.h"

#include <QHash>

// The vocabulary in which streams are described. Only this folder uses it.
namespace tw {

QList<Stream> peopleStreams();
QList<Stream> contentStreams();
QList<Stream> automationStreams();
QList<Stream> lineageStreams();
QList<Stream> ruleStreams();
QList<Stream> recordStreams();

const QHash<QString, KindLook>& lineageKinds();

/// SQL for a column of the row of `stream` whose id is `id`.
QString lookup(const QString& stream, const QString& id, const QString& column = "o.name");
/// SQL for the name that people know the item by, whichever of `streams` holds it.
QString nameOf(const QStringList& streams, const QString& id);
/// Likewise, and from the history if the item is gone.
QString lastKnownName(const QStringList& streams, const QString& id);

/// Builds a list of columns. A source reads "child/attribute", with "|" between alternatives; "child/*" is the name of
/// its child; none means that the column is filled by other means. The modifiers apply to the column added last.
class Columns {
public:
    Columns& text(const QString& key, const QString& label, const QString& source = {});
    Columns& number(const QString& key, const QString& label, const QString& source = {});
    Columns& flag(const QString& key, const QString& label, const QString& source = {});
    Columns& time(const QString& key, const QString& label, const QString& source = {});
    Columns& texts(const QString& key, const QString& label, const QString& source = {});
    Columns& computed(const QString& key, const QString& label, const QString& sql, Type type = Type::Text);
    /// An id that the window does not show.
    Columns& hidden(const QString& key, const QString& source = {});
    /// `prefix`_id as in the reply, and `prefix`_name as a link to that item.
    Columns& reference(const QString& prefix, const QString& label, const QString& source, const QStringList& streams);

    Columns& idAndName();
    Columns& description();
    Columns& owner();
    Columns& createdAndUpdated();

    Columns& shown() { return mark(&Column::shown); }
    Columns& internal() { return mark(&Column::internal); }
    Columns& searched() { return mark(&Column::searched); }
    Columns& sticky() { return mark(&Column::sticky); }
    Columns& quiet() { return mark(&Column::quiet); }
    Columns& originOnly() { return mark(&Column::originOnly); }
    Columns& links(const QString& idColumn, const QStringList& streams);

    QList<Column> list() const { return m_columns; }

private:
    Columns& add(const QString& key, const QString& label, Type type, const QString& source);
    Columns& mark(bool Column::* property);
    QList<Column> m_columns;
};

} // namespace tw
