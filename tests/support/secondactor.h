#pragma once

#include "services/core/text.h"
#include "tests/support/furnishedscene.h"
#include "tests/support/property.h"

namespace tw::test {

/// Changes the scene's items, and those that the plan makes, and remembers what must stay true. It sets only values
/// that no errand sets, since no client can tell the very change that it sent from someone else's.
class SecondActor {
public:
    struct Work {
        QString path;
        QString id;
        /// A field's name, "tag", "member", "file", "login", or a rule's key.
        QString aspect;
        QString value;
        /// Of a label, a task or a subscription: the item that it hangs on. Such work is known by its value, since an
        /// undo makes it again with another id.
        QString holder;
    };

    explicit SecondActor(FurnishedScene& scene) : m_scene(scene) {
        m_scene.server.edit([this](Content& content) {
            m_user = addUser(content, "Theirs", "Creator");
            m_project = addProject(content, "Theirs");
            m_group = addGroup(content, "Theirs", {m_user});
            for (const QString& path : m_paths) {
                for (const Item& item : content[path].items()) {
                    m_bystanders << item.id();
                }
            }
        });
        m_bystanders -=
            {scene.team,         scene.q4,      scene.live,     scene.budget,     scene.forecast, scene.leaver,
             scene.successor,    scene.analyst, scene.outsider, scene.analysts,   scene.ledger,   scene.task,
             scene.subscription, scene.cleared, scene.report,   scene.nextLedger, scene.idle};
    }

    /// Mostly on the items with these ids.
    void act(const QSet<QString>& inPlay) {
        for (int count = below(3); count > 0; --count) {
            m_scene.server.edit([&](Content& content) {
                const auto [path, id] = chooseItem(content, inPlay);
                const QList<Work> intact = filtered(content, true);
                const Work work = change(content, path, id);
                RC_LOG() << QString("  they set %1 of %2 to %3\n")
                                .arg(work.aspect, content[work.path].find(work.id)->name(), work.value)
                                .toStdString();
                // Their own later work may replace their earlier work.
                m_work.removeIf([&](const Work& each) {
                    return !shows(content, each) && std::ranges::any_of(intact, [&each](const Work& other) {
                        return other.id == each.id && other.aspect == each.aspect && other.value == each.value;
                    });
                });
                // Under a lock a rule does not stick.
                if (shows(content, work)) {
                    m_work << work;
                }
            });
        }
    }

    void forget() { m_work.clear(); }
    /// An item that an undo has made again carries the work that was done on the old one.
    void follow(const QString& oldId, const QString& newId) {
        for (Work& work : m_work) {
            for (QString* text : {&work.id, &work.aspect, &work.value, &work.holder}) {
                text->replace(oldId, newId);
            }
        }
    }

    QList<Work> lostWork() {
        QList<Work> lost;
        m_scene.server.edit([&](Content& content) { lost = filtered(content, false); });
        return lost;
    }
    /// Those whom it has put in a group or made an owner.
    const QSet<QString>& invited() const { return m_invited; }
    /// The last in the list of users.
    const QString& user() const { return m_user; }
    qsizetype workCount() const { return m_work.size(); }

private:
    static bool shows(Content& content, const Work& work) {
        if (!work.holder.isEmpty()) {
            return std::ranges::any_of(content[work.path].items(),
                                       [&work](const Item& each) { return each[work.aspect] == work.value; });
        }
        const Item* item = content[work.path].find(work.id);
        if (item == nullptr) {
            return false;
        }
        if (work.aspect == "login") {
            return item->connections[0]["userName"] == work.value;
        }
        if (work.aspect == "file") {
            return item->revisions.value(item->revisions.size() - 1).contains(work.value.toUtf8());
        }
        return item->tags.contains(work.value) || item->members.contains(work.value) ||
               item->fields.value(work.aspect, item->rules.value(work.aspect)) == work.value;
    }

    QList<Work> filtered(Content& content, bool showing) const {
        QList<Work> found = m_work;
        found.removeIf([&](const Work& work) { return shows(content, work) != showing; });
        return found;
    }

    std::pair<QString, QString> chooseItem(Content& content, const QSet<QString>& inPlay) const {
        QList<std::pair<QString, QString>> items;
        for (const QString& path : m_paths) {
            for (const Item& item : content[path].items()) {
                if (!m_bystanders.contains(item.id())) {
                    items.insert(0, inPlay.contains(item.id()) ? 8 : 1, {path, item.id()});
                }
            }
        }
        return oneOf(items);
    }

    static QStringList labelsOf(Content& content, const QString& itemId, const QString& category) {
        QStringList ids;
        for (const Item& label : content["labels"].items()) {
            ids << (label["contentId"] == itemId && label["category"] == category ? label.id() : QString());
        }
        return ids;
    }

    Work changeUpkeep(Content& content, const QString& path, Item& item, const QString& text) const {
        if (path == "groupsets") {
            item.members << m_group;
            item.members.removeDuplicates();
            return {path, item.id(), "member", m_group};
        }
        if (path != "datasources") {
            const QString key = "schedule/frequencyDetails/start";
            item.fields[key] = QTime(12, 0).addSecs(300 * m_turn).toString();
            return {path, item.id(), key, item[key], item["datasource/id"] + item["content/id"]};
        }
        if (below(2) == 0) {
            // Tableau changes the file with the connection.
            item.revisions.last().replace("username='" + item.connections[0]["userName"].toUtf8(),
                                          "username='" + text.toUtf8());
            item.connections[0].fields["userName"] = text;
            return {path, item.id(), "login", text};
        }
        const auto [value, category] =
            oneOf<std::pair<QString, QString>>({{"stale", "DataQualityWarning"}, {"sensitive_data", "Sensitivity"}});
        content["labels"].removeWhere("id", labelsOf(content, item.id(), category));
        const Item label{.fields = {{"id", demo::newLuid()},
                                    {"contentId", item.id()},
                                    {"value", value},
                                    {"category", category},
                                    {"message", text},
                                    {"active", "true"}}};
        return {"labels", content["labels"].add(label).id(), "message", text, item.id()};
    }

    Work change(Content& content, const QString& path, const QString& id) {
        const QString text = "theirs-" + QString::number(++m_turn);
        if (m_paths.indexOf(path) >= m_paths.indexOf("datasources")) {
            return changeUpkeep(content, path, *content[path].find(id), text);
        }
        Item& item = *content[path].find(id);
        const auto set = [&](const QString& key, const QString& value) {
            setFields(content, path, id, {{key, value}});
            if (key == "owner/id") {
                m_invited << value;
            }
            return Work{path, id, key, value};
        };
        const auto rule = [&](const QString& holderPath, const QString& holder, const QString& key,
                              const QString& mode) {
            content[holderPath].find(holder)->rules[key] = mode;
            content.applyLocks();
            return Work{holderPath, holder, key, mode};
        };
        const auto publish = [&](const QString& project, const QString& owner) {
            return Work{"workbooks", addWorkbook(content, text, project, owner), "name", text};
        };
        const auto join = [&](const QString& group, const QString& user) {
            QStringList& members = content["groups"].find(group)->members;
            members << user;
            m_invited << user;
            members.removeDuplicates();
            return Work{"groups", group, "member", user};
        };
        QList<std::function<Work()>> deeds;
        if (path == "users") {
            deeds = {[&] { return set("siteRole", "ExplorerCanPublish"); }, [&] { return set("lastLogin", isoNow()); },
                     [&] { return publish(m_project, id); }, [&] { return join(m_group, id); },
                     [&] { return rule("projects", m_project, "own/users/" + id + "/Read", "Allow"); }};
        } else if (path == "groups") {
            deeds = {[&] { return set("name", text); }, [&] { return join(id, m_user); },
                     [&] {
                         return rule("projects", m_project, "own/groups/" + id + "/Read",
                                     oneOf<QString>({"Allow", "Deny"}));
                     }};
        } else {
            const QString scope = path == "projects" ? oneOf<QString>({"own", "workbooks"}) : "own";
            deeds = {[&] { return set("name", text); },
                     [&] { return set("description", text); },
                     [&] { return set("owner/id", m_user); },
                     [&] { return set(path == "projects" ? "parentProjectId" : "project/id", m_project); },
                     [&, scope] { return rule(path, id, scope + "/groups/" + m_group + "/Read", "Allow"); },
                     [&, scope] { return rule(path, id, scope + "/users/" + m_scene.outsider + "/Read", "Allow"); },
                     [&, scope] { return rule(path, id, scope + "/users/" + m_scene.analyst + "/Read", "Deny"); }};
        }
        if (path == "projects") {
            deeds << [&] { return publish(id, m_user); }
                  << [&] { return set("contentPermissions", "LockedToProjectWithoutNested"); };
        } else if (path == "workbooks") {
            deeds << [&] {
                item.tags << text;
                return Work{path, id, "tag", text};
            } << [&] {
                const QList<Item>& views = content["views"].items();
                const QString view =
                    std::ranges::find(views, id, [](const Item& each) { return each["workbook/id"]; })->id();
                const Item theirs = weekly({{"subject", text},
                                            {"content/id", view},
                                            {"content/type", "View"},
                                            {"user/id", m_user},
                                            {"attachImage", "true"}});
                return Work{"subscriptions", addItem(content, "subscriptions", theirs), "subject", text, id};
            } << [&] {
                republish(content, id, text);
                return Work{path, id, "file", text};
            };
        }
        return oneOf(deeds)();
    }

    FurnishedScene& m_scene;
    const QStringList m_paths{"projects",      "workbooks", "users", "groups", "datasources", "tasks/extractRefreshes",
                              "subscriptions", "groupsets"};
    QString m_user;
    QString m_project;
    QString m_group;
    QSet<QString> m_bystanders;
    QSet<QString> m_invited;
    QList<Work> m_work;
    int m_turn = 0;
};

} // namespace tw::test
