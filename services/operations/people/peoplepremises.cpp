#include "services/operations/people/peoplepremises.h"

#include "services/core/text.h"
#include "services/operations/common/premises.h"
#include "services/operations/inventory/grants.h"

namespace tw {
namespace {

class OwnsNothing : public Premise {
public:
    QString name() const override { return "owns_nothing"; }

    Task<QString> objection(StepRun run) const override {
        const QList<Record> owned = co_await readOwnedBy(&run.reads(), run.step().item.id);
        co_return owned.isEmpty()
            ? QString()
            : Tr::tr("The user now owns %1, which must be handed over first. Offboard them again.").arg(namesOf(owned));
    }
};

class NoNewSubscriptions : public Premise {
public:
    explicit NoNewSubscriptions(QStringList known = {}) : m_known(std::move(known)) {}

    QString name() const override { return "no_new_subscriptions"; }
    void code(Codec& codec) override { codec("known", m_known); }

    Task<QString> objection(StepRun run) const override {
        const std::shared_ptr<const Listing> all = co_await run.reads().list(Kind::Subscription);
        QList<Record> added = all->where(field::userId, run.step().item.id);
        added.removeIf([this](const Record& each) { return m_known.contains(each.id()); });
        co_return added.isEmpty()
            ? QString()
            : Tr::tr("The user has since been subscribed to %1, which would no longer be sent. Offboard them again.")
                  .arg(namesOf(added));
    }

private:
    QStringList m_known;
};

class NeverActive : public Premise {
public:
    explicit NeverActive(QStringList groupIds = {}) : m_groupIds(std::move(groupIds)) {}

    QString name() const override { return "never_active"; }
    void code(Codec& codec) override { codec("group_ids", m_groupIds); }

    Task<QString> objection(StepRun run) const override {
        const ItemRef user = run.step().item;
        // The reply about one user can leave out the last sign-in.
        const std::shared_ptr<const Listing> users = co_await run.reads().list(Kind::User);
        if (const QString signedIn = users->byId().value(user.id)[field::lastLogin]; !signedIn.isEmpty()) {
            co_return Tr::tr("The user has signed in since they were added, on %1.").arg(signedIn.left(10));
        }
        const QList<Record> groups = co_await run.readAll(Kind::Group, user);
        const auto others =
            std::ranges::count_if(groups, [this](const Record& each) { return !m_groupIds.contains(each.id()); });
        co_return others > 1 ? Tr::tr("The user has since been added to another group.") : QString();
    }

private:
    QStringList m_groupIds;
};

class NoNewMembers : public Premise {
public:
    explicit NoNewMembers(QStringList known = {}) : m_known(std::move(known)) {}

    QString name() const override { return "no_new_members"; }
    void code(Codec& codec) override { codec("known", m_known); }

    Task<QString> objection(StepRun run) const override {
        const QSet<QString> known(m_known.begin(), m_known.end());
        const QList<Record> members = co_await run.readAll(Kind::GroupUser, run.step().item);
        QStringList added;
        for (const Record& member : members) {
            if (!known.contains(member.id())) {
                added << member.name();
            }
        }
        if (added.isEmpty()) {
            co_return QString();
        }
        // So that the next preview is right.
        const auto stored = run.site().cache().write([id = run.step().item.id, members](Store& store) {
            store.putChildren(stream(Kind::GroupUser), id, QString::number(members.size()), members, true);
        });
        co_await stored;
        co_return joinSentences({Tr::tr("The group has gained members: %1.").arg(someOf(added, 5)), lookAgain()});
    }

private:
    QStringList m_known;
};

class NoNewRules : public Premise {
public:
    explicit NoNewRules(QStringList known = {}) : m_known(std::move(known)) {}

    QString name() const override { return "no_new_rules"; }
    void code(Codec& codec) override { codec("known", m_known); }

    Task<QString> objection(StepRun run) const override {
        co_await readAllRulesOnce(run);
        const QStringList now = co_await run.site().ask(mentionsOf, run.step().item.id, std::nullopt);
        if (QSet<QString>(m_known.begin(), m_known.end()).contains(QSet<QString>(now.begin(), now.end()))) {
            co_return QString();
        }
        if (run.step().reverses) {
            co_return Tr::tr(
                "A permission rule or a group set names it, and that entry would be deleted with it. If the plan that "
                "you are undoing made the entry, undo that step too. Otherwise someone has added it since.");
        }
        co_return joinSentences({Tr::tr("Someone has since named it in a permission rule or a group set, and that "
                                        "entry would be deleted with it."),
                                 lookAgain()});
    }

private:
    QStringList m_known;
};

} // namespace

Task<QList<Record>> readOwnedBy(SharedReads* reads, QString userId) {
    QList<Record> owned;
    for (const Kind kind : ownableKinds) {
        // A filter by owner can silently match nothing, so all are read.
        const std::shared_ptr<const Listing> listing = co_await reads->list(kind);
        owned << listing->where(field::ownerId, userId);
    }
    co_return owned;
}

std::shared_ptr<Premise> ownsNothing() {
    return std::make_shared<OwnsNothing>();
}

std::shared_ptr<Premise> noSubscriptionsBut(const QStringList& ids) {
    return std::make_shared<NoNewSubscriptions>(ids);
}

std::shared_ptr<Premise> neverActive(const QStringList& groupIds) {
    return std::make_shared<NeverActive>(groupIds);
}

std::shared_ptr<Premise> noMembersBut(const QStringList& userIds) {
    return std::make_shared<NoNewMembers>(userIds);
}

std::shared_ptr<Premise> noRulesBut(const QStringList& mentions) {
    return std::make_shared<NoNewRules>(mentions);
}

QList<Record> setsHolding(Database& database, const QString& groupId) {
    return selectRecords(database, queryOf(Kind::GroupSet, {{{field::groupIds}, Filter::Test::Equals, groupId}}));
}

QStringList mentionsOf(Database& database, const QString& id, const std::optional<QStringList>& onlyOn) {
    QStringList mentions =
        database.texts("SELECT fingerprint(NULL, parent_id, scope, allowed, denied) FROM permissions_rows "
                       "WHERE grantee_id = ? AND (NOT ? OR parent_id IN (SELECT value FROM json_each(?)))",
                       {id, onlyOn.has_value(), onlyOn.value_or(QStringList())});
    for (const Record& set : setsHolding(database, id)) {
        if (!onlyOn || onlyOn->contains(set.id())) {
            mentions << set.id();
        }
    }
    return mentions;
}

QString rereadsRulesWarning() {
    return Tr::tr("All the site's permissions are read again first, to see whether a new permission rule would be "
                  "lost. That takes as long as a full sync of permissions.");
}

void addPeoplePremises(StepTypes& types) {
    types.addPremise<OwnsNothing>();
    types.addPremise<NoNewSubscriptions>();
    types.addPremise<NeverActive>();
    types.addPremise<NoNewMembers>();
    types.addPremise<NoNewRules>();
}

} // namespace tw
