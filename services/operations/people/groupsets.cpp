// Group sets. A rule for one counts only for those who are in all its groups.

#include "services/cache/status.h"
#include "services/operations/common/operation.h"
#include "services/operations/common/premises.h"
#include "services/operations/content/edit.h"
#include "services/operations/inventory/inventory.h"
#include "services/operations/people/createnamed.h"
#include "services/operations/people/groupsteps.h"
#include "services/operations/people/peoplepremises.h"

namespace tw {
namespace {

QStringList without(QStringList ids, const QStringList& unwanted) {
    ids.removeIf([&unwanted](const QString& id) { return unwanted.contains(id); });
    return ids;
}

class SetGroups : public ItemChange {
public:
    explicit SetGroups(QStringList before = {}, QStringList after = {})
        : m_before(std::move(before)), m_after(std::move(after)) {}

    static Step step(Database& database, const ItemRef& set, const QString& name, const QStringList& before,
                     const QStringList& after) {
        const auto names = [&database](const QStringList& ids) {
            return someOf(
                database.texts("SELECT name FROM groups_rows WHERE id IN (SELECT value FROM json_each(?))", {ids}), 10);
        };
        return {set, name, std::make_shared<SetGroups>(before, after),
                after.isEmpty() ? Tr::tr("Remove all groups from the set.")
                                : Tr::tr("Change the set's groups to %1.").arg(names(after))};
    }

    QString action() const override { return "group_set_groups"; }
    QString heading() const override { return Tr::tr("Change the groups of the set"); }
    Effect effect() const override { return GroupSetEdit{m_after}; }
    void visitIds(const IdVisitor& visit) override { std::ranges::for_each(m_after, visit); }

    void code(Codec& before, Codec& after) override {
        before("group_ids", m_before);
        after("group_ids", m_after);
    }

    Task<Reading> look(StepRun run) override {
        const Record set = co_await readItem(run);
        if (set.isNull()) {
            co_return Reading::conflict(deletedMeanwhile());
        }
        const QStringList live = set[field::groupIds];
        if (std::ranges::is_permutation(live, m_after)) {
            co_return Reading::done();
        }
        if (std::ranges::is_permutation(live, m_before)) {
            co_return Reading::notDone();
        }
        const bool isOnTheWay = without(live, m_before + m_after).isEmpty() &&
                                without(without(m_before, without(m_before, m_after)), live).isEmpty();
        // The step that is undone may have stopped between its calls.
        if (isOnTheWay && run.step().reverses && !run.wasSent()) {
            co_return Reading::notDone();
        }
        co_return run.wasSent() && isOnTheWay
            ? Reading::partlyDone()
            : Reading::conflict(joinSentences({Tr::tr("Someone has changed its groups."), lookAgain()}));
    }

    Task<std::optional<Reading>> send(StepRun run) override {
        const QStringList live = seen()[field::groupIds];
        const QString path = itemPath(run.step().item) + "/groups";
        // Adding comes first, so that the set is never wider on the way than at the end.
        QList<Request> requests;
        for (const QString& id : without(m_after, live)) {
            requests.append({.method = "PUT", .path = path + pathSegment(id)});
        }
        for (const QString& id : without(live, m_after)) {
            requests.append({.method = "DELETE", .path = path + pathSegment(id)});
        }
        for (const Request& request : std::as_const(requests)) {
            co_await run.write(request);
        }
        co_return std::nullopt;
    }

    QList<Step> reverse(const Reversal& reversal) const override {
        return {step(reversal.database, reversal.step.item, reversal.step.name, m_after, m_before)};
    }

private:
    QStringList m_before;
    QStringList m_after;
};

Step createGroupSetStep(const QString& name);

class DeleteGroupSet : public Deletion {
public:
    explicit DeleteGroupSet(QStringList groupIds = {}) : m_groupIds(std::move(groupIds)) {}

    static Step step(const ItemRef& set, const QString& name, const QStringList& groupIds,
                     const QStringList& mentions) {
        return {set,
                name,
                std::make_shared<DeleteGroupSet>(groupIds),
                Tr::tr("Delete the group set %1, with its permissions.").arg(inQuotes(name)),
                rereadsRulesWarning(),
                {hasValues(set, {{field::name, name}}), noRulesBut(mentions)}};
    }

    QString action() const override { return "group_set_delete"; }
    bool runsAlone(const Step& /*step*/) const override { return true; }

    void code(Codec& before, Codec& /*after*/) override {
        before("group_ids", m_groupIds);
        m_saved.code(before, Kind::GroupSet);
    }

    Task<> save(StepRun run) override {
        if (!without(seen()[field::groupIds], m_groupIds).isEmpty()) {
            throw Error(Fault::Conflict, joinSentences({Tr::tr("Someone has changed its groups."), lookAgain()}));
        }
        m_groupIds = seen()[field::groupIds];
        m_saved = co_await takeInventory(run, seen(), Extent::Whole);
    }

    QList<Step> reverse(const Reversal& reversal) const override {
        const Step& step = reversal.step;
        QList<Step> steps{createGroupSetStep(step.name),
                          SetGroups::step(reversal.database, step.item, step.name, {}, m_groupIds)};
        steps.first().placeholder = step.item.id;
        for (const Step& grant : putBackSteps(reversal.database, step.item, step.name, m_saved)) {
            // With only some of its groups, the rules would count for more people.
            steps.emplace_back(grant).needs = {1};
        }
        return steps;
    }

private:
    QStringList m_groupIds;
    Inventory m_saved;
};

class CreateGroupSet : public CreateNamed {
public:
    explicit CreateGroupSet(Values values = {}) : CreateNamed(std::move(values)) {}

    QString action() const override { return "group_set_create"; }

    Task<Reading> look(StepRun run) override {
        const Record set = co_await readMadeOrNamesake(run);
        if (set.isNull()) {
            co_return Reading::notDone();
        }
        // After a lost reply, only a set that nobody has filled can be this step's.
        if (!wasMade() && (!run.mayHaveCreated() || !set[field::groupIds].isEmpty())) {
            co_return Reading::conflict(Tr::tr("There is a group set named %1 already.").arg(inQuotes(set.name())));
        }
        setSeen(set);
        co_return Reading::done(set);
    }

    QList<Step> reverse(const Reversal& reversal) const override {
        QStringList groupIds;
        QStringList holders;
        for (const Step* later : reversal.later) {
            holders << later->item.id;
            if (const Effect effect = later->effect(); std::holds_alternative<GroupSetEdit>(effect)) {
                groupIds = std::get<GroupSetEdit>(effect).groupIds;
            }
        }
        return {DeleteGroupSet::step(reversal.step.item, reversal.step.name, groupIds,
                                     mentionsOf(reversal.database, reversal.step.item.id, holders))};
    }
};

Step createGroupSetStep(const QString& name) {
    Step step = creationStep(Kind::GroupSet, name);
    step.change = std::make_shared<CreateGroupSet>(Values{{field::name, step.name}});
    step.summary = Tr::tr("Create the group set %1.").arg(inQuotes(step.name));
    return step;
}

Operation groupSetOperation(const QString& verb, const QString& help, MenuEntry entry) {
    Operation operation{.command = "group-set " + verb, .help = help};
    entry.id = verb + "GroupSet";
    entry.menu = Menu::GroupSets;
    if (verb != "create") {
        entry.selection = {Kind::GroupSet};
        entry.takes = MenuEntry::Takes::One;
        operation.item({.name = "SET", .help = Tr::tr("A LUID or name"), .kinds = {Kind::GroupSet}});
    }
    operation.entries = {entry};
    return operation;
}

const Input<Record> chosenSet{"SET"};

Parameter groupsParameter(const QString& name) {
    return {.name = name,
            .help = Tr::tr("Groups, by LUID or name"),
            .label = Tr::tr("Groups"),
            .fieldName = "groups",
            .valueName = "GROUP",
            .kinds = {Kind::Group}};
}

Operation createGroupSetOperation() {
    Operation operation =
        groupSetOperation("create", Tr::tr("Create a group set"),
                          {.text = Tr::tr("New group set…"), .title = Tr::tr("New group set"), .icon = "intersect"});
    operation.note = Tr::tr("A permission rule for a group set applies only to users who are in all of its groups.");
    const auto name = operation.text({"NAME", Tr::tr("The group set's name"), Tr::tr("Name"), "name"});
    const auto groups = operation.items(groupsParameter("--group"));
    operation.planFromCache = [=](Database& database, const Inputs& in) {
        const Step set = createGroupSetStep(in[name]);
        QList<Step> steps{set};
        if (!in[groups].isEmpty()) {
            steps << SetGroups::step(database, {Kind::GroupSet, set.placeholder}, set.name, {}, idsOf(in[groups]));
            steps.last().needs = {0};
        }
        return makePlan(set.summary.chopped(1), steps);
    };
    return operation;
}

Operation groupsOfSetOperation(bool adds) {
    Operation operation =
        adds ? groupSetOperation(
                   "add", Tr::tr("Add groups to a group set"),
                   {.text = Tr::tr("Add groups to the set…"), .title = Tr::tr("Add groups to %1"), .icon = "plus-lg"})
             : groupSetOperation("remove", Tr::tr("Remove groups from a group set"),
                                 {.text = Tr::tr("Remove groups from the set…"),
                                  .title = Tr::tr("Remove groups from %1"),
                                  .icon = "dash"});
    const auto groups = operation.items(groupsParameter("GROUP"));
    operation.planFromCache = [=](Database& database, const Inputs& in) {
        const Record set = in[chosenSet];
        const QStringList before = set[field::groupIds];
        QStringList after = adds ? before + idsOf(in[groups]) : without(before, idsOf(in[groups]));
        after.removeDuplicates();
        return makePlan(Tr::tr("Change the groups of %1").arg(inQuotes(set.name())),
                        {SetGroups::step(database, set.ref(), set.name(), before, after)});
    };
    return operation;
}

Operation renameGroupSetOperation() {
    Operation operation =
        groupSetOperation("rename", Tr::tr("Rename a group set"),
                          {.text = Tr::tr("Rename the set…"), .title = Tr::tr("Rename %1"), .icon = "pencil"});
    const auto name = operation.text({.name = "--to",
                                      .help = Tr::tr("The new name"),
                                      .label = Tr::tr("Name"),
                                      .fieldName = "name",
                                      .required = true,
                                      .initialColumn = field::name});
    operation.planFromCache = [=](Database& database, const Inputs& in) {
        return planEdits(database, {in[chosenSet]}, {{field::name, in[name]}});
    };
    return operation;
}

Operation deleteGroupSetOperation() {
    Operation operation = groupSetOperation("delete", Tr::tr("Delete a group set, with its permissions"),
                                            {.text = Tr::tr("Delete the set…"), .icon = "trash"});
    operation.planFromCache = [](Database& database, const Inputs& in) {
        if (!statusOf(database, stream(Kind::Permission)).hasBaseline) {
            throw Error(Fault::BadInput, Tr::tr("Deleting a group set also deletes its permissions, and permissions "
                                                "have not been synced. Sync first."));
        }
        const Record set = in[chosenSet];
        Plan plan = makePlan(
            Tr::tr("Delete %1").arg(inQuotes(set.name())),
            {DeleteGroupSet::step(set.ref(), set.name(), set[field::groupIds], mentionsOf(database, set.id()))});
        plan.confirmation = set.name();
        return plan;
    };
    return operation;
}

} // namespace

void declareGroupSets(Catalog& catalog) {
    catalog.operations << createGroupSetOperation() << groupsOfSetOperation(true) << groupsOfSetOperation(false)
                       << renameGroupSetOperation() << deleteGroupSetOperation();
    catalog.types.addChange<CreateGroupSet>();
    catalog.types.addChange<SetGroups>();
    catalog.types.addChange<DeleteGroupSet>();
}

} // namespace tw
