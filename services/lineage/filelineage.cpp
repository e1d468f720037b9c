#include "services/lineage/filelineage.h"

#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/lineage/filenodes.h"
#include "services/lineage/lineagestore.h"
#include "services/lineage/unseenreaders.h"

namespace tw {
namespace {

/// Each file that is to give lineage, with a stamp that changes whenever its nodes would: when it, or a source that it
/// reads, is read again, or gets or loses its node of the Metadata API.
const char* const blindFiles = R"(
    WITH api (luid, id, has_parts) AS NOT MATERIALIZED (
        SELECT luid, id, EXISTS (SELECT 1 FROM lineage_rows WHERE parent = r.n AND id NOT GLOB 'file:*')
        FROM lineage_rows r WHERE id NOT GLOB 'file:*')
    SELECT f.parent_id, coalesce(r.stamp, '') || r.fetched_at || coalesce(own.id, '') || coalesce((
        SELECT group_concat(d.id || coalesce(s.stamp, '') || coalesce(api.id || api.has_parts, ''))
        FROM json_each(f.published_sources) j JOIN datasources_rows d ON d.content_url = j.value
        LEFT JOIN fetched s ON s.stream = 'files' AND s.parent_id = d.id LEFT JOIN api ON api.luid = d.id), '')
    FROM files_rows f JOIN fetched r ON r.stream = 'files' AND r.parent_id = f.parent_id
    LEFT JOIN api own ON own.luid = f.parent_id WHERE own.has_parts IS NOT 1)";

/// What the Metadata API said before it was switched off gives way to a file that has changed since.
void dropOutdatedApiNodes(Database& database, LineageStore& lineage) {
    const QStringList outdated = database.texts(R"(
        SELECT f.parent_id FROM fetched f JOIN fetched l ON l.stream = 'lineage' AND l.parent_id = f.parent_id
        WHERE f.stream = 'files' AND f.stamp > coalesce(l.stamp, l.fetched_at))");
    lineage.removeContent(outdated);
    database.run("DELETE FROM fetched WHERE stream = 'lineage' AND parent_id IN (SELECT value FROM json_each(?))",
                 {outdated});
}

void putNodesOf(Store& store, LineageStore& lineage, const QString& id) {
    Database& database = store.database();
    const Record file = findRecord(database, {Kind::File, id});
    const ItemRef item{findKind(file[field::itemKind]), id};
    const Document document = Document::fromJson(file[field::facts]);
    lineage.put(nodesOfFile(database, item, file.name(), document));
    if (document.isFlow) {
        Record flow(item, file.name());
        flow.set(field::updatedAt,
                 database.value("SELECT stamp FROM fetched WHERE stream = 'files' AND parent_id = ?", {id}).toString());
        putFlowInputs(store, flow, publishedInputsOf(document));
    }
}

} // namespace

void updateFileLineage(Store& store) {
    Database& database = store.database();
    if (statusOf(database, stream(Kind::File)).state == StreamState::Never) {
        return;
    }
    LineageStore lineage(store, QDateTime::currentMSecsSinceEpoch());
    if (statusOf(database, stream(Kind::LineageNode)).state == StreamState::Unavailable) {
        dropOutdatedApiNodes(database, lineage);
    }
    QHash<QString, QString> wanted;
    database.each(blindFiles, {}, [&wanted](const QString& id, const QString& stamp) { wanted[id] = stamp; });
    QStringList outdated;
    database.each("SELECT parent_id, stamp FROM fetched WHERE stream = 'file_lineage'", {},
                  [&](const QString& id, const QString& stamp) {
                      if (wanted.value(id) == stamp) {
                          wanted.remove(id);
                      } else {
                          outdated << id;
                      }
                  });
    if (wanted.isEmpty() && outdated.isEmpty()) {
        return;
    }
    for (const QString& id : std::as_const(outdated)) {
        lineage.removeFileNodesOf(id);
        database.run("DELETE FROM fetched WHERE stream = 'file_lineage' AND parent_id = ?", {id});
    }
    for (const auto& [id, stamp] : wanted.asKeyValueRange()) {
        putNodesOf(store, lineage, id);
        database.run("INSERT INTO fetched VALUES ('file_lineage', ?, ?, ?)", {id, stamp, isoNow()});
    }
    lineage.removeUnreadFileNodes();
    lineage.derive();
}

Report fileLineageReport(Database& database) {
    const StreamStatus status = statusOf(database, stream(Kind::File));
    const qint64 unread = database
                              .value(R"(
        SELECT count(*) FROM (SELECT id, updated_at FROM workbooks_rows UNION ALL SELECT id, updated_at FROM datasources_rows
                              UNION ALL SELECT id, updated_at FROM flows_rows) p
        LEFT JOIN fetched f ON f.stream = 'files' AND f.parent_id = p.id WHERE f.stamp IS NOT coalesce(p.updated_at, ''))")
                              .toLongLong();
    QStringList sentences{Tr::tr("This lineage comes from the files of workbooks, data sources and flows, because the "
                                 "Metadata API has provided none. It does not include virtual connections.")};
    if (status.isIncomplete()) {
        sentences << Tr::tr("Not all files have been read.") << status.detail;
    } else if (unread > 0) {
        sentences << Tr::tr(
            "%Ln item(s) is(are) new or changed since the site's files were read. Read the files again.", nullptr,
            int(unread));
    }
    return {.caveat = joinSentences(sentences), .incomplete = status.isIncomplete() || unread > 0};
}

qint64 itemsWithFileLineage(Database& database) {
    return database.value("SELECT count(*) FROM fetched WHERE stream = 'file_lineage'").toLongLong();
}

} // namespace tw
