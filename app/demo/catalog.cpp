#include "app/demo/catalog.h"

#include <QJsonArray>
#include <QRandomGenerator>
#include <QRegularExpression>
#include <QUuid>

namespace tw::demo {
namespace {

using Node = Catalog::Node;

/// Each department's schema has these. A flow fills daily_summary from transactions.
const QList<std::pair<QString, QString>> tableShapes{
    {"transactions", "id booked_on region channel amount cost quantity discount legacy_code"},
    {"targets", "month region target_amount stretch_amount approved_by"},
    {"accounts", "account_id segment country since_date is_active"},
    {"daily_summary", "booked_on region amount cost"},
    {"customers", "customer_id full_name email date_of_birth phone_number"}};

QString captionOf(const QString& column) {
    QStringList words = column.split('_');
    for (QString& word : words) {
        word[0] = word[0].toUpper();
    }
    return words.join(' ');
}

int numberFor(const QString& seed, int limit) {
    return QRandomGenerator(quint32(qHash(seed, 0))).bounded(limit);
}

} // namespace

QString databaseNameFor(const QString& type) {
    return type == "snowflake" ? "warehouse" : type + "_prod";
}

QString assetLuid(const QString& name) {
    return QUuid::createUuidV5({}, name + " luid").toString(QUuid::WithoutBraces);
}

Catalog::Catalog(Content& content) {
    QHash<QString, QList<Item>> views;
    for (const Item& view : content["views"].items()) {
        views[view["workbook/id"]] << view;
    }
    for (const char* path : {"datasources", "flows", "workbooks"}) {
        for (const Item& item : content[path].items()) {
            if (item.connections.isEmpty()) {
                continue;
            }
            if (path == QByteArray("workbooks")) {
                addWorkbook(item, views.value(item.id()));
            } else {
                path == QByteArray("flows") ? addFlow(item) : addSource(item);
            }
            m_bySeed[item.id()]->values["luid"] = item.id();
        }
    }
    std::ranges::for_each(content["labels"].items(), [this](const Item& label) { addLabel(label); });
    for (const Item& description : content["descriptions"].items()) {
        if (Node* described = m_bySeed.value(description.id())) {
            described->values["description"] = description["description"];
        }
    }
    for (QList<Node*>& list : m_lists) {
        std::ranges::sort(list, {}, [](const Node* node) { return node->text("id"); });
    }
}

Node& Catalog::add(const QString& list, const QString& type, const QString& seed, const QString& name) {
    Node& node = m_nodes.emplace_back();
    node.values = {
        {"__typename", type}, {"id", QUuid::createUuidV5({}, seed).toString(QUuid::WithoutBraces)}, {"name", name}};
    m_lists[list] << &node;
    m_bySeed[seed] = &node;
    return node;
}

void Catalog::adopt(Node& holder, const QString& down, Node& child, const QString& up) {
    holder.links[down] << &child;
    child.links[up] << &holder;
}

Node& Catalog::tableFor(const Item& item, int which) {
    const Item& connection = item.connections.first();
    const QString type = connection["type"];
    const QString schema = connection["userName"].mid(4);
    const auto& [name, columns] = tableShapes[which];
    if (!m_bySeed.contains(type)) {
        Node& database = add("databases", "DatabaseServer", type, databaseNameFor(type));
        database.values["hostName"] = connection["serverAddress"];
        database.values["connectionType"] = type;
    }
    const QString seed = schema + '.' + name;
    if (!m_bySeed.contains(seed)) {
        Node& table = add("databaseTables", "DatabaseTable", seed, name);
        table.values["luid"] = assetLuid(seed);
        m_bySeed[table.text("luid")] = &table;
        table.values["schema"] = schema;
        table.values["fullName"] = QString("[%1].[%2]").arg(schema, name);
        table.values["connectionType"] = type;
        adopt(*m_bySeed[type], "tables", table, "database");
        for (const QString& column : columns.split(' ')) {
            Node& added = add("columns", "Column", seed + '.' + column, column);
            added.values["luid"] = assetLuid(seed + '.' + column);
            m_bySeed[added.text("luid")] = &added;
            adopt(table, "columns", added, "table");
        }
    }
    return *m_bySeed[seed];
}

Node& Catalog::addField(Node& source, const QString& type, const QString& name) {
    Node& field = add("fields", type, source.text("id") + name, name);
    adopt(source, "fields", field, "datasource");
    return field;
}

void Catalog::read(Node& source, Node& table, const QString& except) {
    source.links["upstreamTables"] << (table.values.contains("query") ? table.links["tables"] : QList<Node*>{&table});
    for (Node* column : table.links["columns"]) {
        const QString caption = captionOf(column->text("name"));
        if (caption != except && !m_bySeed.contains(source.text("id") + caption)) {
            Node& field = addField(source, "ColumnField", caption);
            static const QRegularExpression number("amount|cost|quantity|discount");
            static const QRegularExpression date("_on$|date|month");
            field.values["dataType"] = column->text("name").contains(number)
                                           ? "REAL"
                                           : (column->text("name").contains(date) ? "DATE" : "STRING");
            field.links["columns"] << column;
            column->links["referencedByFields"] << &field;
        }
    }
}

void Catalog::calculate(Node& source, const QString& name, const QString& formula) {
    static const QRegularExpression reference(R"(\[(.*?)\])");
    QList<Node*> inputs;
    for (const auto& match : reference.globalMatch(formula)) {
        inputs << m_bySeed.value(source.text("id") + match.captured(1));
    }
    if (!inputs.contains(nullptr)) {
        Node& field = addField(source, "CalculatedField", name);
        field.values["formula"] = formula;
        field.values["dataType"] = formula.contains('"') ? "STRING" : "REAL";
        field.links["fields"] = inputs;
    }
}

void Catalog::addSource(const Item& item) {
    Node& source = add("publishedDatasources", "PublishedDatasource", item.id(), item.name());
    const QString shape = item.reads.isEmpty() ? item.id() : item.reads;
    const QString lacking = item.reads.isEmpty() ? QString() : fieldThatSuccessorsLack;
    Node& facts = tableFor(item, item.name().contains("Daily") ? 3 : 0);
    if (item.name().contains("Mart")) {
        Node& query = add("customSQLTables", "CustomSQLTable", item.id() + "sql", "Custom SQL Query");
        const bool parsed = numberFor(item.id(), 2) == 0;
        const QString select = "SELECT region, channel, amount, cost\nFROM " + facts.text("schema") +
                               ".transactions\nWHERE discount << 0.5";
        query.values["query"] = parsed ? select : "EXEC ('" + select + "')";
        query.values["isUnsupportedCustomSql"] = !parsed;
        query.links = {{"database", facts.links["database"]},
                       {"tables", parsed ? QList<Node*>{&facts} : QList<Node*>()}};
        for (const char* column : {"region", "channel", "amount", "cost"}) {
            adopt(query, "columns", add("columns", "Column", item.id() + column, column), "table");
        }
        read(source, query, lacking);
    } else {
        read(source, facts, lacking);
        read(source, tableFor(item, 1 + numberFor(shape, 2)));
    }
    calculate(source, "Profit", "SUM([Amount]) - SUM([Cost])");
    calculate(source, "Margin",
              numberFor(item.id() + 'm', 5) == 0 ? "// After discounts\n[Profit] / SUM([Amount] * (1 - [Discount]))"
                                                 : "[Profit] / SUM([Amount])");
    calculate(source, "Against target", "IF SUM([Amount]) >= SUM([Target Amount]) THEN \"Ahead\"\nELSE \"Behind\" END");
    if (item.readsCustomers) {
        read(source, tableFor(item, 4));
    }
    for (const auto& [name, formula] : item.calculations.asKeyValueRange()) {
        calculate(source, name, formula);
    }
    source.values["featured"] = QJsonArray::fromStringList(item.calculations.keys());
}

void Catalog::addWorkbook(const Item& item, const QList<Item>& views) {
    Node& workbook = add("workbooks", "Workbook", item.id(), item.name());
    Node* published = m_bySeed.value(item.reads);
    const bool readsNoTable = published != nullptr && item.connections.first()["type"] == "sqlproxy";
    Node& table = readsNoTable ? *published : tableFor(item, numberFor(item.id(), 4));
    Node& source = add("embeddedDatasources", "EmbeddedDatasource", item.id() + "source",
                       (published != nullptr ? *published : table).text("name"));
    adopt(workbook, "embeddedDatasources", source, "workbook");
    if (published == nullptr) {
        read(source, table);
    } else {
        source.links["parentPublishedDatasources"] << published;
        published->links["downstreamWorkbooks"] << &workbook;
        for (Node* remote : published->links["fields"]) {
            addField(source, "DatasourceField", remote->text("name")).links["remoteField"] << remote;
        }
    }
    const QList<std::pair<QString, QString>> habits{
        {"Net result", "sum([Amount])-sum([Cost])"},
        {"Regional share", "SUM([Amount]) / SUM({FIXED [Region] : SUM([Amount])})"},
        {"Unit price", "ZN(SUM([Amount]) / SUM([Quantity]))"}};
    if (const int habit = numberFor(item.id() + 'h', 5); habit < habits.size()) {
        calculate(source, habits[habit].first, habits[habit].second);
    }

    QList<Node*> fields = source.links["fields"];
    const QJsonArray featured = published != nullptr ? published->values["featured"].toArray() : QJsonArray();
    QList<Node*> firstFields = fields;
    firstFields.removeIf([&featured](const Node* field) { return !featured.contains(field->text("name")); });
    // No sheet shows the customers' details directly, so that they leak only through a calculation.
    fields.removeIf([&](const Node* field) {
        const QString column = field->text("name").toLower().replace(' ', '_');
        return column == u"legacy_code" || tableShapes.last().second.split(' ').contains(column) ||
               featured.contains(field->text("name"));
    });
    for (const Item& view : views) {
        const bool isDashboard = view["sheetType"] == "dashboard";
        Node& sheet = add("sheets", "Sheet", view.id(), isDashboard ? view.name() + " chart" : view.name());
        sheet.values["luid"] = isDashboard ? "" : view.id();
        adopt(workbook, "sheets", sheet, "workbook");
        sheet.links["parentEmbeddedDatasources"] << &source;
        sheet.links["sheetFieldInstances"] = sheet.links["datasourceFields"] =
            fields.mid(numberFor(view.id(), int(fields.size())), 2) + std::exchange(firstFields, {});
        if (isDashboard) {
            Node& dashboard = add("dashboards", "Dashboard", view.id() + "dashboard", view.name());
            dashboard.values["luid"] = view.id();
            adopt(workbook, "dashboards", dashboard, "workbook");
            dashboard.links["sheets"] << &sheet;
        }
    }
    for (Node* dashboard : workbook.links.value("dashboards").mid(0, 1)) {
        dashboard->links["sheets"] = workbook.links["sheets"];
    }
}

void Catalog::addLabel(const Item& label) {
    static const QHash<QString, QString> lists{{"DataQualityWarning", "dataQualityWarnings"},
                                               {"Certification", "dataQualityCertifications"}};
    if (Node* asset = m_bySeed.value(label["contentId"])) {
        Node& node = add(lists.value(label["category"], "genericLabels"), "Label", label.id(), {});
        for (const char* key : {"value", "category", "message"}) {
            node.values[QLatin1String(key)] = label[key];
        }
        node.values["luid"] = label.id();
        node.values["isActive"] = label["active"] == "true";
        node.values["isElevated"] = label["elevated"] == "true";
        node.links["asset"] << asset;
    }
}

void Catalog::addFlow(const Item& item) {
    Node& flow = add("flows", "Flow", item.id(), item.name());
    const QString from = tableFor(item, 0).text("schema") + ".transactions.";
    for (Node* column : tableFor(item, 3).links["columns"]) {
        const QString name = column->text("name");
        Node& input = add("flowColumnInputFields", "FlowColumnInputField", item.id() + "in" + name, name);
        Node& output = add("flowColumnOutputFields", "FlowColumnOutputField", item.id() + "out" + name, name);
        adopt(flow, "inputFields", input, "flow");
        adopt(flow, "outputFields", output, "flow");
        input.links["column"] << m_bySeed[from + name];
        output.links["column"] << column;
        output.links["parentFields"] << &input;
    }
}

} // namespace tw::demo
