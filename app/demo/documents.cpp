#include "app/demo/documents.h"

#include "app/demo/answers.h"
#include "app/demo/catalog.h"
#include "app/demo/company.h"

#include <QJsonDocument>
#include <QUuid>
#include <QXmlStreamWriter>

namespace tw::demo {
namespace {

using CatalogNode = Catalog::Node;

void writeElement(QXmlStreamWriter& xml, const XmlNode& node) {
    xml.writeStartElement(node.name);
    for (const auto& [key, value] : node.attributes) {
        xml.writeAttribute(key, value);
    }
    if (!node.text.isEmpty()) {
        xml.writeCharacters(node.text);
    }
    std::ranges::for_each(node.children, [&xml](const XmlNode& child) { writeElement(xml, child); });
    xml.writeEndElement();
}

QString bracketed(const QString& name) {
    return '[' + name + ']';
}

XmlNode calculationElement(const QString& name, const QString& formula) {
    return {"column",
            {{"datatype", formula.contains('"') ? "string" : "real"}, {"name", bracketed(name)}},
            {{"calculation", {{"class", "tableau"}, {"formula", formula}}}}};
}

XmlNode recordElement(const QString& name, const QString& column, const QString& table) {
    static const QStringList amounts{"Amount", "Cost", "Quantity", "Discount", "Profit", "Margin"};
    return {"metadata-record",
            {{"class", "column"}},
            {{.name = "remote-name", .text = column},
             {.name = "local-name", .text = bracketed(name)},
             {.name = "parent-name", .text = bracketed(table)},
             {.name = "local-type", .text = amounts.contains(name.section(' ', -1)) ? "real" : "string"}}};
}

XmlNode relationElement(const CatalogNode& table) {
    if (table.values.contains("query")) {
        return {"relation", {{"name", table.text("name")}, {"type", "text"}}, {}, table.text("query")};
    }
    return {"relation", {{"name", table.text("name")}, {"table", table.text("fullName")}, {"type", "table"}}};
}

XmlNode sourceElement(const CatalogNode& source, const Item& item, const Item* published) {
    XmlNode element{"datasource", {{"caption", source.text("name")}, {"name", "main"}}};
    XmlNode relations{"relation", {{"type", "collection"}}};
    XmlNode records{"metadata-records"};
    QList<const CatalogNode*> tables;
    for (const CatalogNode* field : source.links["fields"]) {
        if (field->values.contains("formula")) {
            element.children.push_back(calculationElement(field->text("name"), field->text("formula")));
        } else if (const CatalogNode* column = field->links["columns"].value(0)) {
            const CatalogNode* table = column->links["table"].first();
            records.children.push_back(recordElement(field->text("name"), column->text("name"), table->text("name")));
            if (!tables.contains(table)) {
                relations.children.push_back(relationElement(*tables.emplace_back(table)));
            }
        } else {
            records.children.push_back(recordElement(field->text("name"), field->text("name"), "sqlproxy"));
        }
    }
    const Item& login = item.connections.first();
    std::vector<XmlNode> head{{"connection",
                               {{"class", login["type"]},
                                {"dbname", databaseNameFor(login["type"])},
                                {"port", login["serverPort"]},
                                {"server", login["serverAddress"]},
                                {"username", login["userName"]}},
                               {relations, records}}};
    if (published != nullptr) {
        const QString url = (*published)["contentUrl"];
        head = {{"repository-location",
                 {{"id", url}, {"path", QString("/t/%1/datasources").arg(siteUrl)}, {"site", siteUrl}}},
                {"connection", {{"class", "sqlproxy"}, {"dbname", url}, {"server", "demo.invalid"}}, {records}}};
    }
    if (item["hasExtracts"] == "true") {
        head.push_back({"extract", {{"enabled", "true"}}});
    }
    element.children.insert(element.children.begin(), head.begin(), head.end());
    return element;
}

XmlNode worksheetElement(const QString& name, const QList<CatalogNode*>& fields) {
    XmlNode used{"datasource-dependencies", {{"datasource", "main"}}};
    QStringList shelf;
    for (const CatalogNode* field : fields) {
        used.children.push_back({"column", {{"name", bracketed(field->text("name"))}}});
        shelf << "[main]." + bracketed(field->text("name"));
    }
    const XmlNode view{"view", {}, {{"datasources", {}, {{"datasource", {{"name", "main"}}}}}, used}};
    return {"worksheet", {{"name", name}}, {{"table", {}, {view, {.name = "rows", .text = shelf.join(" / ")}}}}};
}

/// A few workbooks have what the audits of files look for.
void addOddities(XmlNode& sources, const Item& item) {
    const size_t which = qHash(item.id(), 0) % 29;
    if (which == 0) {
        sources.children.front().children.push_back(calculationElement("Own region only", "ISMEMBEROF([Region])"));
    } else if (which == 1) {
        const XmlNode link{"connection",
                           {{"class", "excel-direct"}, {"filename", "C:/Users/analyst/Desktop/Targets.xlsx"}}};
        sources.children.push_back({"datasource", {{"caption", "Targets"}, {"name", "targets"}}, {link}});
    }
}

/// A workbook's, for which the catalog holds only that workbook.
XmlNode workbookElement(const Catalog& catalog, const Item& item, const QList<Item>& views, const Item* published) {
    XmlNode sources{"datasources"};
    for (const CatalogNode* source : catalog.list("embeddedDatasources")) {
        sources.children.push_back(sourceElement(*source, item, published));
        addOddities(sources, item);
    }
    QHash<QString, QList<CatalogNode*>> shown;
    for (const CatalogNode* sheet : catalog.list("sheets")) {
        shown[sheet->text("name")] = sheet->links["sheetFieldInstances"];
    }
    XmlNode sheets{"worksheets"};
    for (const Item& view : views) {
        sheets.children.push_back(
            worksheetElement(view.name(), shown.value(view.name(), shown.value(view.name() + " chart"))));
    }
    sheets.children.push_back(worksheetElement(hiddenSheet, {}));
    return {"workbook", {}, {{"repository-location", {{"id", item.id()}}}, sources, sheets}};
}

void giveEarlierRevision(Content& content, const QString& path, Item& item) {
    const QByteArray now = documentOf(content, path, item);
    QByteArray earlier = now;
    earlier.replace("SUM([Amount]) - SUM([Cost])", "SUM([Amount])")
        .replace("ZN(", "(")
        .replace(" / [main]", " * [main]");
    item.revisions = {earlier, now};
}

} // namespace

QByteArray documentOf(Content& content, const QString& path, const Item& item) {
    // An item's nodes do not depend on the rest of the site.
    Content part;
    part[path].add(item);
    const Item* published = path == "workbooks" ? content["datasources"].find(item.reads) : nullptr;
    if (published != nullptr) {
        part["datasources"].add(*published);
    }
    for (const Item& view : content["views"].items()) {
        if (view["workbook/id"] == item.id()) {
            part["views"].add(view);
        }
    }
    const Catalog catalog(part);
    XmlNode root{"datasource"};
    if (path == "workbooks") {
        root = workbookElement(catalog, item, part["views"].items(), published);
    } else if (const CatalogNode* source = catalog.list("publishedDatasources").value(0)) {
        root = sourceElement(*source, item, nullptr);
    }
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    writeElement(xml, root);
    return bytes;
}

QByteArray flowFileOf(const Item& item) {
    const Item login = item.connections.value(0);
    const QString schema = login["userName"].mid(4);
    const QJsonObject input{{"name", "Transactions"},
                            {"baseType", "input"},
                            {"nodeType", ".v1.LoadSql"},
                            {"connectionId", "db"},
                            {"relation", QJsonObject{{"type", "table"}, {"table", '[' + schema + "].[transactions]"}}}};
    const QJsonObject output{{"name", "Summary"},
                             {"baseType", "output"},
                             {"nodeType", ".v2020_3_1.WriteToDatabase"},
                             {"connectionId", "db"},
                             {"attributes", QJsonObject{{"schema", schema}, {"tablename", "daily_summary"}}}};
    const QJsonObject database{{"class", login["type"]},
                               {"server", login["serverAddress"]},
                               {"dbname", databaseNameFor(login["type"])},
                               {"username", login["userName"]}};
    const QJsonObject flow{{"nodes", QJsonObject{{"1", input}, {"2", output}}},
                           {"connections", QJsonObject{{"db", QJsonObject{{"connectionAttributes", database}}}}}};
    return item.connections.isEmpty() ? R"({"nodes": {}})" : QJsonDocument(flow).toJson();
}

QString addSuccessorSource(Content& content) {
    QMap<QString, int> readers;
    for (const Item& book : content["workbooks"].items()) {
        readers[book.reads] += book.reads.isEmpty() ? 0 : 1;
    }
    const QString oldId = std::max_element(readers.begin(), readers.end()).key();
    Item successor = *content["datasources"].find(oldId);
    giveEarlierRevision(content, "datasources", *content["datasources"].find(oldId));
    successor.reads = oldId;
    successor.fields.insert(
        {{"id", QUuid::createUuidV5(QUuid(oldId), QString("successor")).toString(QUuid::WithoutBraces)},
         {"name", successor.name() + " 2"},
         {"contentUrl", successor["contentUrl"] + "_2"},
         {"webpageUrl", successor["webpageUrl"] + '2'},
         {"hasExtracts", "false"}});
    successor.connections.first().fields["id"] =
        QUuid::createUuidV5(QUuid(oldId), QString("its connection")).toString(QUuid::WithoutBraces);
    content["datasources"].add(successor);
    int moved = 0;
    for (Item& book : content["workbooks"].edit()) {
        if (book.reads == oldId) {
            // Every seventh keeps its password, and so cannot simply be moved.
            if (++moved % 7 != 0) {
                book.connections.first().fields["embedPassword"] = "false";
            }
            giveEarlierRevision(content, "workbooks", book);
        }
    }
    return successor.id();
}

} // namespace tw::demo
