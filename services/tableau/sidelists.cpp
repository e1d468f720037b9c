#include "services/tableau/sidelists.h"

#include "services/core/text.h"
#include "services/domain/report.h"
#include "services/tableau/metadatapager.h"
#include "services/tableau/pulse.h"
#include "services/tableau/rows.h"

#include <QUuid>

namespace tw {
namespace {

/// The list can give a number in place of a LUID. Empty if Tableau does not say.
Task<QString> ownerOfCollection(Session* session, QJsonObject row, std::stop_token stop) {
    if (const QString listed = row.value("ownerLuid").toString(); !QUuid::fromString(listed).isNull()) {
        co_return listed;
    }
    const Request request{.path = "/collections" + pathSegment(row.value("luid").toString()) + "/permissions",
                          .stop = stop};
    const auto [reply, error] = co_await attempt(session->xml(request));
    if (error && error->fault() != Fault::Refused) {
        throw Error(*error);
    }
    co_return reply.child("permissions").child("collection").child("owner").attribute("id");
}

Task<ListedRows> readRecycleBin(Session* session, std::stop_token stop) {
    ListedRows all{.whole = true};
    const Kinds kinds{Kind::Workbook, Kind::Datasource, Kind::Project, Kind::Flow};
    for (const Kind kind : kinds) {
        const ListRequest request{.stream = &stream(Kind::BinnedItem), .stop = stop, .part = stream(kind).path};
        auto [list, error] = co_await attempt(readListEvenInPart(session, request));
        // Tableau's sources disagree on whether flows go to the bin.
        if (error && (kind != Kind::Flow || (!error->isFeatureOff() && error->status() != 400))) {
            throw Error(*error);
        }
        for (Record& item : list.records) {
            item.set(field::itemKind, kindName(kind));
        }
        all.records << list.records;
        all.whole = all.whole && (list.whole || error);
    }
    co_return all;
}

Record labelFrom(const QJsonValue& node) {
    static const QHash<QString, QString> kinds{{"PublishedDatasource", "datasource"},
                                               {"Flow", "flow"},
                                               {"DatabaseTable", "table"},
                                               {"Column", "column"},
                                               {"DatabaseServer", "database"},
                                               {"VirtualConnection", "virtual_connection"}};
    const QString type = node["asset"]["__typename"].toString();
    Record label(stream(Kind::Label));
    label.set(field::id, node["luid"].toString());
    label.set(field::itemId, orNull(node["asset"]["luid"].toString()));
    label.set(field::itemKind, kinds.value(type, type));
    for (const Field<QString> key : {field::value, field::category, field::message}) {
        label.set(key, orNull(node[QString(key)].toString()));
    }
    label.set(field::isActive, node["isActive"].toBool());
    label.set(field::isElevated, node["isElevated"].toBool());
    return label;
}

/// REST lists labels only for items that are named to it.
Task<ListedRows> readAllLabels(Session* session, std::stop_token stop) {
    ListedRows all{.whole = true};
    const QStringList queries{"Warnings", "Certifications", "OtherLabels"};
    for (const QString& query : queries) {
        MetadataPager pager(session, query, {}, {}, stop);
        for (bool isLast = false; !isLast;) {
            const MetadataPage page = co_await pager.next();
            isLast = page.isLast;
            std::ranges::transform(page.nodes, std::back_inserter(all.records), labelFrom);
        }
        all.whole = all.whole && pager.doubts().isEmpty();
    }
    all.records.removeIf([](const Record& label) { return label.id().isEmpty(); });
    co_return all;
}

} // namespace

/// How to ask for a later page is not documented, so a longer list is taken as far as it goes, and is not whole.
Task<ListedRows> readCollections(Session* session, QString ownerId, std::stop_token stop) {
    Request request{.base = Request::Base::Server, .path = "/api/-/collections", .json = true, .stop = stop};
    if (!ownerId.isEmpty()) {
        request.query.emplace_back("filter", "ownerLuid:eq:" + ownerId);
    }
    const auto [reply, error] = co_await attempt(session->json(request));
    if (error) {
        throw absentOr(stream(Kind::Collection), *error);
    }
    if (!reply["items"].isArray()) {
        throw Error(Fault::Malformed, Tr::tr("Tableau's reply contains no list of collections. Try again."));
    }
    const QJsonArray rows = reply["items"].toArray();
    ListedRows list{.whole = !reply["moreItems"].toBool() && reply["errors"].toArray().isEmpty()};
    for (const QJsonValue row : rows) {
        Record collection({Kind::Collection, row["luid"].toString()}, row["name"].toString());
        collection.set(field::description, row["description"].toString());
        const QString owner = co_await ownerOfCollection(session, row.toObject(), stop);
        collection.set(field::ownerId, orNull(owner));
        list.records << collection;
    }
    co_return list;
}

Task<ListedRows> readSideList(Session* session, Kind kind, std::stop_token stop, QString ownerId) {
    const SignIn signIn = co_await session->open(stop);
    if (signIn.server.apiVersion < ApiVersion{3, stream(kind).minorApiVersion}) {
        throw Error(Fault::Unavailable, Tr::tr("%1: this server is too old to list them.").arg(stream(kind).plural));
    }
    if (kind == Kind::Collection) {
        const ListedRows all = co_await readCollections(session, QString(), stop);
        if (all.whole || ownerId.isEmpty()) {
            co_return all;
        }
        co_return co_await readCollections(session, ownerId, stop);
    }
    if (kind == Kind::PulseMetric) {
        co_return co_await readPulseMetrics(session, stop);
    }
    if (kind == Kind::BinnedItem) {
        co_return co_await readRecycleBin(session, stop);
    }
    co_return co_await readAllLabels(session, stop);
}

QStringList recipientsIn(const XmlNode& reply) {
    const XmlNode& list = reply.child("dataAlerts").isNull() ? reply : reply.child("dataAlerts");
    QStringList ids;
    for (const XmlNode* recipient : list.descendants({"dataAlert", "recipients", "recipient"})) {
        ids << recipient->attribute("id");
    }
    ids.removeAll(QString());
    return ids;
}

Task<ListedRows> readAlertRecipients(Session* session, ItemRef alert, std::stop_token stop) {
    const Request request{.path = itemPath(alert), .priority = Priority::Background, .stop = stop};
    const XmlNode reply = co_await session->xml(request);
    if (itemFrom(*alert.stream, reply).isNull()) {
        throw Error(Fault::Malformed, Tr::tr("Tableau's reply contains no alert. Try again."));
    }
    ListedRows list{.whole = true};
    for (const QString& id : recipientsIn(reply)) {
        list.records.emplace_back(stream(Kind::AlertRecipient)).set(field::id, id);
    }
    co_return list;
}

XmlNode labelledContent(const ItemRef& item) {
    return {.name = "contentList",
            .children = {{"content", {{"contentType", kindName(item.kind())}, {"id", item.id}}}}};
}

Task<QList<Record>> readLabelsOf(Session* session, ItemRef item, std::stop_token stop) {
    const Request request{.method = "POST", .path = "/labels", .body = writeXml({labelledContent(item)}), .stop = stop};
    const Reply reply = co_await session->send(request);
    QList<Record> labels = pageFrom(stream(Kind::Label), reply.body).records;
    for (Record& label : labels) {
        label.set(field::itemId, item.id);
        label.set(field::itemKind, kindName(item.kind()));
    }
    co_return labels;
}

Task<QMap<QString, QString>> readLabelValues(Session* session, std::stop_token stop) {
    const Request request{.path = "/labelValues", .stop = stop};
    const XmlNode reply = co_await session->xml(request);
    QMap<QString, QString> values;
    for (const XmlNode* value : reply.descendants({"labelValueList", "labelValue"})) {
        values[value->attribute("name")] = value->attribute("category");
    }
    values.remove(QString());
    co_return values;
}

} // namespace tw
