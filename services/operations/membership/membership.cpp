#include "services/operations/membership/membership.h"

#include "services/core/text.h"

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
            co_return Reading::conflict(Tr::tr("The user has been removed from the site."));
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

class JoinGroupSet : public ItemChange {
public:
    explicit JoinGroupSet(QString groupId = {}) : m_groupId(std::move(groupId)) {}

    QString action() const override { return "group_set_join"; }
    QString heading() const override { return Tr::tr("Put back in a group set"); }
    void code(Codec& /*before*/, Codec& after) override { after("group_id", m_groupId); }
    void visitIds(const IdVisitor& visit) override { visit(m_groupId); }
    Effect effect() const override { return GroupSetEdit{{m_groupId}, true}; }

    Task<Reading> look(StepRun run) override {
        const Record set = co_await readItem(run);
        if (set.isNull()) {
            co_return Reading::conflict(deletedMeanwhile());
        }
        co_return set[field::groupIds].contains(m_groupId) ? Reading::done() : Reading::notDone();
    }

    Task<std::optional<Reading>> send(StepRun run) override {
        const Request request{.method = "PUT", .path = itemPath(run.step().item) + "/groups" + pathSegment(m_groupId)};
        co_await run.write(request);
        co_return std::nullopt;
    }

private:
    QString m_groupId;
};

} // namespace

Step memberStep(const ItemRef& user, const QString& userName, const MembershipEdit& edit, const QString& groupName) {
    return {user, userName, std::make_shared<Membership>(edit, groupName),
            (edit.isMember ? Tr::tr("Add to the group %1.") : Tr::tr("Remove from the group %1."))
                .arg(inQuotes(groupName))};
}

Step joinGroupSetStep(const ItemRef& set, const QString& setName, const QString& groupId, const QString& groupName) {
    return {set, setName, std::make_shared<JoinGroupSet>(groupId),
            Tr::tr("Put the group %1 back in this set.").arg(inQuotes(groupName))};
}

void addMembershipSteps(StepTypes& types) {
    types.addChange<Membership>({"member_add", "member_remove"});
    types.addChange<JoinGroupSet>();
}

} // namespace tw
