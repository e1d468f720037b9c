#include "services/domain/values.h"

#include "services/core/text.h"

namespace tw {

Values::Values(std::initializer_list<std::pair<Field<QString>, QString>> values) {
    for (const auto& [key, text] : values) {
        set(key, text);
    }
}

Values Values::of(const Record& item, const QStringList& keys) {
    Values values;
    for (const QString& key : keys) {
        if (item.stream().column(key) != nullptr) {
            values.set(key, item.text(key));
        }
    }
    return values;
}

Values& Values::set(const QString& key, const QString& text) {
    m_texts[key] = text;
    return *this;
}

QStringList Values::differingFrom(const Record& item) const {
    QStringList differing = keys();
    differing.removeIf([&](const QString& key) { return item.text(key) == m_texts[key]; });
    return differing;
}

Record Values::appliedTo(Record item) const {
    for (const auto& [key, text] : m_texts.asKeyValueRange()) {
        if (item.stream().column(key) != nullptr) {
            item.set(key, text);
        }
    }
    return item;
}

QStringList editableColumns(Kind kind) {
    return kind == Kind::Flow ? QStringList{field::projectId, field::ownerId} : describingColumns(kind);
}

QStringList describingColumns(Kind kind) {
    static const QStringList content{field::name, field::projectId, field::ownerId, field::description};
    static const QHash<Kind, QStringList> columns{
        {Kind::Project,
         {field::name, field::parentProjectId, field::ownerId, field::contentPermissions, field::description}},
        {Kind::Workbook, content},
        {Kind::Flow, content},
        {Kind::Datasource, content + QStringList{field::isCertified, field::certificationNote}},
        {Kind::CustomView, {field::name, field::ownerId}},
        {Kind::VirtualConnection, {field::name, field::projectId, field::ownerId}},
        {Kind::Group, {field::minimumSiteRole}},
        {Kind::GroupSet, {field::name}},
        {Kind::User, {field::siteRole}}};
    return columns.value(kind);
}

Field<QString> placeColumn(Kind kind) {
    return kind == Kind::Project ? field::parentProjectId : field::projectId;
}

QString versionOf(const Record& item) {
    return fingerprintOf(item.tags(),
                         {item.name(), item[field::description], item[placeColumn(item.kind())], item[field::ownerId]});
}

} // namespace tw
