#include "services/domain/descriptions.h"

namespace tw {

QString lookup(Kind kind, const QString& id, const QString& column) {
    return QString("(SELECT %1 FROM mirror.%2_rows o WHERE o.id = %3)").arg(column, streamName(kind), id);
}

QString nameOf(const Kinds& kinds, const QString& id) {
    QStringList choices;
    for (const Kind each : kinds) {
        choices << lookup(each, id, each == Kind::User ? "coalesce(nullif(o.full_name, ''), o.name)" : "o.name");
    }
    return choices.size() == 1 ? choices.first() : "coalesce(" + choices.join(", ") + ')';
}

QString lastKnownName(const Kinds& kinds, const QString& id) {
    return QString("coalesce(%1, (SELECT o.name FROM main.changes_rows o WHERE o.id = %2 ORDER BY o.n DESC LIMIT 1))")
        .arg(nameOf(kinds, id), id);
}

QString labelsOfRow() {
    return "SELECT json_group_array(o.value) FROM mirror.labels_rows o WHERE o.item_id = t.id AND o.is_active IS NOT 0 "
           "AND o.value != 'certified'";
}

Columns& Columns::text(const Key<QString>& key, const QString& label, const QString& source) {
    return add(key, label, Type::Text, source);
}

Columns& Columns::number(const Key<qint64>& key, const QString& label, const QString& source) {
    return add(key, label, Type::Integer, source);
}

Columns& Columns::flag(const Key<bool>& key, const QString& label, const QString& source) {
    return add(key, label, Type::Boolean, source);
}

Columns& Columns::time(const Key<QString>& key, const QString& label, const QString& source) {
    return add(key, label, Type::Time, source);
}

Columns& Columns::texts(const Key<QStringList>& key, const QString& label, const QString& source) {
    return add(key, label, Type::List, source);
}

Columns& Columns::computed(const QString& key, const QString& label, const QString& sql, Type type) {
    add(key, label, type, {});
    m_columns.last().sql = sql;
    return *this;
}

Columns& Columns::hidden(const Key<QString>& key, const QString& source) {
    return text(key, key, source).internal();
}

Columns& Columns::reference(const QString& prefix, const QString& label, const QString& source, const Kinds& kinds) {
    const QString id = prefix + "_id";
    return add(id, label, Type::Text, source)
        .internal()
        .computed(prefix + "_name", label, nameOf(kinds, "t." + id))
        .links(id, kinds);
}

Columns& Columns::idAndName() {
    return hidden(field::id, "id").text(field::name, Tr::tr("Name"), "name").shown().searched();
}

Columns& Columns::description() {
    return text(field::description, Tr::tr("Description"), "description").searched();
}

Columns& Columns::owner() {
    return reference("owner", Tr::tr("Owner"), "owner/id", {Kind::User}).shown();
}

Columns& Columns::createdAndUpdated() {
    return time(field::createdAt, Tr::tr("Created"), "createdAt")
        .sticky()
        .time(field::updatedAt, Tr::tr("Modified"), "updatedAt")
        .sticky()
        .shown();
}

Columns& Columns::links(const QString& idColumn, const Kinds& kinds) {
    m_columns.last().linkColumn = idColumn;
    m_columns.last().linkKinds = kinds;
    return *this;
}

Columns& Columns::add(const QString& key, const QString& label, Type type, const QString& source) {
    Column column{.key = key, .label = label, .type = type};
    for (const QString& alternative : source.split('|', Qt::SkipEmptyParts)) {
        column.sources << alternative.split('/');
    }
    m_columns << column;
    return *this;
}

Columns& Columns::mark(bool Column::* property) {
    m_columns.last().*property = true;
    return *this;
}

} // namespace tw
