#include "services/operations/people/groupsteps.h"

#include "services/core/text.h"
#include "services/operations/common/premises.h"
#include "services/operations/content/edit.h"
#include "services/operations/inventory/inventory.h"
#include "services/operations/people/createnamed.h"
#include "services/operations/people/peoplepremises.h"

namespace tw {
namespace {

class DeleteGroup : public Deletion {
public:
    explicit DeleteGroup(QString name = {}, bool trustsCachedRules = false)
        : m_name(std::move(name)), m_trustsCachedRules(trustsCachedRules) {}

    QString action() const override { return "group_delete"; }

    void code(Codec& before, Codec& /*after*/) override {
        m_saved.code(before, Kind::Group);
        before("name", m_name);
        before("trusts_cache", m_trustsCachedRules);
    }

    bool runsAlone(const Step& /*step*/) const override { return true; }
    bool hasForesight() const override { return true; }

    Task<Foresight> foresee(StepRun run) override {
        const Record group = co_await run.readOwnItem();
        if (group.isNull()) {
            co_return Foresight();
        }
        const Inventory inventory = co_await takeInventory(run, group, Extent::Preview);
        Foresight foresight{.warnings = lossWarnings(inventory)};
        if (isFromDirectory(group)) {
            foresight.warnings.append({Tr::tr("This group comes from a directory. An undo recreates it as a local "
                                              "group, which the directory does not keep up to date.")});
        }
        co_return foresight;
    }

    Task<Reading> look(StepRun run) override {
        const Reading reading = co_await Deletion::look(run);
        co_return !seen().isNull() && seen().name() != m_name ? Reading::conflict(changedMeanwhile(field::name, seen()))
                                                              : reading;
    }

    Task<> save(StepRun run) override {
        const Extent extent = m_trustsCachedRules ? Extent::WholeWithCachedRules : Extent::Whole;
        m_saved = co_await takeInventory(run, seen(), extent);
    }

    void keep(Store& store, const Step& step, bool written) const override {
        Deletion::keep(store, step, written);
        for (Record set : written ? setsHolding(store.database(), step.item.id) : QList<Record>()) {
            for (const auto& [key, value] :
                 {std::pair(field::groupIds, step.item.id), std::pair(field::groupNames, m_name)}) {
                QStringList others = set[key];
                others.removeOne(value);
                set.set(key, others);
            }
            store.putWritten(set);
        }
    }

    QList<Step> reverse(const Reversal& reversal) const override {
        const Step& step = reversal.step;
        QList<Step> steps{createGroupStep(step.name, step.item.id)};
        steps << putBackSteps(reversal.database, step.item, step.name, m_saved);
        const QString role = m_saved.values[field::minimumSiteRole];
        if (!role.isEmpty() && m_saved.values[field::grantLicenseMode] != "onSync") {
            steps << editOfRemadeStep(reversal.database, step.item, step.name, {{field::minimumSiteRole, role}});
        }
        return steps;
    }

    QList<CommandLine> commands(const Step& step) const override {
        return {{.command = "group delete", .arguments = {step.item.id}, .takesManyIds = true}};
    }

private:
    QString m_name;
    bool m_trustsCachedRules;
    Inventory m_saved;
};

class CreateGroup : public CreateNamed {
public:
    explicit CreateGroup(Values values = {}, bool mustBeNew = false)
        : CreateNamed(std::move(values)), m_mustBeNew(mustBeNew) {}

    QString action() const override { return "group_create"; }

    void code(Codec& before, Codec& after) override {
        CreateNamed::code(before, after);
        after("must_be_new", m_mustBeNew);
    }

    Task<Reading> look(StepRun run) override {
        Record group = co_await readMadeOrNamesake(run);
        if (m_mustBeNew && group.id() == run.step().placeholder) {
            // The list can still show the group that was just deleted.
            group = co_await run.reads().item(group.ref());
            if (!group.isNull()) {
                co_return Reading::conflict(Tr::tr("The group was not deleted after all, and is left as it is."));
            }
        }
        if (group.isNull()) {
            co_return Reading::notDone();
        }
        // After a lost reply, only a group that nobody has filled can be this step's.
        bool isOurs = wasMade();
        if (!isOurs && run.mayHaveCreated()) {
            const QList<Record> members = co_await run.readAll(Kind::GroupUser, group.ref());
            isOurs = members.isEmpty();
        }
        if (!isOurs && (m_mustBeNew || run.wasSent())) {
            co_return Reading::conflict(
                Tr::tr("Someone has created another group named %1. It will not be given the members or permissions "
                       "meant for this group. Rename the other group first.")
                    .arg(inQuotes(group.name())));
        }
        setSeen(group);
        co_return Reading::done(group);
    }

    void keep(Store& store, const Step& step, bool written) const override {
        CreateNamed::keep(store, step, written);
        if (written) {
            store.putChildren(stream(Kind::GroupUser), step.item.id, "0", {}, true);
        }
    }

    QList<Step> reverse(const Reversal& reversal) const override {
        Step back = deleteGroupStep(reversal.step.item, reversal.step.name);
        // An undo that made it again has also given it members, rules and places in group sets, which go with it.
        QStringList members;
        QStringList holders;
        for (const Step* later : reversal.later) {
            (later->item.kind() == Kind::User ? members : holders) << later->item.id;
        }
        back.premises = {noMembersBut(members),
                         noRulesBut(mentionsOf(reversal.database, reversal.step.item.id, holders)),
                         hasValues(reversal.step.item, leftBy(reversal).values)};
        return {back};
    }

    QList<CommandLine> commands(const Step& step) const override { return {{"group create", {step.name}}}; }

private:
    /// The group replaces a deleted one, whose permissions must not go to another group of the same name.
    bool m_mustBeNew;
};

} // namespace

Step createGroupStep(const QString& name, const QString& formerId) {
    Step step = creationStep(Kind::Group, name);
    step.change = std::make_shared<CreateGroup>(Values{{field::name, step.name}}, !formerId.isEmpty());
    step.summary = Tr::tr("Create the group %1.").arg(inQuotes(step.name));
    step.placeholder = formerId.isEmpty() ? step.placeholder : formerId;
    return step;
}

Step deleteGroupStep(const ItemRef& group, const QString& name, bool trustsCachedRules) {
    return {group, name, std::make_shared<DeleteGroup>(name, trustsCachedRules),
            Tr::tr("Delete the group %1, with its permissions. An undo recreates it under a new LUID, with its "
                   "members, permissions, minimum site role and group set memberships.")
                .arg(inQuotes(name)),
            trustsCachedRules ? Tr::tr("An undo brings back only the permissions that are in the cache, and none of "
                                       "the projects' default permissions for virtual connections.")
                              : rereadsRulesWarning()};
}

bool isFromDirectory(const Record& group) {
    return !group[field::domain].isEmpty() && group[field::domain] != "local";
}

void addGroupSteps(StepTypes& types) {
    types.addChange<CreateGroup>();
    types.addChange<DeleteGroup>();
    addMembershipSteps(types);
}

} // namespace tw
