#include "services/sync/rulesync.h"

#include "services/access/model.h"
#include "services/access/rulestore.h"
#include "services/core/text.h"
#include "services/sync/fetchers.h"
#include "services/tableau/permissions.h"

namespace tw {
namespace {

Task<ListedRows> readRuleRecords(Session* session, ItemRef item, std::stop_token stop) {
    const auto [rules, error] = co_await attempt(readRules(session, item, Priority::Background, stop));
    if (error) {
        // A connected app may lack the scope for virtual connections, which must not cost the rules of all else.
        const bool isOnlyThisKind = item.kind() == Kind::VirtualConnection && error->fault() == Fault::MissingScope;
        throw isOnlyThisKind ? Error(Fault::Refused, error->message()) : *error;
    }
    co_return ListedRows{recordsOf(rules), true};
}

/// Tableau does not mark an item as changed when its permissions change, so each sync spends up to this many requests
/// on reading again the permissions that matter most and are over an hour old. A project takes four.
constexpr int requestsForRulesThatMatter = 400;

/// First the items that an event of the activity log has named since they were read. Then projects, and what is
/// certified, labelled or among the most viewed, the oldest reading first.
QList<Due> rulesThatMatter(Database& database) {
    QList<Due> due;
    int requests = 0;
    const auto add = [&](const QString& id, const QString& stamp) {
        if (const ItemRef item = itemWithId(database, id); !item.isNull() && requests < requestsForRulesThatMatter) {
            requests += item.kind() == Kind::Project ? 4 : 1;
            due.append({item, stamp});
        }
    };
    const QDateTime now = QDateTime::currentDateTimeUtc();
    database.each(R"(
        SELECT DISTINCT f.parent_id, f.stamp FROM activity_events_rows e INDEXED BY changing_events, json_each(e.payload) j
        CROSS JOIN fetched f ON f.stream = 'permissions' AND f.parent_id = j.value AND f.fetched_at <= e.event_time
        WHERE e.name NOT GLOB '*access*' AND e.name NOT GLOB '*login*' AND e.event_time > ? AND e.name GLOB '*permission*' AND f.stamp NOT NULL)",
                  {isoTime(now.addDays(-2))}, add);
    database.each(R"(
        SELECT f.parent_id, f.stamp FROM (
            SELECT id FROM projects_rows UNION SELECT id FROM datasources_rows WHERE is_certified UNION SELECT item_id FROM labels_rows
            UNION SELECT id FROM (SELECT id FROM usage_rows WHERE coalesce(hits_30_days, hits_total) > 0 OR last_accessed_at > ?2
                                  ORDER BY coalesce(hits_30_days, hits_total) DESC, last_accessed_at DESC LIMIT 100)) m
        CROSS JOIN fetched f ON f.stream = 'permissions' AND f.parent_id = m.id
        WHERE f.fetched_at < ?1 AND f.stamp NOT NULL ORDER BY f.fetched_at LIMIT ?3)",
                  {isoTime(now.addSecs(-3600)), isoTime(now.addDays(-30)), requestsForRulesThatMatter}, add);
    return due;
}

/// The most important come first, once each.
QList<Due> ledBy(const QList<Due>& first, const QList<Due>& rest) {
    QHash<QString, qsizetype> places;
    QList<Due> all;
    for (const Due& each : first + rest) {
        if (places.contains(each.parent.id)) {
            // The later entry has the item's present stamp.
            all[places[each.parent.id]] = each;
        } else {
            places[each.parent.id] = all.size();
            all << each;
        }
    }
    return all;
}

Task<> readRulesInto(Site* site, ItemRef item, std::stop_token stop) {
    const Rules rules = co_await readRules(&site->session(), item, Priority::Interactive, stop);
    const auto stored = site->cache().write([item, rules](Store& store) { putRules(store, item, rules); });
    co_await stored;
}

Task<> readVirtualDefaultsInto(Site* site, ItemRef project, QHash<QString, Rules>* into, std::stop_token stop) {
    const Rules rules = co_await readVirtualDefaults(&site->session(), project, stop);
    into->insert(project.id, rules);
}

/// Those that hold rules among these items, what is inside them and what is above them.
QList<ItemRef> holdersAround(const AccessModel& model, const QStringList& ids) {
    QMap<QString, ItemRef> holders;
    const auto add = [&](const AccessModel::Item& item) {
        if (model.holdsOwnRules(item)) {
            holders[item.id] = {item.kind, item.id};
        }
    };
    QSet<QString> passed;
    for (const QString& id : ids) {
        for (const AccessModel::Item* at = model.find(id); at != nullptr && !passed.contains(at->id);
             at = model.find(at->parent)) {
            passed << at->id;
            add(*at);
        }
        for (const AccessModel::Item* item : model.within(id)) {
            add(*item);
        }
    }
    return holders.values();
}

QList<ItemRef> holdersBearingOn(Database& database, const QStringList& ids) {
    const AccessModel model = loadItems(database, ids);
    QList<ItemRef> holders = holdersAround(model, ids);
    // The projects inside a project do not bear on it.
    holders.removeIf([&](const ItemRef& holder) {
        return holder.kind() == Kind::Project && std::ranges::none_of(ids, [&](const QString& id) {
                   return model.find(id) != nullptr && model.isWithin(*model.find(id), {holder.id});
               });
    });
    return holders;
}

QList<ItemRef> holdersInProject(Database& database, const QString& projectId) {
    const AccessModel model = loadProjectModel(database, projectId);
    return holdersAround(model, projectId.isEmpty() ? model.tree().childrenOf({}) : QStringList{projectId});
}

QStringList groupsBearingOn(Database& database, const QStringList& ids) {
    AccessModel model = loadAccessModel(database, ids);
    QSet<QString> holders;
    for (const ItemRef& holder : holdersBearingOn(database, ids)) {
        holders << holder.id;
    }
    model.rules.removeIf(
        [&holders](const decltype(model.rules)::iterator& each) { return !holders.contains(each.key()); });
    return groupsNamedIn(model);
}

QList<ItemRef> holdersWithoutRules(Database& database, const QStringList& ids) {
    const AccessModel model = loadItems(database);
    const QSet<QString> tops(ids.begin(), ids.end());
    const QStringList fetched = database.texts("SELECT parent_id FROM fetched WHERE stream = 'permissions'");
    const QSet<QString> known(fetched.begin(), fetched.end());
    QList<ItemRef> holders;
    for (const AccessModel::Item& item : model.items) {
        if (!known.contains(item.id) && model.holdsOwnRules(item) && model.isWithin(item, tops)) {
            holders.append({item.kind, item.id});
        }
    }
    return holders;
}

} // namespace

Task<> readRulesOfAll(Site* site, QList<ItemRef> items, std::stop_token stop) {
    return forEachIndex(items.size(), site->connection().parallel,
                        [=](qsizetype index) { return readRulesInto(site, items[index], stop); });
}

Task<QMap<QString, QString>> readRulesWherePossible(Site* site, QList<ItemRef> items, std::stop_token stop) {
    return askAboutEach(
        site, Tr::tr("permissions"), std::move(items),
        [site, stop = std::move(stop)](const ItemRef& item) { return readRulesInto(site, item, stop); });
}

Task<QHash<QString, Rules>> readVirtualDefaultsOf(Site* site, QList<ItemRef> projects, std::stop_token stop) {
    QHash<QString, Rules> defaults;
    auto reading = forEachIndex(projects.size(), site->connection().parallel, [&](qsizetype index) {
        return readVirtualDefaultsInto(site, projects.at(index), &defaults, stop);
    });
    co_await reading;
    co_return defaults;
}

Task<Freshened> freshenHoldersAndGrantees(Site* site, std::stop_token stop) {
    const Freshness lists{contentKinds + Kinds{Kind::Project, Kind::User, Kind::Group, Kind::GroupSet}, {Kind::View}};
    co_return co_await freshen(site, lists, stop);
}

Task<FreshRules> freshenRulesIn(Site* site, QString projectId, std::stop_token stop) {
    FreshRules result;
    result.add(co_await freshenHoldersAndGrantees(site, stop));
    if (result.hasFailed) {
        co_return result;
    }
    const QList<ItemRef> holders = co_await site->ask(holdersInProject, projectId);
    const auto [refusals, error] = co_await attempt(readRulesWherePossible(site, holders, stop));
    if (error) {
        result.add(Freshened::failure(*error));
    } else if (!refusals.isEmpty()) {
        result.unread = refusals.keys();
        const AccessModel model = co_await site->ask(loadItems, QStringList(refusals.firstKey()));
        result.add({Tr::tr("The permissions of %1 could not be read. %2")
                        .arg(inQuotes(model.pathOf(refusals.firstKey())), refusals.first())});
    }
    co_return result;
}

Task<Freshened> freshenAccessTo(Site* site, QStringList itemIds, std::stop_token stop) {
    const Freshness lists{{Kind::Group, Kind::GroupSet}};
    Freshened result = co_await freshen(site, lists, stop);
    if (const std::optional<Error> error = co_await attempt(readRulesBearingOn(site, itemIds, stop))) {
        result.add(Freshened::failure(*error));
        co_return result;
    }
    const QStringList groups = co_await site->ask(groupsBearingOn, itemIds);
    result.add(co_await freshenMembers(site, groups, stop));
    co_return result;
}

QStringList groupsNamedIn(const AccessModel& model) {
    QSet<QString> ids;
    for (const std::shared_ptr<const Rules>& rules : model.rules) {
        for (const RuleKey& key : rules->keys()) {
            for (const QString& id : model.groupSets.value(key.granteeId, {.groups = {key.granteeId}}).groups) {
                if (model.groups.contains(id)) {
                    ids << id;
                }
            }
        }
    }
    return ids.values();
}

Task<FetchResult> fetchRules(FetchContext context) {
    QList<Due> pressing;
    if (!context.isForAPlan) {
        pressing = co_await context.site->ask(rulesThatMatter);
    }
    // While nothing has changed, the pressing items still hold their rules and no other item is due.
    bool isNothingElseDue = context.isSettled;
    if (!context.isSettled) {
        const auto forgotten = context.site->cache().write(forgetOverwrittenRules);
        co_await forgotten;
    }
    const SignIn signIn = co_await context.site->open(context.stop);
    const ItemCalls calls{
        [&, hasVirtualRules = signIn.server.apiVersion >= virtualRulesVersion](Database& database) {
            if (isNothingElseDue) {
                return ledBy(pressing, {});
            }
            const QStringList virtuals =
                database.texts("SELECT id FROM virtual_connections_rows WHERE ?", {hasVirtualRules});
            QSet<QString> holders(virtuals.begin(), virtuals.end());
            forEachSource(database, [&holders](const AccessModel::Item& item, const AccessModel::Source& source) {
                if (source.holder == item.id) {
                    holders << item.id;
                }
            });
            QList<Due> first = pressing;
            first.removeIf([&holders](const Due& each) { return !holders.contains(each.parent.id); });
            const QList<Due> due = dueItems(database, *context.stream, context.depth,
                                            [&holders](const QString& id) { return holders.contains(id); });
            isNothingElseDue = due.isEmpty();
            return ledBy(first, due);
        },
        [context](const ItemRef& item) { return readRuleRecords(&context.site->session(), item, context.stop); }};
    context.isSettled = false;
    FetchResult result = co_await fetchEach(context, calls);
    result.foundNothingDue = isNothingElseDue && result.state == StreamState::Complete;
    co_return result;
}

Task<> readRulesBearingOn(Site* site, QStringList itemIds, std::stop_token stop) {
    const QList<ItemRef> holders = co_await site->ask(holdersBearingOn, itemIds);
    co_await readRulesOfAll(site, holders, stop);
}

Task<> refreshRules(Site* site, ItemRef item, std::stop_token stop) {
    co_await site->refresh(item, stop);
    co_await readRulesBearingOn(site, QStringList(item.id), stop);
}

Task<> settleRules(Site* site, QStringList ids, std::stop_token stop) {
    if (ids.isEmpty()) {
        co_return;
    }
    const auto missing = site->cache().write([ids](Store& store) {
        if (store.database().value("SELECT 1 FROM fetched WHERE stream = 'permissions'").isNull()) {
            return QList<ItemRef>();
        }
        forgetOverwrittenRules(store);
        return holdersWithoutRules(store.database(), ids);
    });
    const QList<ItemRef> holders = co_await missing;
    co_await readRulesOfAll(site, holders, stop);
}

} // namespace tw
