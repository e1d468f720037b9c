#include "services/streams/descriptions.h"

namespace tw {

QString lookup(const QString& stream, const QString& id, const QString& column) {
    return QString("(SELECT %1 FROM mirror.%2_rows o WHERE o.id = %3)").arg(column, stream, id);
}

QString nameOf(const QStringList& streams, const QString& id) {
    QStringList choices;
    for (const QString& each : streams) {
        choices << lookup(each, id, each == "users" ? "coalesce(nullif(o.full_name, ''), o.name)" : "o.name");
    }
    return choices.size() == 1 ? choices.first() : "coalesce(" + choices.join(", ") + ')';
}

QString lastKnownName(const QStringList& streams, const QString& id) {
    return QString("coalesce(%1, (SELECT o.name FROM main.changes_rows o WHERE o.id = %2 ORDER BY o.n DESC LIMIT 1))")
        .arg(nameOf(streams, id), id);
}

Columns& Columns::text(const QString& key, const QString& label, const QString& source) {
    return add(key, label, Type::Text, source);
}

Columns& Columns::number(const QString& key, const QString& label, const QString& source) {
    return add(key, label, Type::Integer, source);
}

Columns& Columns::flag(const QString& key, const QString& label, const QString& source) {
    return add(key, label, Type::Boolean, source);
}

Columns& Columns::time(const QString& key, const QString& label, const QString& source) {
    return add(key, label, Type::Time, source);
}

Columns& Columns::texts(const QString& key, const QString& label, const QString& source) {
    return add(key, label, Type::List, source);
}

Columns& Columns::computed(const QString& key, const QString& label, const QString& sql, Type type) {
    add(key, label, type, {});
    m_columns.last().sql = sql;
    return *this;
}

Columns& Columns::hidden(const QString& key, const QString& source) {
    return text(key, key, source).internal();
}

Columns& Columns::reference(const QString& prefix, const QString& label, const QString& source,
                            const QStringList& streams) {
    const QString id = prefix + "_id";
    return text(id, label, source)
        .internal()
        .computed(prefix + "_name", label, nameOf(streams, "t." + id))
        .links(id, streams);
}

Columns& Columns::idAndName() {
    return hidden("id", "id").text("name", Tr::tr("Name"), "name").shown().searched();
}

Columns& Columns::description() {
    return text("description", Tr::tr("Description"), "description").searched();
}

Columns& Columns::owner() {
    return reference("owner", Tr::tr("Owner"), "owner/id", {"users"}).shown();
}

Columns& Columns::createdAndUpdated() {
    return time("created_at", Tr::tr("Created"), "createdAt")
        .sticky()
        .time("updated_at", Tr::tr("Modified"), "updatedAt")
        .sticky()
        .shown();
}

Columns& Columns::links(const QString& idColumn, const QStringList& streams) {
    m_columns.last().linkColumn = idColumn;
    m_columns.last().linkStreams = streams;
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
