#pragma once

#include "services/retiring/reclaiming.h"
#include "tests/support/scene.h"

namespace tw::test {

/// Tableau's default project is open to All Users, and Team's nested project Q4 only to Analysts.
class TeamScene : public Scene {
public:
    TeamScene() : Scene(Syncs::Nothing) {
        server.edit([this](Content& content) {
            everybody = content["groups"].items().first().id();
            for (Item& project : content["projects"].edit()) {
                if (project.name().toLower() == "default" || project.id() == team) {
                    project.rules["own/groups/" + everybody + "/Read"] = "Allow";
                }
            }
            content["users"].find(outsider)->fields.insert(
                {{"lastLogin", "2020-01-01T00:00:00Z"}, {"email", "outsider@larkspur.example"}});
        });
        sync();
    }

    Inputs copying() const {
        return with({{"ID", {team}}}).setTexts("--name", {"South"}).setTexts("--group", {"Analysts=South analysts"});
    }

    Inputs warning(const QString& userId) const {
        return with({{"--only", {userId}}}).setTexts("--wait", {"0"}).setTexts("--drafts", {folder.filePath("drafts")});
    }

    QString stateOf(const QString& userId) const {
        return columnOf(reclaimingsReport(database()), "state", {{"id", userId}}).join(' ');
    }

    QString everybody;
};

} // namespace tw::test
