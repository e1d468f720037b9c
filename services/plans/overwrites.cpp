#include "services/plans/overwrites.h"

#include "services/core/text.h"
#include "services/plans/edits.h"
#include "services/tableau/listing.h"
#include "services/tableau/permissions.h"

namespace tw {
namespace {

Task<QList<Record>> readEveryRow(Session* session, ListRequest request) {
    const auto [list, error] = co_await attempt(readWholeList(session, request));
    if (error && !error->isFeatureOff()) {
        throw Error(*error);
    }
    if (!error && !list.whole) {
        throw Error(Fault::Malformed,
                    Tr::tr("Tableau's list of %1 is incomplete, so their rules cannot be saved first. Try again later.")
                        .arg(request.stream->plural.toLower()));
    }
    co_return list.records;
}

Task<> saveRules(StepCall call, Record item, QJsonArray* into) {
    const Rules rules = co_await readRules(&call.site->session(), item.ref(), Priority::Interactive, call.stop);
    into->append(QJsonObject{
        {"kind", item.stream().kind}, {"id", item.id()}, {"name", item.name()}, {"rules", rulesToJson(rules)}});
    if (item.stream().kind == "workbook" && item.value("show_tabs") != true) {
        const ListRequest request{.stream = &stream("views"), .parent = item.ref(), .stop = call.stop};
        const QList<Record> views = co_await readEveryRow(&call.site->session(), request);
        for (const Record& view : views) {
            co_await saveRules(call, view, into);
        }
    }
}

Task<QList<Record>> atRiskInProject(StepCall call, ProjectTree before, Record current) {
    const ProjectTree after = before.with(withValues(current, call.step.after));
    QList<Record> items;
    QSet<QString> newlyLocked;
    for (const QString& id : after.subtree(current.id())) {
        if (before.rulerOf(id) == id && after.rulerOf(id) != id) {
            items << after.project(id);
        }
        if (before.lockOver(id).isEmpty() && !after.lockOver(id).isEmpty()) {
            newlyLocked << id;
        }
    }
    const SignIn signIn = co_await call.site->open(call.stop);
    for (const Stream* kind : streams({"workbooks", "datasources", "flows"})) {
        if (newlyLocked.isEmpty() || signIn.server.apiVersion < ApiVersion{3, kind->minorApiVersion}) {
            continue;
        }
        const ListRequest request{.stream = kind, .stop = call.stop};
        const QList<Record> all = co_await readEveryRow(&call.site->session(), request);
        std::ranges::copy_if(all, std::back_inserter(items),
                             [&](const Record& item) { return newlyLocked.contains(item.text("project_id")); });
    }
    co_return items;
}

} // namespace

Task<QJsonArray> readRulesAtRisk(StepCall call, Record current) {
    const QJsonObject& after = call.step.after;
    if (!after.contains("project_id") && !after.contains("parent_project_id") &&
        !after.contains("content_permissions")) {
        co_return QJsonArray();
    }
    const ProjectTree tree = co_await call.projects->get(call.site, call.stop);
    QList<Record> items;
    if (current.stream().kind == "project") {
        items = co_await atRiskInProject(call, tree, current);
    } else if (const QString from = current.text("project_id");
               !from.isEmpty() && tree.lockOver(from).isEmpty() &&
               !tree.lockOver(after["project_id"].toString()).isEmpty()) {
        items << current;
    }
    co_return co_await readRulesOf(call, items);
}

Task<QJsonArray> readRulesOf(StepCall call, QList<Record> items) {
    QJsonArray saved;
    auto all = forEachIndex(items.size(), call.site->connection().parallel,
                            [&](qsizetype index) { return saveRules(call, items[index], &saved); });
    co_await all;
    co_return saved;
}

} // namespace tw
