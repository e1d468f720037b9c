// Connections, labels, alerts, collections, Pulse, identity providers and the recycle bin.

#include "app/demo/answers.h"

#include <QJsonArray>

namespace tw::demo {
namespace {

const QMap<QString, QString> labelCategories{{"certified", "Certification"},    {"sensitive_data", "Sensitivity"},
                                             {"warning", "DataQualityWarning"}, {"deprecated", "DataQualityWarning"},
                                             {"stale", "DataQualityWarning"},   {"maintenance", "DataQualityWarning"}};

/// Another host, port or account drops the password.
Response changeConnection(Content& content, Item& item, const QString& id, const XmlNode& given) {
    const auto found = std::ranges::find(item.connections, id, &Item::id);
    if (found == item.connections.end()) {
        throw Refusal{404020, "There is no such connection."};
    }
    Item& connection = *found;
    const Item before = connection;
    takeFields(connection, given);
    const bool hasPassword = connection.fields.contains("password");
    const QString password = connection.fields.take("password");
    for (const char* key : {"serverAddress", "serverPort", "userName"}) {
        if (before[key] != connection[key] && !hasPassword) {
            connection.fields["embedPassword"] = "false";
        }
    }
    if (hasPassword && password.size() < shortestGoodPassword) {
        item.notes = loginFailure(connection["userName"]);
    } else if (hasPassword && item.notes.startsWith("Login failed")) {
        item.notes.clear();
    }
    return xmlAnswer({elementOf(content, "connections", connection)});
}

/// A new label takes the place of the item's label of its category.
Response answerLabels(Content& content, const Options& options, const Call& call) {
    const XmlNode request = parseXml(call.body);
    const XmlNode& target = request.child("contentList").child("content");
    if (target.attribute("contentType") != "table" && target.attribute("contentType") != "column") {
        existing(content, target.attribute("contentType").replace("virtualconnection", "virtualConnection") + 's',
                 target.attribute("id"));
    }
    const auto labelsOfTarget = [&] {
        QList<Item> labels = content["labels"].items();
        labels.removeIf([&target](const Item& label) { return label["contentId"] != target.attribute("id"); });
        return labels;
    };
    if (call.method == "PUT") {
        Item label{.fields = {{"id", newLuid()},
                              {"contentId", target.attribute("id")},
                              {"contentType", target.attribute("contentType")}}};
        takeFields(label, request.child("label"));
        if (!labelCategories.contains(label["value"])) {
            throw Refusal{400000, "That is no label value here."};
        }
        label.fields["category"] = labelCategories[label["value"]];
        for (const Item& old : labelsOfTarget()) {
            if (old["category"] == label["category"]) {
                content.remove("labels", {old.id()});
            }
        }
        content["labels"].add(label);
    }
    return pageOf(content, options, call, "labels", labelsOfTarget());
}

Response labelValues() {
    XmlNode list{.name = "labelValueList"};
    for (const auto& [name, category] : labelCategories.asKeyValueRange()) {
        list.children.push_back({"labelValue", {{"name", name}, {"category", category}}});
    }
    return xmlAnswer({list});
}

Response changeAlert(Content& content, const Call& call, const QStringList& path) {
    Item& alert = existing(content, "dataAlerts", path.value(1));
    if (call.method == "DELETE") {
        alert.members.removeAll(path.value(3));
        return {.status = 204};
    }
    const XmlNode given = parseXml(call.body).children.at(0);
    if (call.method == "POST") {
        alert.members << existing(content, "users", given.attribute("id")).id();
        alert.members.removeDuplicates();
    } else if (alert.members.contains(given.child("owner").attribute("id"))) {
        takeFields(alert, given);
    } else {
        throw Refusal{409030, "The new owner is not a recipient of the alert."};
    }
    return xmlAnswer({elementOf(content, "dataAlerts", alert)});
}

} // namespace

QString loginFailure(const QString& account) {
    return "Login failed for user '" + account + "'. The password may have expired.";
}

std::optional<Response> answerUpkeep(Content& content, const Options& options, const Call& call,
                                     const QStringList& path) {
    if (path.value(2) == "connections" && call.method == "PUT") {
        return changeConnection(content, existing(content, path[0], path[1]), path.value(3),
                                parseXml(call.body).child("connection"));
    }
    if (path == QStringList{"labels"}) {
        return answerLabels(content, options, call);
    }
    if (path == QStringList{"site-auth-configurations"}) {
        XmlNode list{.name = "siteAuthConfigurations"};
        for (const Item& each : content["providers"].items()) {
            list.children.push_back(
                {"siteAuthConfiguration",
                 {{"idpConfigurationName", each.name()}, {"idpConfigurationId", each.id()}, {"enabled", "true"}}});
        }
        return xmlAnswer({list});
    }
    if (path == QStringList{"labelValues"}) {
        return labelValues();
    }
    if (path.value(0) == "dataAlerts" && call.method != "GET") {
        return changeAlert(content, call, path);
    }
    if (path.value(0) == "recyclebin") {
        QList<Item> items = content["recyclebin"].items();
        items.removeIf([&path](const Item& item) { return item["contentType"] + 's' != path.value(1); });
        return pageOf(content, options, call, "recyclebin", items);
    }
    return std::nullopt;
}

Response answerCollections(Content& content, const Options& options, const Call& call) {
    const QString owner = call.query.value("filter").section("ownerLuid:eq:", 1);
    QJsonArray rows;
    int total = 0;
    for (const Item& each : content["collections"].items()) {
        if ((owner.isEmpty() || each["owner/id"] == owner) && ++total <= std::min(100, options.pageSize)) {
            rows << QJsonObject{{"luid", each.id()}, {"name", each.name()}, {"ownerLuid", each["owner/id"]}};
        }
    }
    return jsonAnswer({{"items", rows}, {"moreItems", rows.size() < total}, {"totalCount", total}});
}

Response answerPulse(Content& content, const Options& options, const Call& call) {
    if (!options.cloud || !content.hasPulse) {
        return options.cloud ? Response{.status = 400, .headers = {{"validation_code", "400999"}}}
                             : Response{.status = 404};
    }
    const QList<Item>& all = content["pulse"].items();
    const int first = call.query.value("page_token").toInt();
    const int size = std::min(options.pageSize, call.query.value("page_size", "10").toInt());
    QJsonArray rows;
    for (const Item& metric : all.mid(first, size)) {
        QJsonObject specification{{"datasource", QJsonObject{{"id", metric["datasource"]}}}};
        // One that names no measure is an advanced one.
        specification[metric["measure"].isEmpty() ? "viz_state_specification" : "basic_specification"] =
            QJsonObject{{"measure", QJsonObject{{"field", metric["measure"]}}},
                        {"time_dimension", QJsonObject{{"field", metric["time"]}}}};
        rows << QJsonObject{{"metadata", QJsonObject{{"id", metric.id()}, {"name", metric.name()}}},
                            {"specification", specification}};
    }
    return jsonAnswer({{"definitions", rows},
                       {"total_available", all.size()},
                       {"next_page_token", first + size < all.size() ? QString::number(first + size) : QString()}});
}

} // namespace tw::demo
