#include "tests/support/scene.h"

#include "services/operations/preview/preview.h"
#include "tests/support/suite.h"

namespace tw::test {

Scene::Scene(Syncs syncs) : Rig({.workbooks = 2, .listLag = {}, .jobTime = {}}) {
    patience = {};
    server.edit([this](Content& content) {
        leaver = addUser(content, "Leaver", "Creator");
        successor = addUser(content, "Successor", "Creator");
        analyst = addUser(content, "Analyst", "Explorer");
        outsider = addUser(content, "Outsider", "Explorer");
        analysts = addGroup(content, "Analysts", {analyst});
        team = addProject(content, "Team");
        q4 = addProject(content, "Q4", team);
        live = addProject(content, "Live");
        for (const QString scope : {"own", "workbooks"}) {
            content["projects"].find(q4)->rules[scope + "/groups/" + analysts + "/Read"] = "Allow";
        }
        budget = addWorkbook(content, "Budget", q4, leaver);
        forecast = addWorkbook(content, "Forecast", q4, leaver);
    });
    if (syncs == Syncs::ItsOwnPart) {
        sync({"users", "groups", "group_users", "group_sets", "permissions"});
    }
}

Record Scene::cached(const QString& id) const {
    for (const Kind kind : {Kind::Workbook, Kind::Project, Kind::User, Kind::Group, Kind::Datasource, Kind::Flow,
                            Kind::GroupSet, Kind::ExtractRefreshTask, Kind::Subscription}) {
        if (const Record found = findRecord(database(), {kind, id}); !found.isNull()) {
            return found;
        }
    }
    throw std::runtime_error("The cache lacks " + id.toStdString());
}

Inputs Scene::with(const QList<std::pair<QString, QStringList>>& idsByParameter) const {
    Inputs inputs;
    for (const auto& [parameter, ids] : idsByParameter) {
        QList<Record> items;
        for (const QString& id : ids) {
            items << cached(id);
        }
        inputs.setItems(parameter, items);
    }
    return inputs;
}

Plan Scene::preview(const QString& command, const Inputs& inputs) const {
    return previewPlan(database(), plan(command, inputs));
}

Plan Scene::resume(const QString& planId) const {
    return previewAndApply(plan("resume", Inputs().setTexts("PLAN_ID", {planId})));
}

QString Scene::file(const QString& name, const QByteArray& bytes) const {
    writeFile(folder.filePath(name), bytes);
    return folder.filePath(name);
}

void Scene::letListsCatchUp() const {
    runToEnd(awaited(site->cache().write([](Store& store) { store.database().run("DELETE FROM recent_writes"); })));
}

QStringList Scene::viewsOf(const QString& workbookId) {
    QStringList names;
    server.edit([&](Content& content) {
        for (const Item& view : content["views"].items()) {
            if (view["workbook/id"] == workbookId) {
                names << view.name();
            }
        }
    });
    names.sort();
    return names;
}

} // namespace tw::test
