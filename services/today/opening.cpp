#include "services/today/opening.h"

#include "services/access/capabilities.h"
#include "services/access/evaluator.h"
#include "services/access/past.h"

#include <QJsonArray>

namespace tw {
namespace {

const QStringList openingCapabilities{"Read", "Connect", "ViewUnderlyingData", "ExportXml", "SaveAs"};
/// A concern remembers this many of the items that were opened, and is mended once none of them is open.
constexpr qsizetype mostOpenedItemsKept = 50;

/// A model whose users are one stand-in for each group, under the group's id, and the Guest user.
AccessModel withWideAudiences(const AccessModel& model) {
    AccessModel wide = model.withGroupsAsUsers();
    const auto guest = std::ranges::find(model.users, "Guest", &AccessModel::User::role);
    if (guest != model.users.end()) {
        wide.addUser(*guest);
        for (auto group = wide.groups.begin(); group != wide.groups.end(); ++group) {
            UserSet members(wide.users.size(), group->isAllUsers);
            members.set(wide.userIndex(group.key()));
            group->members = members;
        }
    }
    return wide;
}

class WideReach {
public:
    explicit WideReach(const AccessModel& model) : m_model(withWideAudiences(model)) {
        for (const QString& capability : openingCapabilities) {
            m_evaluators.try_emplace(capability, m_model, capability);
        }
    }
    Q_DISABLE_COPY_MOVE(WideReach)
    ~WideReach() = default;

    const AccessModel& model() const { return m_model; }

    /// Nobody can download what they cannot view.
    Audience of(const QString& itemId, const QString& capability) {
        const AccessModel::Item* item = m_model.find(itemId);
        if (item == nullptr || findCapability(item->kind, capability) == nullptr) {
            return {UserSet(m_model.users.size()), UserSet(m_model.users.size())};
        }
        Audience audience = m_evaluators.at(capability).audienceOf(*item);
        audience.allowed &= m_evaluators.at("Read").audienceOf(*item).allowed;
        return audience;
    }

private:
    AccessModel m_model;
    std::map<QString, Evaluator> m_evaluators;
};

struct OpeningCause {
    QList<SiteChange> changes;
    bool isMoveOrLock = false;
    QSet<QString> grantees;
};

QMap<QString, OpeningCause> causesAmong(const QList<SiteChange>& changes) {
    static const QStringList placing{field::projectId, field::parentProjectId, field::contentPermissions,
                                     field::showTabs};
    QMap<QString, OpeningCause> causes;
    for (const SiteChange& change : changes) {
        if (change.item.kind() == Kind::Permission) {
            causes[change.item.parentId].changes << change;
            causes[change.item.parentId].grantees << RuleKey::of(change.item.id, {}).granteeId;
        } else if (placing.contains(change.field) && change.item.kind() != Kind::View &&
                   securedKinds().contains(change.item.kind())) {
            causes[change.item.id].changes << change;
            causes[change.item.id].isMoveOrLock = true;
        }
    }
    return causes;
}

class OpeningFinder {
public:
    OpeningFinder(Database& database, const AccessModel& now, qint64 accessMark, int leastMembers)
        : m_now(now), m_past(accessAt(database, now, accessMark)), m_after(now), m_before(m_past.model) {
        for (const AccessModel::User& audience : m_after.model().users) {
            const AccessModel::Group group = now.groups.value(audience.id);
            const bool isEverybody = group.isAllUsers || audience.role == "Guest";
            const qsizetype people = isEverybody ? now.users.size() : group.members.count();
            if ((isEverybody || people >= leastMembers) && m_before.model().userIndex(audience.id) >= 0) {
                m_audiences.append({audience.id, people, isEverybody});
            }
        }
        // All Users comes first, because every other stand-in gains whatever it gains.
        std::ranges::stable_sort(m_audiences, std::greater(), [&now](const Wide& each) {
            return std::tuple(now.groups.value(each.id).isAllUsers, each.isEverybody, each.people);
        });
    }

    /// The widest audience that gained, and any other that a changed rule names.
    QList<Concern> about(const QString& id, const OpeningCause& cause) {
        const AccessModel::Item* item = m_now.find(id);
        if (item == nullptr) {
            return {};
        }
        QList<Concern> concerns;
        for (const Wide& audience : std::as_const(m_audiences)) {
            const bool isAsked =
                concerns.isEmpty() ? isConcerned(audience, cause) : cause.grantees.contains(audience.id);
            const auto [gained, count] =
                isAsked ? gainsOf(audience, *item, cause.isMoveOrLock) : std::pair<QJsonObject, int>();
            if (gained.isEmpty()) {
                continue;
            }
            Concern concern{ConcernType::OpenedWidely,
                            kindName(item->kind),
                            id,
                            item->name,
                            {{"occasion", audience.id},
                             {"audience", m_now.nameOf(audience.id)},
                             {"people", audience.people},
                             {"is_everybody", audience.isEverybody},
                             {"gained", gained},
                             {"count", count}},
                            cause.changes.first().seenAt};
            // Putting it back must not revert what was changed for other people at the same time.
            QList<qint64> numbers;
            for (const SiteChange& change : cause.changes) {
                if (change.item.kind() != Kind::Permission ||
                    appliesTo(audience, RuleKey::of(change.item.id, {}).granteeId)) {
                    numbers << change.number;
                }
            }
            concern.setChanges(numbers);
            // A locked project has overwritten the item's permissions, which moving it back does not restore.
            const AccessModel::Item* earlier = m_past.model.find(id);
            if (cause.isMoveOrLock && earlier != nullptr && m_past.model.holdsOwnRules(*earlier) &&
                m_past.model.rules.contains(id) && !m_now.holdsOwnRules(*item)) {
                concern.facts["overwritten"] = rulesToJson(*m_past.model.rules[id]);
            }
            concerns << concern;
        }
        return concerns;
    }

private:
    struct Wide {
        QString id;
        qsizetype people = 0;
        bool isEverybody = false;
    };

    bool appliesTo(const Wide& audience, const QString& granteeId) const {
        return granteeId == audience.id || m_now.groups.value(granteeId).isAllUsers ||
               m_now.groupSets.value(granteeId).groups.contains(audience.id);
    }

    /// A rule for one group says nothing about another, whose gain may be the work of one of our own plans.
    bool isConcerned(const Wide& audience, const OpeningCause& cause) const {
        return cause.isMoveOrLock ||
               std::ranges::any_of(cause.grantees, [&](const QString& id) { return appliesTo(audience, id); });
    }

    /// The capabilities that were gained, by item, and the number of such items. After a move into a project whose
    /// permissions have not been read, a capability that may have been gained counts too.
    std::pair<QJsonObject, int> gainsOf(const Wide& audience, const AccessModel::Item& top, bool isMoveOrLock) {
        const qsizetype now = m_after.model().userIndex(audience.id);
        const qsizetype then = m_before.model().userIndex(audience.id);
        QJsonObject gained;
        int count = 0;
        for (const AccessModel::Item* item : top.kind == Kind::Project ? m_now.within(top.id) : QList{&top}) {
            if (m_past.newcomers.contains(item->id) || (item->kind == Kind::View && item != &top)) {
                continue;
            }
            QJsonArray capabilities;
            for (const QString& capability : openingCapabilities) {
                if (const Audience after = m_after.of(item->id, capability);
                    !after.allowed.contains(now) &&
                    !(isMoveOrLock && capability == u"Read" && after.unknown.contains(now))) {
                    continue;
                }
                if (const Audience before = m_before.of(item->id, capability);
                    !before.allowed.contains(then) && !before.unknown.contains(then)) {
                    capabilities << capability;
                }
            }
            if (!capabilities.isEmpty() && ++count <= mostOpenedItemsKept) {
                gained[item->id] = capabilities;
            }
        }
        return {gained, count};
    }

    const AccessModel& m_now;
    PastAccess m_past;
    WideReach m_after;
    WideReach m_before;
    QList<Wide> m_audiences;
};

/// What the same audience gained on the item before stays part of the concern, until that is closed too.
Concern withEarlierGains(Database& database, Concern concern) {
    for (const Concern& earlier : concernsAbout(database, concern.type, concern.id)) {
        if (earlier.facts["occasion"] != concern.facts["occasion"] || earlier.hiddenUntil == forGood ||
            opennessOf(database, {earlier}).value(earlier.key) == Openness::Closed) {
            continue;
        }
        QJsonObject gained = concern.facts["gained"].toObject();
        const QJsonObject before = earlier.facts["gained"].toObject();
        for (const QString& id : before.keys()) {
            gained[id] = QJsonArray::fromStringList(gained.value(id).toVariant().toStringList() +
                                                    before[id].toVariant().toStringList());
        }
        concern.facts["gained"] = gained;
        if (earlier.facts.contains("overwritten")) {
            concern.facts["overwritten"] = earlier.facts["overwritten"];
        }
        concern.setChanges(earlier.changes() + concern.changes());
    }
    return concern;
}

} // namespace

QList<Concern> findOpenings(Database& database, const QList<SiteChange>& changes, qint64 accessMark, int leastMembers) {
    const QMap<QString, OpeningCause> causes = causesAmong(changes);
    if (causes.isEmpty()) {
        return {};
    }
    const QStringList ids = causes.keys();
    const bool hasProject =
        !database.value("SELECT 1 FROM projects_rows WHERE id IN (SELECT value FROM json_each(?))", {ids}).isNull();
    const AccessModel now = loadAccessModel(database, hasProject ? std::nullopt : std::optional(ids));
    OpeningFinder finder(database, now, accessMark, leastMembers);
    QList<Concern> found;
    for (const auto& [id, cause] : causes.asKeyValueRange()) {
        for (const Concern& concern : finder.about(id, cause)) {
            found << withEarlierGains(database, concern);
        }
    }
    // The views of a workbook that was opened are the same news.
    QSet<QString> opened;
    for (const Concern& each : std::as_const(found)) {
        opened << each.id;
    }
    found.removeIf([&](const Concern& each) {
        return each.item().kind() == Kind::View && opened.contains(now.find(each.id)->parent);
    });
    return found;
}

QHash<QString, Openness> opennessOf(Database& database, const QList<Concern>& concerns) {
    QStringList ids;
    for (const Concern& concern : concerns) {
        ids << concern.facts["gained"].toObject().keys();
    }
    if (ids.isEmpty()) {
        return {};
    }
    WideReach reach(loadAccessModel(database, ids));
    QHash<QString, Openness> openness;
    for (const Concern& concern : concerns) {
        const QJsonObject gained = concern.facts["gained"].toObject();
        const qsizetype audience = reach.model().userIndex(concern.facts["occasion"].toString());
        Openness& most = openness[concern.key];
        for (const QString& id : audience < 0 ? QStringList() : gained.keys()) {
            for (const QString& capability : gained[id].toVariant().toStringList()) {
                const Audience now = reach.of(id, capability);
                most = std::max(most, now.allowed.contains(audience)
                                          ? Openness::Open
                                          : (now.unknown.contains(audience) ? Openness::Unknown : Openness::Closed));
            }
        }
    }
    return openness;
}

} // namespace tw
