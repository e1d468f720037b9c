#pragma once

#include "services/core/text.h"
#include "services/domain/stream.h"

#include <QHash>

// The vocabulary in which streams are described. Only this folder uses it.
namespace tw {

QList<Stream> peopleStreams();
QList<Stream> contentStreams();
QList<Stream> automationStreams();
QList<Stream> sideStreams();
QList<Stream> lineageStreams();
QList<Stream> ruleStreams();
QList<Stream> recordStreams();

const QHash<QString, KindLook>& lineageKinds();

/// SQL for a column of the row of `kind` whose id is `id`.
QString lookup(Kind kind, const QString& id, const QString& column = "o.name");
/// SQL for the name that people know the item by, whichever of `kinds` it is.
QString nameOf(const Kinds& kinds, const QString& id);
/// Like `nameOf`, but it takes the name from the history if the item is gone.
QString lastKnownName(const Kinds& kinds, const QString& id);

/// SQL for the values of the active labels of the row `t`, as a list.
QString labelsOfRow();

/// The key of a column: a constant of field.h, which must then be of the column's type, or a literal.
template <typename T>
struct Key : QString {
    Key(Field<T> field) : QString(field.key) {}
    Key(const char* key) : QString(key) {}
};

/// Builds a list of columns. A source reads "child/attribute", with "|" between alternatives; "child/*" is the name of
/// its child; none means that the column is filled by other means. The modifiers apply to the column added last.
class Columns {
public:
    Columns& text(const Key<QString>& key, const QString& label, const QString& source = {});
    Columns& number(const Key<qint64>& key, const QString& label, const QString& source = {});
    Columns& flag(const Key<bool>& key, const QString& label, const QString& source = {});
    Columns& time(const Key<QString>& key, const QString& label, const QString& source = {});
    Columns& texts(const Key<QStringList>& key, const QString& label, const QString& source = {});
    Columns& computed(const QString& key, const QString& label, const QString& sql, Type type = Type::Text);
    /// An id that the window does not show.
    Columns& hidden(const Key<QString>& key, const QString& source = {});
    /// `prefix`_id as in the reply, and `prefix`_name as a link to that item.
    Columns& reference(const QString& prefix, const QString& label, const QString& source, const Kinds& kinds);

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
    Columns& links(const QString& idColumn, const Kinds& kinds);

    QList<Column> list() const { return m_columns; }

private:
    Columns& add(const QString& key, const QString& label, Type type, const QString& source);
    Columns& mark(bool Column::* property);
    QList<Column> m_columns;
};

} // namespace tw
