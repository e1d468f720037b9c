#include "services/today/opening.h"

#include "services/access/capabilities.h"
#include "services/access/evaluator.h"
#include "services/access/past.h"

#include <QJsonArray>

namespace tw {
namespace {

const QStringList openingCapabilities{"Read", "ViewUnderlyingData", "ExportXml", "SaveAs"};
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

class Reach {
public:
    explicit Reach(const AccessModel& model) : m_model(withWideAudiences(model)) {
        for (const QString& capability : openingCapabilities) {
            m_evaluators.try_emplace(capability, m_model, capability);
        }
    }
    Q_DISABLE_COPY_MOVE(Reach)
    ~Reach() = default;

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

    std::optional<Concern> about(const QString& id, const OpeningCause& cause) {
        const AccessModel::Item* item = m_now.find(id);
        if (item == nullptr) {
            return std::nullopt;
        }
        for (const Wide& audience : std::as_const(m_audiences)) {
            const QJsonObject gained = isConcerned(audience, cause) ? gainsOf(audience, *item) : QJsonObject();
            if (gained.isEmpty()) {
                continue;
            }
            Concern concern{ConcernType::OpenedWidely,
                            kindName(item->kind),
                            id,
                            item->name,
                            {{"audience_id", audience.id},
                             {"audience", m_now.nameOf(audience.id)},
                             {"people", audience.people},
                             {"is_everybody", audience.isEverybody},
                             {"gained", gained}},
                            cause.changes.first().seenAt};
            QList<qint64> numbers;
            std::ranges::transform(cause.changes, std::back_inserter(numbers), &SiteChange::number);
            concern.setChanges(numbers);
            // A locked project has overwritten the item's permissions, which moving it back does not restore.
            const AccessModel::Item* earlier = m_past.model.find(id);
            if (cause.isMoveOrLock && earlier != nullptr && m_past.model.holdsOwnRules(*earlier) &&
                m_past.model.rules.contains(id) && !m_now.holdsOwnRules(*item)) {
                concern.facts["overwritten"] = rulesToJson(*m_past.model.rules[id]);
            }
            return concern;
        }
        return std::nullopt;
    }

private:
    struct Wide {
        QString id;
        qsizetype people = 0;
        bool isEverybody = false;
    };

    /// A rule for one group says nothing about another, whose gain may be the work of one of our own plans.
    bool isConcerned(const Wide& audience, const OpeningCause& cause) const {
        return cause.isMoveOrLock || std::ranges::any_of(cause.grantees, [&](const QString& id) {
                   return id == audience.id || m_now.groups.value(id).isAllUsers ||
                          m_now.groupSets.value(id).groups.contains(audience.id);
               });
    }

    /// The capabilities that were gained, by item.
    QJsonObject gainsOf(const Wide& audience, const AccessModel::Item& top) {
        const qsizetype now = m_after.model().userIndex(audience.id);
        const qsizetype then = m_before.model().userIndex(audience.id);
        QJsonObject gained;
        for (const AccessModel::Item* item : top.kind == Kind::Project ? m_now.within(top.id) : QList{&top}) {
            QJsonArray capabilities;
            for (const QString& capability : openingCapabilities) {
                if (m_past.newcomers.contains(item->id) || (item->kind == Kind::View && item != &top) ||
                    !m_after.of(item->id, capability).allowed.contains(now)) {
                    continue;
                }
                if (const Audience before = m_before.of(item->id, capability);
                    !before.allowed.contains(then) && !before.unknown.contains(then)) {
                    capabilities << capability;
                }
            }
            if (!capabilities.isEmpty() && gained.size() < mostOpenedItemsKept) {
                gained[item->id] = capabilities;
            }
        }
        return gained;
    }

    const AccessModel& m_now;
    PastAccess m_past;
    Reach m_after;
    Reach m_before;
    QList<Wide> m_audiences;
};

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
        if (const std::optional<Concern> concern = finder.about(id, cause)) {
            found << *concern;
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

QSet<QString> closedOpenings(Database& database, const QList<Concern>& concerns) {
    QStringList ids;
    for (const Concern& concern : concerns) {
        ids << concern.facts["gained"].toObject().keys();
    }
    if (ids.isEmpty()) {
        return {};
    }
    Reach reach(loadAccessModel(database, ids));
    QSet<QString> closed;
    for (const Concern& concern : concerns) {
        const QJsonObject gained = concern.facts["gained"].toObject();
        const qsizetype audience = reach.model().userIndex(concern.facts["audience_id"].toString());
        const auto isOpen = [&](const QString& id) {
            return std::ranges::any_of(gained[id].toVariant().toStringList(), [&](const QString& capability) {
                const Audience now = reach.of(id, capability);
                return now.allowed.contains(audience) || now.unknown.contains(audience);
            });
        };
        if (concern.type == ConcernType::OpenedWidely &&
            (audience < 0 || std::ranges::none_of(gained.keys(), isOpen))) {
            closed << concern.key;
        }
    }
    return closed;
}

} // namespace tw
