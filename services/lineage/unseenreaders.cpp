#include "services/lineage/unseenreaders.h"

#include "services/cache/query.h"
#include "services/core/text.h"
#include "services/formats/tableaufile.h"

#include <QIODevice>
#include <QJsonDocument>
#include <QJsonObject>

namespace tw {

QMultiHash<QString, UnseenReader> unseenReaders(Database& database) {
    QMultiHash<QString, UnseenReader> readers;
    database.each("SELECT datasource_id, id, name, fields FROM pulse_metrics_rows", {},
                  [&](const QString& source, const QString& id, const QString& name, const QStringList& fields) {
                      readers.insert(source, {{Kind::PulseMetric, id}, name, fields});
                  });
    // A flow names a source both ways, and either can be out of date.
    database.each(R"(
        SELECT DISTINCT d.id, f.id, f.name FROM flow_inputs i
        JOIN flows_rows f ON f.id = i.flow_id
        JOIN datasources_rows d ON d.content_url = i.content_url OR d.name = i.name COLLATE NOCASE)",
                  {}, [&](const QString& source, const QString& id, const QString& name) {
                      readers.insert(source, {{Kind::Flow, id}, name});
                  });
    return readers;
}

QList<Record> flowsWithUnknownInputs(Database& database) {
    const QStringList ids = database.texts(R"(
        SELECT f.id FROM flows_rows f LEFT JOIN fetched r ON r.stream = 'flow_inputs' AND r.parent_id = f.id
        WHERE r.stamp IS NOT coalesce(f.updated_at, '') AND (r.stamp NOT NULL OR NOT EXISTS (
            SELECT 1 FROM lineage_rows l JOIN lineage_links e ON e.target = l.n WHERE l.luid = f.id)))");
    return selectRecords(database, queryOf(Kind::Flow, {{{field::id}, Filter::Test::OneOf, ids}}));
}

void putFlowInputs(Store& store, const Record& flow, const QList<FlowInput>& inputs) {
    Database& database = store.database();
    database.run("DELETE FROM flow_inputs WHERE flow_id = ? OR flow_id NOT IN (SELECT id FROM flows_rows)",
                 {flow.id()});
    for (const FlowInput& input : inputs) {
        database.run("INSERT INTO flow_inputs VALUES (?, ?, ?)",
                     {flow.id(), orNull(input.sourceName), orNull(input.contentUrl)});
    }
    database.run("REPLACE INTO fetched VALUES ('flow_inputs', ?, coalesce(?, ''), ?)",
                 {flow.id(), flow[field::updatedAt], isoNow()});
}

QList<FlowInput> readFlowInputs(const QString& path) {
    QJsonDocument flow;
    readDocumentIn(path, {Kind::Flow}, FileCheck::Document,
                   [&flow](QIODevice& device) { flow = QJsonDocument::fromJson(device.readAll()); });
    if (!flow["nodes"].isObject()) {
        throw Error(Fault::BadInput, Tr::tr("it is not the JSON of a flow."));
    }
    QList<FlowInput> inputs;
    for (const QJsonValue node : flow["nodes"].toObject()) {
        if (node["nodeType"].toString().endsWith("LoadSqlProxy")) {
            const QJsonValue source = node["connectionAttributes"];
            inputs.append({source["datasourceName"].toString(), source["dbname"].toString()});
        }
    }
    return inputs;
}

} // namespace tw
