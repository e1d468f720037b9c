#include "services/lineage/unseenreaders.h"

#include "services/cache/query.h"
#include "services/core/text.h"

namespace tw {

QMultiHash<QString, UnseenReader> unseenReaders(Database& database) {
    QMultiHash<QString, UnseenReader> readers;
    database.each("SELECT datasource_id, id, name, fields FROM pulse_metrics_rows", {},
                  [&](const QString& source, const QString& id, const QString& name, const QStringList& fields) {
                      readers.insert(source, {{Kind::PulseMetric, id}, name, fields});
                  });
    // A flow names a source by its project and name. If no source fits those, either that name or the content URL may
    // still be right.
    database.each(R"(
        WITH namesakes AS MATERIALIZED (
            SELECT i.rowid AS input, i.flow_id, d.id, p.name = i.project COLLATE NOCASE AS fits FROM flow_inputs i
            JOIN datasources_rows d ON d.name = i.name COLLATE NOCASE LEFT JOIN projects_rows p ON p.id = d.project_id),
        candidates AS (
            SELECT * FROM namesakes UNION ALL
            SELECT i.rowid, i.flow_id, d.id, 0 FROM flow_inputs i JOIN datasources_rows d USING (content_url))
        SELECT DISTINCT c.id, f.id, f.name FROM candidates c CROSS JOIN flows_rows f ON f.id = c.flow_id
        WHERE fits OR input NOT IN (SELECT input FROM namesakes WHERE fits))",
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
        database.run("INSERT INTO flow_inputs VALUES (?, ?, ?, ?)",
                     {flow.id(), orNull(input.sourceName), orNull(input.contentUrl), orNull(input.project)});
    }
    database.run("REPLACE INTO fetched VALUES ('flow_inputs', ?, coalesce(?, ''), ?)",
                 {flow.id(), flow[field::updatedAt], isoNow()});
}

QList<FlowInput> publishedInputsOf(const Document& flow) {
    QList<FlowInput> inputs;
    for (const Document::Source& step : flow.sources) {
        if (const Document::Relation read = step.relations.value(0);
            read.type == Document::Relation::Type::PublishedSource) {
            const Document::Link link = step.links.value(0);
            inputs.append({link.settings.value("datasourceName", read.table.section('/', 1)), link.database,
                           link.settings.value("projectName")});
        }
    }
    return inputs;
}

} // namespace tw
