#include "services/operations/people/groupsteps.h"

#include "services/access/model.h"
#include "services/core/text.h"
#include "services/operations/people/createnamed.h"
#include "services/operations/people/peoplepremises.h"

namespace tw {
namespace {

class Membership : public Change {
public:
    explicit Membership(const QString& action) : m_edit{.isMember = action == "member_add"} {}
    Membership(MembershipEdit edit, QString groupName) : m_edit(std::move(edit)), m_groupName(std::move(groupName)) {}

    QString action() const override { return m_edit.isMember ? "member_add" : "member_remove"; }

    void code(Codec& /*before*/, Codec& after) override {
        after("group_id", m_edit.groupId);
        after("group_name", m_groupName);
    }

    void visitIds(const IdVisitor& visit) override { visit(m_edit.groupId); }
    Effect effect() const override { return m_edit; }

    Task<Reading> look(StepRun run) override {
        const auto [groups, error] = co_await attempt(run.readAll(Kind::Group, run.step().item));
        if (error && !error->isGone()) {
            throw Error(*error);
        }
        m_isMemberNow = idsOf(groups).contains(m_edit.groupId);
        if (error) {
            co_return Reading::conflict(Tr::tr("They have been removed from the site."));
        }
        co_return m_isMemberNow == m_edit.isMember ? Reading::done() : Reading::notDone();
    }

    Task<std::optional<Reading>> send(StepRun run) override {
        const ItemRef member = memberRef(run.step());
        Request request{.method = "DELETE", .path = itemPath(member)};
        if (m_edit.isMember) {
            request = {.method = "POST",
                       .path = itemPath(member.parent()) + member.stream->path,
                       .body = writeXml({{.name = "user", .attributes = {{"id", member.id}}}})};
        }
        co_await run.write(request);
        co_return std::nullopt;
    }

    void keep(Store& store, const Step& step, bool /*written*/) const override {
        if (!m_isMemberNow) {
            return;
        }
        const ItemRef member = memberRef(step);
        if (*m_isMemberNow) {
            store.putChildren(*member.stream, m_edit.groupId, {}, {Record(member, step.name)}, false);
        } else {
            store.removeChild(member);
        }
        store.database().run(R"(
            UPDATE groups_rows SET user_count = (SELECT count(*) FROM group_users_rows WHERE parent_id = ?1)
            WHERE id = ?1 AND id IN (SELECT parent_id FROM fetched WHERE stream = 'group_users'))",
                             {m_edit.groupId});
        store.touch(streamName(Kind::Group));
    }

    QList<Step> reverse(const Reversal& reversal) const override {
        return {memberStep(reversal.step.item, reversal.step.name, {m_edit.groupId, !m_edit.isMember}, m_groupName)};
    }

    QList<CommandLine> commands(const Step& step) const override {
        // A group that the plan makes has no id yet.
        return {{.command = m_edit.isMember ? "member add" : "member remove",
                 .arguments = {step.needs.isEmpty() ? m_edit.groupId : m_groupName, step.item.id},
                 .takesManyIds = true}};
    }

private:
    ItemRef memberRef(const Step& step) const {
        return ItemRef(Kind::Group, m_edit.groupId).child(Kind::GroupUser, step.item.id);
    }

    MembershipEdit m_edit;
    QString m_groupName;
    std::optional<bool> m_isMemberNow;
};

class DeleteGroup : public Deletion {
public:
    explicit DeleteGroup(QString name = {}) : m_name(std::move(name)) {}

    QString action() const override { return "group_delete"; }

    void code(Codec& before, Codec& /*after*/) override {
        before("name", m_name);
        before("members", m_members);
        before("grants", m_grants);
    }

    bool runsAlone(const Step& /*step*/) const override { return true; }

    Task<Reading> look(StepRun run) override {
        const Reading reading = co_await Deletion::look(run);
        co_return !seen().isNull() && seen().name() != m_name ? Reading::conflict(changedMeanwhile(field::name, seen()))
                                                              : reading;
    }

    Task<> save(StepRun run) override {
        const ListRequest request{.stream = &stream(Kind::GroupUser), .parent = run.step().item, .stop = run.stop()};
        const WholeList members = co_await readWholeList(run.session(), request);
        m_members.clear();
        for (const Record& user : members.records) {
            m_members[user.id()] = user.name();
        }
        const auto reading =
            run.site().cache().read([id = run.step().item.id](Database& database) { return grantsOf(database, id); });
        m_grants = co_await reading;
    }

    void keep(Store& store, const Step& step, bool written) const override {
        Deletion::keep(store, step, written);
        const Query sets = queryOf(Kind::GroupSet, {{{field::groupIds}, Filter::Test::Equals, step.item.id}});
        for (Record set : written ? selectRecords(store.database(), sets) : QList<Record>()) {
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
        for (const auto& [user, name] : m_members.asKeyValueRange()) {
            steps << memberStep({Kind::User, user}, name, {step.item.id, true}, step.name);
        }
        for (const SavedRules& grant : m_grants) {
            steps.emplace_back(setRulesStep(reversal.database, grant.item, grant.name, {}, grant.rules)).summary =
                Tr::tr("Put back the rules of the group %1.").arg(inQuotes(step.name));
        }
        return steps;
    }

    QList<CommandLine> commands(const Step& step) const override {
        return {{.command = "group delete", .arguments = {step.item.id}, .takesManyIds = true}};
    }

private:
    QString m_name;
    /// Their names, by id.
    QMap<QString, QString> m_members;
    QList<SavedRules> m_grants;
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
                co_return Reading::conflict(Tr::tr("It was not deleted after all, and is left as it is."));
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
            co_return Reading::conflict(Tr::tr("Someone has made another group named %1, which is not given this one's "
                                               "members or rules. Rename it first.")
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
        back.premises = {noMembersBut({}), noRulesBut({})};
        back.warning = rereadsRulesWarning();
        return {back};
    }

    QList<CommandLine> commands(const Step& step) const override { return {{"group create", {step.name}}}; }

private:
    /// It stands in for a deleted group, whose rights must not go to a namesake.
    bool m_mustBeNew;
};

} // namespace

Step memberStep(const ItemRef& user, const QString& userName, const MembershipEdit& edit, const QString& groupName) {
    return {user, userName, std::make_shared<Membership>(edit, groupName),
            (edit.isMember ? Tr::tr("Add to the group %1.") : Tr::tr("Remove from the group %1."))
                .arg(inQuotes(groupName))};
}

Step createGroupStep(const QString& name, const QString& formerId) {
    Step step = creationStep(Kind::Group, name);
    step.change = std::make_shared<CreateGroup>(Values{{field::name, step.name}}, !formerId.isEmpty());
    step.summary = Tr::tr("Create the group %1.").arg(inQuotes(step.name));
    step.placeholder = formerId.isEmpty() ? step.placeholder : formerId;
    return step;
}

Step deleteGroupStep(const ItemRef& group, const QString& name) {
    return {group, name, std::make_shared<DeleteGroup>(name),
            Tr::tr("Delete the group %1, with its rules.").arg(inQuotes(name)),
            Tr::tr("An undo makes a new local group with its members and the rules in the cache, but not its place in "
                   "group sets or its minimum site role.")};
}

QList<SavedRules> grantsOf(Database& database, const QString& granteeId) {
    const QStringList holders =
        database.texts("SELECT DISTINCT parent_id FROM permissions_rows WHERE grantee_id = ?", {granteeId});
    const AccessModel model = holders.isEmpty() ? AccessModel() : loadAccessModel(database, holders);
    QList<SavedRules> grants;
    for (const AccessModel::Item& item : model.items) {
        Rules rules = model.holdsOwnRules(item) ? model.rulesOver(item).value_or(Rules()) : Rules();
        rules.removeIf([&granteeId](const Rules::iterator& rule) { return rule.key().granteeId != granteeId; });
        if (!rules.isEmpty()) {
            grants.append({{item.kind, item.id}, item.name, rules});
        }
    }
    return grants;
}

void addGroupSteps(StepTypes& types) {
    types.addChange<CreateGroup>();
    types.addChange<DeleteGroup>();
    types.addChange<Membership>({"member_add", "member_remove"});
}

} // namespace tw
