#include "services/lineage/gaps.h"

#include "services/cache/builtinitems.h"
#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/lineage/impact.h"
#include "services/lineage/lookup.h"

namespace tw {

LineageGaps unindexedContent(Database& database) {
    LineageGaps gaps;
    QStringList names;
    const BuiltInProjects builtIn = BuiltInProjects::of(database);
    for (const Stream* kind : streams(contentKinds)) {
        // The Metadata API lists a flow that it cannot parse, but with nothing in it.
        database.each("SELECT id, name, project_id FROM " + kind->table + R"( t WHERE NOT EXISTS (
                SELECT 1 FROM lineage_rows r WHERE luid = t.id
                    AND (NOT ? OR EXISTS (SELECT 1 FROM lineage_rows WHERE parent = r.n))))",
                      {kind->kind == Kind::Flow}, [&](const QString& id, const QString& name, const QString& project) {
                          // Tableau's own Admin Insights content reads no database of the site.
                          if (!builtIn.isInAdminInsights(project)) {
                              gaps.unindexed.append({kind, id});
                              names << inQuotes(name);
                          }
                      });
    }
    gaps.incomplete = !names.isEmpty();
    if (gaps.incomplete) {
        gaps.caveat =
            Tr::tr("%Ln item(s) is(are) not in lineage, so it is not known what data that content reads: %1. Sync "
                   "again, or have Tabwarden read the site's files.",
                   nullptr, int(names.size()))
                .arg(someOf(names, 3));
    }
    return gaps;
}

LineageGaps lineageGaps(Database& database, bool needsFields) {
    Report known = lineageReport(database, needsFields);
    if (known.incomplete) {
        return {{}, known.caveat, true};
    }
    noteUnseenReaders(database, known);
    LineageGaps gaps = unindexedContent(database);
    QStringList sentences;
    if (!database.value("SELECT 1 FROM lineage_rows WHERE kind IN ('table', 'column') AND name IS NULL").isNull()) {
        sentences << Tr::tr(
            "Tableau hides the names of some tables or columns from this account, so they cannot be found "
            "by name. Sync as an administrator.");
    }
    if (statusOf(database, stream(Kind::LineageNode)).state != StreamState::Complete &&
        !database.value("SELECT 1 FROM virtual_connections_rows").isNull()) {
        sentences << Tr::tr("The site has virtual connections, and files do not say which tables those read.");
    }
    gaps.caveat = joinSentences(QStringList{known.caveat, gaps.caveat} + sentences);
    gaps.incomplete = gaps.incomplete || known.incomplete || !sentences.isEmpty();
    return gaps;
}

} // namespace tw
