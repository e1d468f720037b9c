#include "services/domain/column.h"

#include "services/domain/descriptions.h"

namespace tw {

Columns::Columns(const QStringList& keys) {
    for (const QString& key : keys) {
        add(key, key, Type::Text, {});
    }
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

Columns& Columns::decimal(const Key<double>& key, const QString& label) {
    return add(key, label, Type::Decimal, {});
}

Columns& Columns::computed(const QString& key, const QString& label, const QString& sql, Type type) {
    add(key, label, type, {}).last().sql = sql;
    return *this;
}

Columns& Columns::hidden(const Key<QString>& key, const QString& source) {
    return text(key, key, source).internal();
}

Columns& Columns::reference(const QString& prefix, const QString& label, const QString& source, const Kinds& kinds) {
    const QString id = prefix + "_id";
    return text(Key<QString>(id), label, source)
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
    time(field::createdAt, Tr::tr("Created"), "createdAt").sticky();
    return time(field::updatedAt, Tr::tr("Modified"), "updatedAt").sticky().shown();
}

Columns& Columns::item() {
    return text(field::kind, Tr::tr("Kind")).as(Look::Kind).hidden(field::id).subject().identifies();
}

Columns& Columns::itemOf(const Key<QString>& key, Kind kind) {
    return hidden(key).links({}, {kind}).subject().identifies();
}

Columns& Columns::name() {
    return text(field::name, Tr::tr("Name"));
}

Columns& Columns::siteRole() {
    return text(field::siteRole, Tr::tr("Site role")).as(Look::Role);
}

Columns& Columns::like(Kind kind, const QStringList& keys) {
    for (const QString& key : keys) {
        const Column& declared = *stream(kind).column(key);
        add(key, declared.label, declared.type, {}).as(declared.look).last().internal = declared.internal;
    }
    return *this;
}

Columns& Columns::as(Look look) {
    last().look = look;
    return *this;
}

Columns& Columns::links(const QString& idColumn, const Kinds& kinds) {
    last().linkColumn = idColumn;
    last().linkKinds = kinds;
    return *this;
}

Columns& Columns::ranked(const QStringList& words) {
    last().ranks = words;
    return *this;
}

Columns& Columns::tonedBy(const QString& key) {
    last().toneColumn = key;
    return *this;
}

const Column* Columns::find(const QString& key) const {
    const qsizetype index = indexOf(key);
    return index < 0 ? nullptr : &at(index);
}

QStringList Columns::keys() const {
    QStringList keys;
    std::ranges::transform(*this, std::back_inserter(keys), &Column::key);
    return keys;
}

QStringList Columns::shownKeys() const {
    QStringList shownOnes = keys();
    shownOnes.removeIf([this](const QString& key) { return !find(key)->shown; });
    return shownOnes;
}

Columns& Columns::add(const QString& key, const QString& label, Type type, const QString& source) {
    Column& column = emplace_back(Column{.key = key, .label = label, .type = type});
    for (const QString& alternative : source.split('|', Qt::SkipEmptyParts)) {
        column.sources << alternative.split('/');
    }
    return *this;
}

Columns& Columns::mark(bool Column::* property) {
    last().*property = true;
    return *this;
}

} // namespace tw
