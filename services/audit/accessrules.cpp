#include "services/access/capabilities.h"
#include "services/access/rulelists.h"
#include "services/access/verdict.h"
#include "services/audit/inspection.h"
#include "services/cache/query.h"
#include "services/core/text.h"

namespace tw {
namespace {

using SharedItems = std::span<const AccessModel::Item>;

QString rulesNotRead() {
    return Tr::tr("Its permissions, or its project's, have not been read.");
}

/// "adds Finance: View, Filter; lacks Sales: View".
QString describeDrift(const AccessModel& model, Kind kind, const Rules& change) {
    QMap<std::pair<QString, QString>, QStringList> parts;
    for (const auto& [key, mode] : change.asKeyValueRange()) {
        parts[{mode, key.granteeId}] << capabilityLabel(kind, key.capability);
    }
    QStringList sentences;
    for (const auto& [which, labels] : parts.asKeyValueRange()) {
        const QString wording =
            which.first.isEmpty() ? Tr::tr("Lacks the project's default permissions for %1: %2.")
                                  : (which.first == "Allow" ? Tr::tr("Also allows %1: %2.") : Tr::tr("Denies %1: %2."));
        sentences << wording.arg(model.nameOf(which.second), labels.join(", "));
    }
    return sentences.join(' ');
}

/// Many items share one list, so what is worked out from a list is kept.
template <typename Key>
class Memo {
public:
    template <typename Make>
    QString of(const Key& key, const Make& make) {
        if (!m_texts.contains(key)) {
            m_texts[key] = make();
        }
        return m_texts[key];
    }

private:
    QHash<Key, QString> m_texts;
};

bool readAlike(const Rules* first, const Rules* second) {
    const auto covers = [](const Rules& some, const Rules& other) {
        return std::ranges::all_of(
            some.keys(), [&](const RuleKey& key) { return key.capability != "Read" || some[key] == other[key]; });
    };
    return first != nullptr && second != nullptr &&
           (first == second || (covers(*first, *second) && covers(*second, *first)));
}

/// Nothing if a sync has removed it meanwhile.
std::optional<AuditedItem> audited(Inspection& site, const AccessModel::Item& item) {
    if (item.kind == Kind::View) {
        return auditedView(site.database(), item.id);
    }
    const AuditedItem* found = site.inventory(item.kind).find(item.id);
    return found != nullptr ? std::optional(*found) : std::nullopt;
}

/// None if it is known which group that is.
QSet<QString> groupsThatMayBeAllUsers(const AccessModel& model) {
    if (std::ranges::any_of(model.groups, &AccessModel::Group::isAllUsers)) {
        return {};
    }
    qsizetype most = 0;
    for (const AccessModel::Group& group : model.groups) {
        most = std::max(most, group.members.count());
    }
    QSet<QString> ids;
    for (const auto& [id, group] : model.groups.asKeyValueRange()) {
        if (!group.complete || group.members.count() == most) {
            ids << id;
        }
    }
    return ids;
}

bool allowsViewToAny(const Rules& rules, const QString& scope, const QSet<QString>& groupIds) {
    return std::ranges::any_of(groupIds, [&](const QString& id) {
        return rules.value({scope, kindName(Kind::Group), id, "Read"}) == "Allow";
    });
}

/// Tableau does not say when a user was added or licensed, but the history of syncs and the journal may.
QStringList usersAddedLately(Inspection& site) {
    return site.database().texts(R"(
        SELECT id FROM changes_rows WHERE kind = 'user' AND seen_at > ?1
            AND (change = 'added' OR field = 'site_role' AND "before" = 'Unlicensed')
        UNION SELECT id FROM journal_facts
        WHERE kind = 'user' AND status IN ('done', 'unknown') AND id NOT NULL AND updated_at > ?1
            AND (action = 'user_create' OR old_site_role = 'Unlicensed'))",
                                 {isoTime(QDateTime::currentDateTimeUtc().addDays(-site.limits().days))});
}

/// Judges each list that can be edited by `describe`, which returns the evidence or nothing. It is given all of a
/// holder's rules.
void inspectLists(Inspection& site,
                  const std::function<QString(const AccessModel&, const Rules&, Kind holder)>& describe) {
    site.alsoReads(contentKinds + Kinds{Kind::Project});
    site.onEachShare([&site, describe](const AccessModel& model, SharedItems items) {
        Memo<std::pair<const Rules*, int>> texts;
        for (const AccessModel::Item& item : items) {
            const AccessModel::Source source = model.sourceOf(item);
            if (source.personal || (source.holder != item.id && !source.holder.isEmpty())) {
                continue;
            }
            const Rules* rules = model.rules.value(source.holder).get();
            const QString evidence = rules == nullptr ? rulesNotRead() : texts.of({rules, int(item.kind)}, [&] {
                return describe(model, *rules, item.kind);
            });
            if (const auto record = evidence.isEmpty() ? std::nullopt : audited(site, item)) {
                rules == nullptr ? site.cannotTell(*record, evidence) : site.found(*record, evidence);
            }
        }
    });
}

} // namespace

Rules openRules(const AccessModel& model, Rules rules) {
    rules.removeIf([&model](const Rules::iterator& rule) {
        const QString& id = rule.key().granteeId;
        return rule.value() != "Allow" ||
               (!model.groups.value(id).isAllUsers && model.users.value(model.userIndex(id)).role != "Guest");
    });
    return rules;
}

void findUnlicensedOwners(Inspection& site) {
    const bool knowsUsers = site.canRelyOn({Kind::User});
    QSet<QString> known;
    QHash<QString, QString> unlicensed;
    site.database().each("SELECT id, iif(site_role = 'Unlicensed', name, NULL) FROM users_rows WHERE site_role = "
                         "'Unlicensed' OR NOT ?",
                         {knowsUsers}, [&](const QString& id, const QString& unlicensedName) {
                             known << id;
                             if (!unlicensedName.isEmpty()) {
                                 unlicensed[id] = unlicensedName;
                             }
                         });
    for (const AuditedItem* item : site.items({Kind::Project, Kind::Workbook, Kind::Datasource, Kind::Flow})) {
        // Tableau's own projects belong to a system account, which is no user of the site.
        if (unlicensed.contains(item->ownerId)) {
            site.found(*item, Tr::tr("Its owner, %1, is unlicensed.").arg(unlicensed[item->ownerId]));
        } else if (!knowsUsers && !known.contains(item->ownerId)) {
            site.cannotTell(*item, Tr::tr("Its owner is not in the cache."));
        }
    }
}

void findInactiveUsers(Inspection& site) {
    site.canRelyOn({Kind::User});
    const bool isFresh = statusOf(site.database(), stream(Kind::User)).state != StreamState::Failed;
    // Somebody has signed in, so a list with no such time at all was given without that field.
    const bool hasTimes = !site.database().value("SELECT 1 FROM users_rows WHERE last_login != ''").isNull();
    int newcomers = 0;
    site.database().each(
        "SELECT id, site_role, last_login, id IN (SELECT value FROM json_each(?2)) FROM users_rows "
        "WHERE coalesce(site_role, '') NOT IN ('Unlicensed', 'Guest') AND coalesce(last_login, '') < ?1",
        {site.cutoffBy(Kind::User), usersAddedLately(site)},
        [&](const QString& id, const QString& role, const QString& last, bool isNewcomer) {
            const AuditedItem user{Kind::User, id};
            if (isNewcomer) {
                ++newcomers;
            } else if (!hasTimes || !isFresh || role.isEmpty()) {
                site.cannotTell(user, Tr::tr("Their site role or last sign-in is not known."));
            } else {
                site.found(user, last.isEmpty()
                                     ? Tr::tr("%1, never signed in.").arg(roleLabel(role))
                                     : Tr::tr("%1, last signed in on %2.").arg(roleLabel(role), last.left(10)));
            }
        });
    if (newcomers > 0) {
        site.remark(Tr::tr(
            "Not counted: %Ln user(s) who was(were) added or given a licence too recently to be called inactive.",
            nullptr, newcomers));
    }
}

void findUnusedGroups(Inspection& site) {
    site.alsoReads({Kind::VirtualConnection});
    const bool knowsRules = site.canRelyOn({Kind::Permission, Kind::GroupSet}) &&
                            site.database()
                                .value("SELECT 1 FROM virtual_connections_rows WHERE id NOT IN (SELECT parent_id FROM "
                                       "fetched WHERE stream = 'permissions')")
                                .isNull();
    site.canRelyOn({Kind::Group, Kind::GroupUser});
    const AccessModel model = loadPeopleAndProjects(site.database());
    QStringList named =
        site.database().texts("SELECT DISTINCT grantee_id FROM permissions_rows WHERE grantee_kind = 'group'");
    for (const AccessModel::GroupSet& set : model.groupSets) {
        named << set.groups;
    }
    const QSet<QString> used(named.begin(), named.end());
    const QSet<QString> suspects = groupsThatMayBeAllUsers(model);
    for (const Record& group : selectRecords(site.database(), queryOf(Kind::Group))) {
        const AuditedItem subject{Kind::Group, group.id()};
        // These do their job without members or rules.
        if (model.groups.value(group.id()).isAllUsers || group.value(field::externalUserEnabled).toBool()) {
            continue;
        }
        if (suspects.contains(group.id())) {
            site.cannotTell(subject,
                            Tr::tr("It may be the All Users group, under a name that Tabwarden does not know."));
            continue;
        }
        const bool isUnused = !used.contains(group.id()) && group[field::minimumSiteRole].isEmpty();
        if (model.groups.value(group.id()).complete &&
            site.database().value("SELECT 1 FROM group_users_rows WHERE parent_id = ?", {group.id()}).isNull()) {
            site.found(subject, used.contains(group.id())
                                    ? Tr::tr("It has no members, although it is used in permissions or group sets.")
                                    : Tr::tr("It has no members."));
        } else if (isUnused && knowsRules) {
            site.found(subject, Tr::tr("It is not used in any permission rule or group set. User filters inside "
                                       "workbooks may still use it."));
        } else if (isUnused || !model.groups.value(group.id()).complete) {
            site.cannotTell(subject, Tr::tr("Its members, or some permissions, have not been read."));
        }
    }
}

void findPermissionDrift(Inspection& site) {
    site.alsoReads({Kind::Project});
    site.canRelyOn(contentKinds);
    site.onEachShare([&site](const AccessModel& model, SharedItems items) {
        Memo<std::pair<std::pair<const Rules*, const Rules*>, int>> drifts;
        for (const AccessModel::Item& item : items) {
            const AccessModel::Source source = model.sourceOf(item);
            const auto record = contentKinds.contains(item.kind) ? audited(site, item) : std::nullopt;
            if (!record || source.locked || source.personal) {
                continue;
            }
            const Rules* own = model.rules.value(source.holder).get();
            const Rules* project = model.rules.value(item.parent).get();
            if (own == nullptr || project == nullptr) {
                site.cannotTell(*record, rulesNotRead());
                continue;
            }
            const QString drift = drifts.of({{own, project}, int(item.kind)}, [&] {
                return describeDrift(model, item.kind,
                                     changeBetween(copyScope(*project, defaultScope(item.kind)), *own));
            });
            if (!drift.isEmpty()) {
                site.found(*record, drift);
            }
        }
    });
}

void findOpenContent(Inspection& site) {
    site.alsoReads(contentKinds + Kinds{Kind::Project});
    site.canRelyOn({Kind::User, Kind::Group});
    site.onEachShare([&site](const AccessModel& model, SharedItems items) {
        Memo<std::pair<const Rules*, QString>> openings;
        const QSet<QString> suspects = groupsThatMayBeAllUsers(model);
        for (const AccessModel::Item& item : items) {
            const AccessModel::Source source = model.sourceOf(item);
            const Rules* rules = model.rules.value(source.holder).get();
            if (source.personal || item.kind == Kind::Project ||
                (item.kind == Kind::View && source.holder != item.id)) {
                continue;
            }
            const QString who = rules == nullptr ? QString() : openings.of({rules, source.scope}, [&] {
                QStringList names;
                for (const RuleKey& key : openRules(model, copyScope(*rules, source.scope)).keys()) {
                    if (key.capability == "Read") {
                        names << model.nameOf(key.granteeId);
                    }
                }
                return names.join(Tr::tr(" and "));
            });
            const bool isSuspect = rules != nullptr && allowsViewToAny(*rules, source.scope, suspects);
            const auto record = rules == nullptr || !who.isEmpty() || isSuspect ? audited(site, item) : std::nullopt;
            if (!record) {
                continue;
            }
            if (rules == nullptr) {
                site.cannotTell(*record, rulesNotRead());
            } else if (who.isEmpty()) {
                site.cannotTell(
                    *record,
                    Tr::tr("View is allowed to a group that may be All Users. Sync the groups' members to find out."));
            } else {
                site.found(*record, Tr::tr("View is allowed to %1 on %2.").arg(who, sourcePhrase(model, item)));
            }
        }
    });
}

void findOpenViews(Inspection& site) {
    site.alsoReads({Kind::Workbook, Kind::Project});
    site.canRelyOn({Kind::User, Kind::Group, Kind::GroupUser, Kind::View});
    site.onEachShare([&site](const AccessModel& model, SharedItems items) {
        Evaluator evaluator(model, "Read");
        for (const AccessModel::Item& view : items) {
            if (view.kind != Kind::View || !model.holdsOwnRules(view) ||
                readAlike(model.rules.value(view.id).get(), model.rules.value(view.parent).get())) {
                continue;
            }
            const Audience own = evaluator.audienceOf(view);
            const Audience book = evaluator.audienceOf(*model.publishedAs(view));
            const qsizetype extra = (own.allowed - book.allowed - book.unknown).count();
            const bool mayLeak = ((own.allowed | own.unknown) - book.allowed).count() > 0;
            if (const auto record = mayLeak ? audited(site, view) : std::nullopt) {
                extra > 0 ? site.found(*record,
                                       Tr::tr("%Ln person(s) can view it, but not its workbook, which hides its tabs.",
                                              nullptr, int(extra)))
                          : site.cannotTell(*record, rulesNotRead());
            }
        }
    });
}

void findUserRules(Inspection& site) {
    inspectLists(site, [](const AccessModel& model, const Rules& rules, Kind) {
        QStringList names;
        for (const RuleKey& key : rules.keys()) {
            // Tableau makes a project's leaders by such rules.
            if (key.granteeKind == "user" && !key.capability.endsWith("ProjectLeader")) {
                names << model.nameOf(key.granteeId);
            }
        }
        names.removeDuplicates();
        return names.isEmpty()
                   ? QString()
                   : Tr::tr("It has permissions that are set for individual users: %1.").arg(someOf(names, 5));
    });
}

void findOpenData(Inspection& site) {
    site.canRelyOn({Kind::User, Kind::Group, Kind::GroupUser});
    inspectLists(site, [&site](const AccessModel& model, const Rules& rules, Kind holder) {
        QStringList sentences;
        for (const RuleKey& key : rules.keys("Allow")) {
            if (key.capability != "ViewUnderlyingData" && key.capability != "ExportXml") {
                continue;
            }
            const qsizetype people = peopleOf(model, key.granteeId).value_or(UserSet()).count();
            if (key.granteeKind != "user" &&
                (people >= site.limits().largeGroup || model.groups.value(key.granteeId).isAllUsers)) {
                const Kind kind = kindInScope(key.scope, holder);
                sentences << (key.scope == ownScope
                                  ? Tr::tr("%1 is allowed to %2 (members: %L3).")
                                  : Tr::tr("%1 is allowed to %2 (members: %L3), as a project default."))
                                 .arg(capabilityLabel(kind, key.capability), model.nameOf(key.granteeId))
                                 .arg(people);
            }
        }
        sentences.removeDuplicates();
        return sentences.join(' ');
    });
}

} // namespace tw
