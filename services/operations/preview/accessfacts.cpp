#include "services/operations/preview/accessfacts.h"

#include "services/access/capabilities.h"
#include "services/access/rulestore.h"
#include "services/cache/views.h"

namespace tw {
namespace {

bool namesALeader(const RuleKey& key) {
    return key.capability.endsWith("ProjectLeader");
}

/// The ids of the data sources that a workbook leaves and goes to.
QStringList sourcesIn(const Alteration& alteration) {
    const auto* republication = std::get_if<Republication>(&alteration.effect);
    return republication == nullptr ? QStringList() : republication->sources.keys() + republication->sources.values();
}

/// The items whose rules affect who gains access, according to the cache.
struct Holders {
    /// Items of which every rule counts.
    QSet<QString> whole;
    /// Projects of which only the owner and the leaders count.
    QSet<QString> leaders;
    /// Projects whose rules count, but not who is in the groups that they name.
    QSet<QString> templates;
};

class HolderFinder {
public:
    explicit HolderFinder(const AccessModel& model) : m_model(model) {}

    Holders find(const QList<Alteration>& alterations) {
        for (const Alteration& alteration : alterations) {
            if (!alteration.canChangeAccess() || alteration.isAboutPeople()) {
                continue;
            }
            if (const auto* creation = std::get_if<Creation>(&alteration.effect)) {
                addNew(alteration, creation->values[placeColumn(alteration.kind)]);
            } else if (std::holds_alternative<Republication>(alteration.effect)) {
                addWithAllThatGoverns(sourcesIn(alteration) << alteration.id);
            } else if (const AccessModel::Item* item = m_model.find(alteration.id)) {
                add(*item, alteration.effect);
            }
        }
        return m_holders;
    }

private:
    void addNew(const Alteration& alteration, const QString& project) {
        if (alteration.id.isEmpty()) {
            m_holders.templates << m_model.tree().templateFor(project);
            return;
        }
        m_holders.whole << m_model.tree().templateFor(project);
        addLeaders(m_model.tree().lineOf(project));
    }

    void addWithAllThatGoverns(const QStringList& ids) {
        for (const QString& id : ids) {
            if (const AccessModel::Item* item = m_model.find(id)) {
                for (const AccessModel::Item* inside : m_model.within(id)) {
                    m_holders.whole << m_model.sourceOf(*inside).holder;
                }
                addLeaders(m_model.tree().lineOf(item->parent));
            }
        }
    }

    void add(const AccessModel::Item& item, const Effect& effect) {
        const auto* edit = std::get_if<ItemEdit>(&effect);
        if (edit == nullptr) {
            m_holders.whole << item.id;
        }
        if (edit == nullptr || !edit->relocates()) {
            addMissing(item);
            return;
        }
        const bool isProject = item.kind == Kind::Project;
        const ProjectTree& before = m_model.tree();
        const ProjectTree after = isProject ? before.with(edit->after.appliedTo(before.project(item.id))) : before;
        const QString from = isProject ? item.id : item.parent;
        const QString to = isProject ? item.id : edit->after[field::projectId];
        const bool changesLock =
            before.lockOver(from) != after.lockOver(to) || edit->after.has(field::contentPermissions);
        if (changesLock || from.isEmpty()) {
            m_holders.whole << before.rulerOf(from) << after.rulerOf(to);
            for (const AccessModel::Item* inside : m_model.within(item.id)) {
                m_holders.whole << m_model.sourceOf(*inside).holder;
            }
        }
        addMissing(item);
        addLeaders(after.lineOf(to));
        // The old project's leaders matter only if the new project has a leader, who might then seem to gain nothing.
        if (std::ranges::any_of(after.lineOf(to), [this](const QString& id) { return isLed(id); })) {
            QStringList led = before.lineOf(from);
            led.removeIf([this](const QString& id) { return !hasLeaderRule(id); });
            addLeaders(led);
        }
    }

    /// Adds the holders whose rules the cache lacks, because the item has been moved or its project unlocked.
    void addMissing(const AccessModel::Item& item) {
        QStringList needed;
        for (const AccessModel::Item* inside : m_model.within(item.id)) {
            needed << m_model.sourceOf(*inside).holder;
        }
        if (const AccessModel::Item* published = m_model.publishedAs(item)) {
            for (const QString& id : m_model.tree().lineOf(published->parent)) {
                needed << m_model.tree().rulerOf(id);
            }
        }
        for (const QString& id : std::as_const(needed)) {
            if (!m_model.rules.value(id)) {
                m_holders.whole << id;
            }
        }
    }

    void addLeaders(const QStringList& projects) {
        for (const QString& id : projects) {
            m_holders.leaders << id << m_model.tree().rulerOf(id);
        }
    }

    bool hasLeaderRule(const QString& id) const {
        const std::shared_ptr<const Rules> rules = m_model.rules.value(id);
        return rules && std::any_of(rules->keyBegin(), rules->keyEnd(), namesALeader);
    }

    bool isLed(const QString& id) const {
        const qsizetype owner = m_model.userIndex(m_model.tree().project(id)[field::ownerId]);
        return hasLeaderRule(id) || owner < 0 || !isAdministrator(m_model.users[owner].role);
    }

    const AccessModel& m_model;
    Holders m_holders;
};

class FactReader {
public:
    FactReader(StepRun run, QList<Alteration> alterations) : m_run(run), m_alterations(std::move(alterations)) {}

    Task<> run() {
        co_await readItems();
        const auto loading = m_run.site().cache().read([all = m_alterations](Database& database) {
            const AccessModel model = loadModelFor(database, all);
            return std::pair(model, HolderFinder(model).find(all));
        });
        std::tie(m_model, m_holders) = co_await loading;
        const QStringList ids = (m_holders.whole + m_holders.leaders + m_holders.templates).values();
        auto reading = forEachIndex(ids.size(), parallel(), [&](qsizetype index) { return readRulesOf(ids[index]); });
        co_await reading;
        for (const Alteration& alteration : std::as_const(m_alterations)) {
            if (const auto* edit = std::get_if<RuleEdit>(&alteration.effect)) {
                noteGrantees(edit->rules, false);
            }
        }
        co_await readPeople();
    }

private:
    int parallel() const { return m_run.site().connection().parallel; }

    /// Stores the records that are wanted, and drops the cached ones of which Tableau has none.
    Task<> store(Kind kind, std::function<bool(const Record&)> isWanted, Query cached) {
        const std::shared_ptr<const Listing> listing = co_await m_run.reads().listEvenInPart(kind);
        const auto stored = m_run.site().cache().write(
            [isWanted, cached, whole = listing->whole, listed = listing->byId()](Store& store) {
                for (const Record& old : selectRecords(store.database(), cached)) {
                    if (listed.contains(old.id())) {
                        store.put(listed[old.id()]);
                    } else if (whole) {
                        store.remove(old.ref());
                    }
                }
                for (const Record& record : listed) {
                    if (isWanted(record)) {
                        store.put(record);
                    }
                }
            });
        co_await stored;
    }

    Task<> storeAll(Kind kind) {
        return store(kind, [](const Record&) { return true; }, Query());
    }

    Task<> readItems() {
        co_await storeAll(Kind::Project);
        const ProjectTree tree = co_await m_run.reads().projects();
        QStringList inside;
        QList<ItemRef> withNewRules;
        QList<ItemRef> republished;
        for (const Alteration& alteration : std::as_const(m_alterations)) {
            if (alteration.kind == Kind::Project && alteration.canChangeAccess() && !alteration.id.isEmpty()) {
                inside << tree.subtree(alteration.id);
            } else if (std::holds_alternative<Republication>(alteration.effect)) {
                republished.append({alteration.kind, alteration.id});
                for (const QString& id : sourcesIn(alteration)) {
                    if (const ItemRef source(Kind::Datasource, id); !republished.contains(source)) {
                        republished << source;
                    }
                }
            } else if (std::holds_alternative<RuleEdit>(alteration.effect)) {
                const ItemRef item(alteration.kind, alteration.id);
                const RowKey cached = co_await m_run.site().ask(keyOf, item);
                if (cached.stream != nullptr) {
                    withNewRules << item;
                }
            }
        }
        const QSet<QString> projects(inside.begin(), inside.end());
        for (const Kind kind : inside.isEmpty() ? Kinds() : contentKinds) {
            auto storing = store(
                kind, [projects](const Record& item) { return projects.contains(item[field::projectId]); },
                queryOf(kind, {{{field::projectId}, Filter::Test::OneOf, inside}}));
            co_await storing;
        }
        auto reading = forEachIndex(withNewRules.size(), parallel(),
                                    [&](qsizetype index) { return storeItem(withNewRules[index]); });
        co_await reading;
        auto readingViews = forEachIndex(republished.size(), parallel(),
                                         [&](qsizetype index) { return storeWithViews(republished[index]); });
        co_await readingViews;
    }

    Task<> storeWithViews(ItemRef item) {
        const Record fresh = co_await m_run.reads().item(item);
        if (fresh.isNull()) {
            co_return;
        }
        m_users << fresh[field::ownerId];
        QList<Record> views;
        if (item.kind() == Kind::Workbook) {
            views = co_await m_run.readAll(Kind::View, item);
        }
        const auto stored = m_run.site().cache().write([fresh, views](Store& store) {
            store.put(fresh);
            if (fresh.kind() == Kind::Workbook) {
                putViews(store, fresh, views, false);
            }
        });
        co_await stored;
    }

    Task<> storeItem(ItemRef item) {
        const Record fresh = co_await m_run.reads().item(item);
        const auto stored = m_run.site().cache().write([item, fresh](Store& store) { store.putOrRemove(item, fresh); });
        co_await stored;
    }

    Task<> readRulesOf(QString id) {
        const AccessModel::Item* item = m_model.find(id);
        if (item == nullptr) {
            co_return;
        }
        if (item->kind == Kind::Project && m_holders.leaders.contains(id)) {
            m_users << item->owner;
        }
        if (!m_model.holdsOwnRules(*item)) {
            co_return;
        }
        const ItemRef holder(item->kind, id);
        const auto [rules, error] = co_await attempt(m_run.reads().rules(holder));
        if (error && !error->isGone()) {
            throw Error(*error);
        }
        if (!m_holders.templates.contains(id)) {
            noteGrantees(rules, !m_holders.whole.contains(id));
        }
        const auto stored =
            m_run.site().cache().write([holder, found = rules, isGone = error.has_value()](Store& store) {
                isGone ? store.remove(holder) : putRules(store, holder, found);
            });
        co_await stored;
    }

    void noteGrantees(const Rules& rules, bool onlyLeaders) {
        for (const RuleKey& key : rules.keys()) {
            if (onlyLeaders && !namesALeader(key)) {
                continue;
            }
            if (key.granteeKind == kindName(Kind::User)) {
                m_users << key.granteeId;
            } else {
                (key.granteeKind == kindName(Kind::Group) ? m_groups : m_groupSets) << key.granteeId;
            }
        }
    }

    Task<> readPeople() {
        if (!m_groupSets.isEmpty()) {
            co_await storeAll(Kind::GroupSet);
            for (const QString& id : std::as_const(m_groupSets)) {
                const Record set = co_await m_run.site().ask(findRecord, ItemRef(Kind::GroupSet, id));
                for (const QString& group : set[field::groupIds]) {
                    m_groups << group;
                }
            }
        }
        m_users.remove(QString());
        if (m_groups.isEmpty()) {
            // Tableau's own projects belong to a system account, which cannot be asked for.
            const QStringList ids = m_users.values();
            auto reading =
                forEachIndex(ids.size(), parallel(), [&](qsizetype index) { return storeUserIfKnown(ids[index]); });
            co_await reading;
            co_return;
        }
        co_await storeAll(Kind::User);
        co_await storeAll(Kind::Group);
        const QStringList ids = m_groups.values();
        auto reading = forEachIndex(ids.size(), parallel(), [&](qsizetype index) { return storeMembers(ids[index]); });
        co_await reading;
    }

    Task<> storeUserIfKnown(QString id) {
        const std::optional<Error> error = co_await attempt(storeItem(ItemRef(Kind::User, id)));
        if (error && error->fault() != Fault::Refused) {
            throw Error(*error);
        }
    }

    Task<> storeMembers(QString id) {
        const Record group = co_await m_run.reads().item(ItemRef(Kind::Group, id));
        if (group.isNull() || m_model.groups.value(id).isAllUsers) {
            co_return;
        }
        const ListRequest request{.stream = &stream(Kind::GroupUser), .parent = group.ref(), .stop = m_run.stop()};
        const ListedRows members = co_await readListEvenInPart(m_run.session(), request);
        const auto stored = m_run.site().cache().write([id, members](Store& store) {
            store.putChildren(stream(Kind::GroupUser), id, QString::number(members.records.size()), members.records,
                              members.whole);
        });
        co_await stored;
    }

    StepRun m_run;
    QList<Alteration> m_alterations;
    AccessModel m_model;
    Holders m_holders;
    // The users, groups and group sets that the rules name.
    QSet<QString> m_users;
    QSet<QString> m_groups;
    QSet<QString> m_groupSets;
};

} // namespace

QList<Alteration> alterationsOf(const QList<Step>& steps) {
    QList<Alteration> alterations;
    for (const Step& step : steps) {
        Alteration& alteration =
            alterations.emplace_back(Alteration{step.item.kind(), step.subjectId(), step.name, step.effect()});
        const bool existsAlready = std::holds_alternative<Creation>(alteration.effect) && !step.item.id.isEmpty() &&
                                   !alteration.isAboutPeople();
        if (!step.willBeSent() || existsAlready) {
            alteration.effect = {};
        }
    }
    return alterations;
}

AccessModel loadModelFor(Database& database, const QList<Alteration>& alterations) {
    QStringList ids;
    for (const Alteration& alteration : alterations) {
        if (alteration.canChangeAccess() &&
            (alteration.isAboutPeople() || (alteration.kind == Kind::Project && !alteration.id.isEmpty()))) {
            return loadAccessModel(database);
        }
        ids << alteration.id << sourcesIn(alteration);
    }
    return loadAccessModel(database, ids);
}

Task<AccessForecast> forecastFromServer(StepRun run, QList<Alteration> alterations) {
    FactReader reader(run, alterations);
    co_await reader.run();
    const auto forecasting = run.site().cache().read(
        [alterations](Database& database) { return forecastAccess(loadModelFor(database, alterations), alterations); },
        run.stop());
    co_return co_await forecasting;
}

} // namespace tw
