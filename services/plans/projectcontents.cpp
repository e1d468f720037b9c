#include "services/plans/projectcontents.h"

#include "services/core/text.h"

namespace tw {

Task<WholeList> readCurrentProjects(Site* site, std::stop_token stop) {
    co_await site->open(stop);
    const Stream* projects = &stream("projects");
    const QStringList lagging = laggingIds(site->database());
    const ListRequest request{.stream = projects, .stop = stop};
    WholeList list = co_await readWholeList(&site->session(), request);
    for (const QString& id : lagging) {
        const Record written = findRecord(site->database(), {projects, id});
        const auto listed = std::ranges::find(list.records, id, &Record::id);
        if (listed != list.records.end()) {
            if (supersedes(*listed, written)) {
                continue;
            }
            list.records.erase(listed);
        }
        if (!written.isNull()) {
            list.records << written;
        }
    }
    co_return list;
}

Task<ProjectContents> readProjectContents(Site* site, QString projectId, std::stop_token stop) {
    const SignIn signIn = co_await site->open(stop);
    ProjectContents contents;
    QStringList counts;
    QSet<QString> inside;
    const QList<const Stream*> kinds = streams({"projects", "workbooks", "datasources", "flows"});
    for (const Stream* kind : kinds) {
        if (kind->minorApiVersion > 0 && signIn.server.apiVersion < ApiVersion{3, kind->minorApiVersion}) {
            continue;
        }
        const ListRequest request{.stream = kind, .stop = stop};
        auto reading =
            kind == kinds.first() ? readCurrentProjects(site, stop) : readWholeList(&site->session(), request);
        const auto [list, error] = co_await attempt(std::move(reading));
        if (error && !error->isFeatureOff()) {
            throw Error(*error);
        }
        contents.certain = contents.certain && (error || list.whole);
        if (kind == kinds.first()) {
            const QStringList subtree = ProjectTree(list.records).subtree(projectId);
            inside = QSet<QString>(subtree.begin(), subtree.end());
        }
        const qsizetype before = contents.ids.size();
        for (const Record& record : list.records) {
            if (inside.contains(record.text(kind == kinds.first() ? "parent_project_id" : "project_id"))) {
                contents.ids << record.id();
            }
        }
        if (contents.ids.size() > before) {
            counts << countOf(contents.ids.size() - before, kind->singular.toLower(), kind->plural.toLower());
        }
    }
    contents.description = counts.join(", ");
    co_return contents;
}

} // namespace tw
