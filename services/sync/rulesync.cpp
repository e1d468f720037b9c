#include "services/sync/rulesync.h"

#include "services/access/model.h"
#include "services/access/rulestore.h"
#include "services/sync/fetchers.h"
#include "services/tableau/permissions.h"

namespace tw {
namespace {

Task<WholeList> readRuleRecords(Session* session, ItemRef item, std::stop_token stop) {
    const auto [rules, error] = co_await attempt(readRules(session, item, Priority::Background, stop));
    if (error) {
        // A connected app may lack the scope for virtual connections, which must not cost the rules of all else.
        const bool isOnlyThisKind = item.kind() == Kind::VirtualConnection && error->fault() == Fault::MissingScope;
        throw isOnlyThisKind ? Error(Fault::Refused, error->message()) : *error;
    }
    co_return WholeList{recordsOf(rules), true};
}

Task<> readRulesInto(Site* site, ItemRef item, std::stop_token stop) {
    const Rules rules = co_await readRules(&site->session(), item, Priority::Interactive, stop);
    const auto stored = site->cache().write([item, rules](Store& store) { putRules(store, item, rules); });
    co_await stored;
}

QList<ItemRef> holdersAround(Database& database, const QString& id) {
    const AccessModel model = loadItems(database, QStringList{id});
    QList<ItemRef> holders;
    const auto add = [&](const AccessModel::Item& item) {
        if (model.holdsOwnRules(item)) {
            holders.append({item.kind, item.id});
        }
    };
    QSet<QString> passed;
    for (const AccessModel::Item* at = model.find(id); at != nullptr && !passed.contains(at->id);
         at = model.find(at->parent)) {
        passed << at->id;
        add(*at);
    }
    for (const AccessModel::Item* item : model.within(id)) {
        if (item->kind == Kind::View && item->id != id) {
            add(*item);
        }
    }
    return holders;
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

Task<FetchResult> fetchRules(FetchContext context) {
    if (!context.isSettled) {
        const auto forgotten = context.site->cache().write(forgetOverwrittenRules);
        co_await forgotten;
    }
    const SignIn signIn = co_await context.site->open(context.stop);
    const ItemCalls calls{
        [context, hasVirtualRules = signIn.server.apiVersion >= virtualRulesVersion](Database& database) {
            const QStringList virtuals =
                database.texts("SELECT id FROM virtual_connections_rows WHERE ?", {hasVirtualRules});
            QSet<QString> holders(virtuals.begin(), virtuals.end());
            forEachSource(database, [&holders](const AccessModel::Item& item, const AccessModel::Source& source) {
                if (source.holder == item.id) {
                    holders << item.id;
                }
            });
            return dueItems(database, *context.stream, context.depth,
                            [&holders](const QString& id) { return holders.contains(id); });
        },
        [context](const ItemRef& item) { return readRuleRecords(&context.site->session(), item, context.stop); }};
    co_return co_await fetchEach(context, calls);
}

Task<> refreshRules(Site* site, ItemRef item, std::stop_token stop) {
    co_await site->refresh(item, stop);
    const QList<ItemRef> holders = co_await site->ask(holdersAround, item.id);
    co_await readRulesOfAll(site, holders, stop);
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
