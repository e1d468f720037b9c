#include "services/documents/document.h"

#include <QJsonDocument>

namespace tw {

void FieldName::code(Codec& codec) {
    codec("source", source);
    codec("name", name);
}

void Document::Link::code(Codec& codec) {
    codec("name", name);
    codec("type", type);
    codec("server", server);
    codec("port", port);
    codec("database", database);
    codec("user", user);
    codec("file", file);
    codec("initial_sql", initialSql);
    codec("settings", settings);
}

void Document::Relation::code(Codec& codec) {
    codec("type", type);
    codec("table", table);
    codec("sql", sql);
    codec("link", link);
}

void Document::Field::code(Codec& codec) {
    codec("name", name);
    codec("caption", caption);
    codec("datatype", datatype);
    codec("formula", formula);
    codec("description", description);
    codec("hidden", isHidden);
    codec("set", isSet);
    codec("derived", isDerived);
    codec("empty_formula", hasEmptyFormula);
    codec("user_filter", isUserFilter);
    codec("table", table);
    codec("column", column);
    codec("needs", needs);
    codec("use", use);
    codec("applied", applied);
}

void Document::Source::code(Codec& codec) {
    codec("name", name);
    codec("caption", caption);
    codec("content_url", contentUrl);
    codec("published", isPublished);
    codec("links", links);
    codec("relations", relations);
    codec("fields", fields);
    codec("always_needs", alwaysNeeds);
    codec("undeclared", undeclared);
}

void Document::Parameter::code(Codec& codec) {
    codec("name", name);
    codec("caption", caption);
    codec("datatype", datatype);
    codec("value", value);
}

void Document::Sheet::code(Codec& codec) {
    codec("name", name);
    codec("type", type);
    codec("hidden", isHidden);
    codec("definition", definition);
    codec("sources", sources);
    codec("fields", fields);
    codec("shows", shows);
}

void Document::Join::code(Codec& codec) {
    codec("source", source);
    codec("left", left);
    codec("right", right);
    codec("type", type);
    codec("condition", condition);
}

void Document::Filter::code(Codec& codec) {
    codec("field", field);
    codec("sheet", sheet);
    codec("kind", kind);
    codec("definition", definition);
}

void Document::DirectUse::code(Codec& codec) {
    codec("field", field);
    codec("user_kind", userKind);
    codec("user", user);
}

void Document::Output::code(Codec& codec) {
    codec("kind", kind);
    codec("name", name);
    codec("project", project);
    codec("table", table);
}

void Document::code(Codec& codec) {
    codec("workbook", isWorkbook);
    codec("flow", isFlow);
    codec("outputs", outputs);
    codec("sources", sources);
    codec("parameters", parameters);
    codec("sheets", sheets);
    codec("joins", joins);
    codec("filters", filters);
    codec("uses", uses);
    codec("has_details", hasDetails);
}

QStringList Document::contentUrls() const {
    QStringList urls;
    // A flow goes by project and name, and its content URL can be out of date.
    for (const Source& source : isFlow ? QList<Source>() : sources) {
        urls << (source.isPublished ? QStringList{source.contentUrl} : QStringList());
        // One source can join several published ones.
        for (const Link& link : source.links) {
            urls << (link.type == u"sqlproxy" ? QStringList{link.database} : QStringList());
        }
    }
    urls.removeDuplicates();
    return urls;
}

QString Document::toJson() const {
    QJsonObject json;
    Codec codec(json, Codec::Way::Write, Kind::Workbook);
    Document(*this).code(codec);
    return QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact));
}

Document Document::fromJson(const QString& json) {
    QJsonObject object = QJsonDocument::fromJson(json.toUtf8()).object();
    Codec codec(object, Codec::Way::Read, Kind::Workbook);
    Document document;
    document.code(codec);
    return document;
}

} // namespace tw
