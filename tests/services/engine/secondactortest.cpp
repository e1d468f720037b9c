// A second administrator works on the same items between every two stages of a plan's life.

#include "services/core/text.h"
#include "services/engine/journal.h"
#include "services/operations/preview/preview.h"
#include "tests/support/property.h"
#include "tests/support/readers.h"
#include "tests/support/suite.h"
#include "tests/support/upkeepscene.h"

namespace tw::test {
namespace {

struct Errand {
    QString command;
    Inputs inputs;
    /// Its preview shows the server's state, not the cache's, so the person knows what was done before it.
    bool previewsTheServer = false;
};

const QString ourPassword = "our password";

QList<Errand> upkeepErrandsIn(const UpkeepScene& s) {
    const Inputs task = s.only("ID", Kind::ExtractRefreshTask, s.task);
    const Inputs subscription = s.only("ID", Kind::Subscription, s.subscription);
    const Inputs set = s.only("SET", Kind::GroupSet, s.cleared);
    const Inputs ledger = s.with({{"ID", {s.ledger}}});
    const auto daily = [](Inputs inputs) { return inputs.setTexts("--every", {"daily"}).setTexts("--at", {"01:00"}); };
    const QString users = s.file("users.csv", "name,site_role,groups\nOurs@x,Viewer,Ours\nOutsider,Viewer,Analysts");
    return {{"connection update", UpkeepScene::rotation(ourPassword).setTexts("--to-user", {"ours"})},
            {"task create", daily(ledger)},
            {"task update", daily(task)},
            {"task restart", task},
            {"task delete", task},
            {"subscription resume", subscription},
            {"subscription give", Inputs(subscription).setItems("--to", QList<Record>{s.cached(s.successor)})},
            {"label set", Inputs(ledger).setTexts("VALUE", {"deprecated"}), true},
            {"label remove", Inputs(ledger).setTexts("VALUE", {"sensitive_data"}), true},
            {"user import", Inputs().setTexts("FILE", {users})},
            {"group role", s.with({{"GROUP", {s.analysts}}}).setTexts("--to", {"Viewer"})},
            {"group-set remove", Inputs(set).setItems("GROUP", QList<Record>{s.cached(s.analysts)})},
            {"group-set delete", set}};
}

QList<Errand> errandsIn(const UpkeepScene& s) {
    const QStringList books{s.budget, s.forecast};
    const QString file = s.file("Budget.twb", workbookFile({"Summary", "Detail"}, "ours"));
    return upkeepErrandsIn(s) +
           QList<Errand>{{"move", s.with({{"ID", books}, {"--to", {s.live}}})},
                         {"owner", s.with({{"ID", books}, {"--to", {s.successor}}})},
                         {"rename", s.with({{"ID", {s.budget}}}).setTexts("--to", {"Ours"})},
                         {"describe", s.with({{"ID", books}}).setTexts("--to", {"Ours"})},
                         {"tag add", s.with({{"ID", {s.budget}}}).setTexts("TAG", {"one", "two"})},
                         {"delete", s.with({{"ID", books}})},
                         {"project create", s.with({{"--parent", {s.q4}}}).setTexts("NAME", {"Ours"})},
                         {"project update", s.with({{"ID", {s.team}}}).setTexts("--permissions", {"LockedToProject"})},
                         {"project update", s.with({{"ID", {s.q4}}, {"--parent", {s.live}}})},
                         {"project delete", s.with({{"ID", {s.q4}}}).setFlag("--with-contents", true), true},
                         {"project delete", s.with({{"ID", {s.live}}})},
                         {"permission set", s.with({{"ID", {s.budget}}, {"--group", {s.analysts}}})
                                                .setTexts("CAPABILITY", {"Read"})
                                                .setTexts("MODE", {"deny"})},
                         {"permission set", s.with({{"ID", {s.live}}, {"--group", {s.analysts}}})
                                                .setTexts("CAPABILITY", {"Read"})
                                                .setTexts("MODE", {"allow"})},
                         {"permission reset", s.with({{"ID", books}})},
                         {"member add", s.with({{"GROUP", {s.analysts}}, {"USER", {s.outsider, s.successor}}})},
                         {"member remove", s.with({{"GROUP", {s.analysts}}, {"USER", {s.analyst}}})},
                         {"group create", s.with({{"--member", {s.outsider}}}).setTexts("NAME", {"Ours"})},
                         {"group delete", s.with({{"GROUP", {s.analysts}}})},
                         {"user add", Inputs().setTexts("NAME", {"Ours"}).setTexts("--role", {"Viewer"})},
                         {"user role", s.with({{"USER", {s.analyst, s.leaver}}}).setTexts("--to", {"Unlicensed"})},
                         {"offboard",
                          s.with({{"USER", {s.leaver}}, {"--to", {s.successor}}}).setFlag("--with-subscriptions", true),
                          true},
                         {"publish", s.with({{"--project", {s.live}}}).setTexts("FILE", {file})},
                         {"publish",
                          s.with({{"--project", {s.q4}}}).setTexts("FILE", {file}).setFlag("--overwrite", true), true}};
}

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
    };

    explicit SecondActor(UpkeepScene& scene) : m_scene(scene) {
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
        m_bystanders -= {scene.team,   scene.q4,        scene.live,         scene.budget,   scene.forecast,
                         scene.leaver, scene.successor, scene.analyst,      scene.outsider, scene.analysts,
                         scene.ledger, scene.task,      scene.subscription, scene.cleared};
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

    /// A backup holds no tasks, subscriptions, labels or logins, as the preview of a deletion says.
    void keepToContentAndPeople() { m_bystanders += {m_scene.ledger, m_scene.task, m_scene.subscription}; }

    void forget() { m_work.clear(); }
    /// An item that an undo has made again carries the work that was done on the old one.
    void follow(const QString& oldId, const QString& newId) {
        for (Work& work : m_work) {
            for (QString* text : {&work.id, &work.aspect, &work.value}) {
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
    qsizetype workCount() const { return m_work.size(); }

private:
    static bool shows(Content& content, const Work& work) {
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

    Work changeUpkeep(Content& content, const QString& path, Item& item, const QString& text) const {
        if (path == "groupsets") {
            item.members << m_group;
            item.members.removeDuplicates();
            return {path, item.id(), "member", m_group};
        }
        if (path != "datasources") {
            const QString key = "schedule/frequencyDetails/start";
            item.fields[key] = QTime(12, 0).addSecs(300 * m_turn).toString();
            return {path, item.id(), key, item[key]};
        }
        if (below(2) == 0) {
            item.connections[0].fields["userName"] = text;
            return {path, item.id(), "login", text};
        }
        const auto [value, category] =
            oneOf<std::pair<QString, QString>>({{"stale", "DataQualityWarning"}, {"sensitive_data", "Sensitivity"}});
        content["labels"].removeWhere("category", {category});
        const Item label{.fields = {{"id", demo::newLuid()},
                                    {"contentId", item.id()},
                                    {"value", value},
                                    {"category", category},
                                    {"message", text},
                                    {"active", "true"}}};
        return {"labels", content["labels"].add(label).id(), "message", text};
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
                republish(content, id, text);
                return Work{path, id, "file", text};
            };
        }
        return oneOf(deeds)();
    }

    UpkeepScene& m_scene;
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

/// One errand, from the sync to the end of its undo.
class Trial {
public:
    explicit Trial(qsizetype errand) : m_actor(m_scene) {
        m_errand = errandsIn(m_scene).at(errand);
        RC_LOG() << m_errand.command.toStdString() << '\n';
        if (m_errand.command == "delete" || m_errand.command == "project delete") {
            m_actor.keepToContentAndPeople();
        }
        for (const Parameter& parameter : catalog()[m_errand.command].parameters) {
            for (const Record& item : m_errand.inputs.items(parameter.name)) {
                m_inPlay << item.id();
            }
        }
    }

    void run() {
        if (below(2) == 0) {
            m_actor.act(m_inPlay);
        }
        if (m_errand.previewsTheServer) {
            m_actor.forget();
        }
        const auto [planned, refusal] =
            runToEnd(attempt(planOperation(m_scene.site.get(), catalog()[m_errand.command], m_errand.inputs, {})));
        if (refusal) {
            RC_LOG() << refusal->what() << '\n';
            RC_ASSERT(refusal->fault() == Fault::BadInput);
            return;
        }
        const Plan plan = applyKillAndResume(planned);
        m_actor.act(m_inPlay);
        const Plan undo = applyKillAndResume(m_scene.undoOf(plan.id));
        for (const Step& step : undo.steps) {
            if (step.status == StepStatus::Done && !step.placeholder.isEmpty()) {
                m_actor.follow(step.placeholder, step.item.id);
            }
        }
        for (const SecondActor::Work& lost : m_actor.lostWork()) {
            // What an undo had to leave alone is still in the journal, or in its backup.
            const bool isKept = std::ranges::any_of(undo.steps, [&lost](const Step& step) {
                return !step.wentWell() && (step.placeholder == lost.id || step.item.id == lost.id);
            });
            RC_LOG() << QString("lost: %1 %2\n").arg(lost.aspect, lost.value).toStdString();
            RC_ASSERT(isKept);
        }
        works = m_actor.workCount();
        steps = plan.steps + undo.steps;
    }

    qsizetype works = 0;
    QList<Step> steps;

private:
    Plan applyKillAndResume(const Plan& plan) {
        if (plan.steps.isEmpty()) {
            return plan;
        }
        const QString writes = "^(PUT|DELETE|POST(?!.*/auth/))";
        std::stop_source kill;
        const int killAt = below(4);
        // The write at which it is killed arrives or does not; either way no reply comes.
        const Mishap::Kind fate = oneOf<Mishap::Kind>({Mishap::Kind::Drop, Mishap::Kind::LoseReply});
        applyWatched(plan, kill.get_token(), {{.match = writes, .kind = fate, .after = killAt, .edit = [&](Content&) {
                                                   QMetaObject::invokeMethod(qApp,
                                                                             [kill]() mutable { kill.request_stop(); });
                                               }}});
        m_scene.reopen();
        if (const Plan stopped = journalled(plan); std::ranges::any_of(stopped.steps, &Step::isOpen)) {
            applyWatched(stopped, {}, {});
        }
        return journalled(plan);
    }

    /// The actor has a turn between the preview and the first send.
    void applyWatched(const Plan& plan, const std::stop_token& kill, const QList<Mishap>& mishaps) {
        const Plan previewed = previewPlan(m_scene.database(), withSecret(plan, {}, ourPassword));
        for (const Step& step : plan.steps) {
            m_inPlay += step.ids();
        }
        m_actor.act(m_inPlay);
        m_scene.letListsCatchUp();
        const Readers before = readersOnSite(m_scene);
        m_scene.server.setMishaps(mishaps);
        runToEnd(attempt(applyPlan(m_scene.site.get(), previewed, {.patience = {}}, kill)));
        m_scene.server.setMishaps({});
        // A request that was on its way at the kill must have arrived before the site is looked at.
        runToEnd(sleepFor(Milliseconds(kill.stop_requested() ? 100 : 0), {}));
        const Plan result = journalled(plan);
        for (const Step& step : result.steps) {
            m_inPlay << step.item.id;
            RC_LOG() << QString("%1 %2: %3 %4\n")
                            .arg(statusName(step.status), step.name, step.summary, step.reason)
                            .toStdString();
        }
        requireNoUnannouncedGain(previewed, before);
        requireNothingLost(result);
    }

    void requireNoUnannouncedGain(const Plan& previewed, const Readers& before) {
        const AccessChange announced = previewed.access.value_or(AccessChange());
        QSet<QString> known(announced.gainsAny.begin(), announced.gainsAny.end());
        for (const Step& step : previewed.steps) {
            known << step.item.id;
        }
        // What is first published or created is open to whomever they have let into its project.
        if (previewed.undoes.isEmpty() && (m_errand.command == "publish" || m_errand.command == "project create")) {
            known += m_actor.invited();
        }
        // An overwrite that was killed half-way has yet to give the workbook back to its owner.
        if (m_errand.inputs.has("--overwrite")) {
            known << m_scene.leaver;
        }
        const Readers after = readersOnSite(m_scene);
        for (const auto& [item, readers] : after.asKeyValueRange()) {
            // A new sheet of an overwritten workbook is for those who could view the workbook.
            const QString earlier = before.contains(item) ? item : m_scene.truth("views", item)["workbook/id"];
            for (const QString& user : readers - before[earlier] - known) {
                const QString name = m_scene.truth("users", user).name();
                RC_LOG() << name.toStdString() << " gains, and the preview said: " << announced.describe().toStdString()
                         << '\n';
                RC_ASSERT(announced.unsure || name.startsWith("Ours"));
            }
        }
    }

    /// Work may be out of sight only with an item that the plan has backed up and deleted, as it was asked to.
    void requireNothingLost(const Plan& plan) {
        for (const Step& step : plan.undoes.isEmpty() ? m_scene.undoOf(plan.id).steps : QList<Step>()) {
            m_restorable << step.placeholder;
        }
        for (const SecondActor::Work& lost : m_actor.lostWork()) {
            RC_LOG() << QString("out of sight: %1 %2\n").arg(lost.aspect, lost.value).toStdString();
            RC_ASSERT(m_restorable.contains(lost.id));
        }
    }

    Plan journalled(const Plan& plan) const { return loadPlan(m_scene.database(), catalog().types, plan.id); }

    UpkeepScene m_scene;
    SecondActor m_actor;
    Errand m_errand;
    QSet<QString> m_inPlay;
    QSet<QString> m_restorable;
};

} // namespace

class SecondActorTest : public QObject {
    Q_OBJECT

private slots:
    void noneOfTheirWorkIsLostAndNobodyGainsUnannounced() {
        int trials = 0;
        qsizetype works = 0;
        QList<Step> steps;
        const qsizetype errands = errandsIn(UpkeepScene()).size();
        for (qsizetype errand = 0; errand < errands; ++errand) {
            const auto property = [&] {
                // So that the errands do not all get the same draws.
                for (qsizetype skipped = 0; skipped < errand; ++skipped) {
                    below(2);
                }
                Trial trial(errand);
                trial.run();
                ++trials;
                works += trial.works;
                steps << trial.steps;
            };
            QVERIFY(holds(2, property, false));
        }
        // Neither refusing everything nor an idle actor would pass.
        QVERIFY(works > trials);
        QVERIFY(std::ranges::count(steps, StepStatus::Done, &Step::status) > trials / 2);
        QVERIFY(std::ranges::count(steps, StepStatus::Conflict, &Step::status) > trials / 5);
    }
};

TABWARDEN_SUITE(SecondActorTest)

} // namespace tw::test

#include "secondactortest.moc"
