#include "services/sync/freshen.h"

#include "services/cache/builtinitems.h"
#include "services/core/text.h"
#include "services/domain/login.h"
#include "services/lineage/scope.h"
#include "services/sync/fetchers.h"
#include "services/sync/sync.h"
#include "services/tableau/listing.h"

namespace tw {

namespace {

/// With more items of one kind than this, reading their list is quicker.
constexpr qsizetype mostFreshenedSingly = 50;

struct Asking {
    Site* site;
    QString what;
    qsizetype total;
    qsizetype done = 0;
    QMap<QString, QString> refusals;
};

Task<> askAboutOne(Asking* asking, QString id, Task<> call) {
    const std::optional<Error> error = co_await attempt(std::move(call));
    if (error && error->fault() != Fault::Refused && error->fault() != Fault::MissingScope) {
        throw Error(*error);
    }
    if (error) {
        asking->refusals[id] = error->message();
    }
    emit asking->site->progress().changed(
        Tr::tr("Reading %1 %L2 / %L3").arg(asking->what).arg(++asking->done).arg(asking->total));
}

Task<Freshened> problemOf(Task<QMap<QString, QString>> asking) {
    const auto [refusals, error] = co_await attempt(std::move(asking));
    if (error) {
        co_return Freshened::failure(*error);
    }
    co_return refusals.isEmpty() ? Freshened() : Freshened::failure({Fault::Refused, refusals.first()});
}

Task<> refreshInCache(Site* site, ItemRef item, std::stop_token stop) {
    co_await site->refresh(item, stop);
}

Task<> readMembersIntoCache(Site* site, ItemRef group, std::stop_token stop) {
    const ListRequest request{.stream = &stream(Kind::GroupUser), .parent = group, .stop = stop};
    const QList<Record> members = co_await readList(&site->session(), request);
    const auto stored = site->cache().write([id = group.id, members](Store& store) {
        store.putChildren(stream(Kind::GroupUser), id, QString::number(members.size()), members, true);
    });
    co_await stored;
}

QStringList namesOfItems(Database& database, const QList<ItemRef>& items) {
    QStringList names;
    for (const ItemRef& item : items) {
        const QString name =
            database.value("SELECT name FROM " + item.stream->table + " WHERE id = ?", {item.id}).toString();
        names << (name.isEmpty() ? item.id : inQuotes(name));
    }
    return names;
}

/// Adds the item's id to `read`, unless it fails.
Task<> readConnectionsIntoCache(Site* site, ItemRef item, QSet<QString>* read, std::stop_token stop) {
    const ListRequest request{.stream = &stream(connectionKindOf(item.kind())), .parent = item, .stop = stop};
    const auto [connections, error] = co_await attempt(readList(&site->session(), request));
    if (error && error->isGone()) {
        co_await site->refresh(item, stop);
        read->insert(item.id);
        co_return;
    }
    if (error) {
        throw Error(*error);
    }
    const auto stored = site->cache().write([list = request.stream, id = item.id, found = connections](Store& store) {
        // The stamp is the item's modification time, which has not been read, so it stays.
        const QVariant stamp =
            store.database().value("SELECT stamp FROM fetched WHERE stream = ? AND parent_id = ?", {list->name, id});
        store.putChildren(*list, id, stamp.toString(), found, true);
    });
    co_await stored;
    read->insert(item.id);
}

} // namespace

Task<Freshened> freshen(Site* site, Freshness wanted, std::stop_token stop) {
    if (wanted.all().isEmpty()) {
        co_return Freshened();
    }
    if (wanted.withCatalog) {
        const auto forgetting = site->cache().write(forgetCatalogReading);
        co_await forgetting;
    }
    const StreamStatus lineage = co_await site->ask(statusOf, std::cref(stream(Kind::LineageNode)));
    const SyncOptions options{
        .only = streams(wanted.all()),
        .quickly = streams(wanted.changed),
        .fully = streams(wanted.everything),
        .lineage = CompleteScan::of(lineage).scope,
        .waitForOthers = std::chrono::minutes(30),
        .isForAPlan = true,
        .onProgress = [site](const SyncProgress& progress) { emit site->progress().changed(progress.describe()); }};
    emit site->progress().changed(Tr::tr("Reading current data from Tableau, after any running sync has finished…"));
    const auto [statuses, error] = co_await attempt(syncSite(site, options, stop));
    if (error) {
        co_return Freshened::failure(*error);
    }
    QStringList names;
    Freshened result;
    for (const StreamStatus& status : statuses) {
        if (status.isIncomplete()) {
            names << status.stream->plural.toLower();
            result.problem = result.problem.isEmpty() ? status.detail : result.problem;
            result.hasFailed = result.hasFailed || status.state == StreamState::Failed;
        }
    }
    if (!names.isEmpty()) {
        result.problem = Tr::tr("Some data could not be fully read from Tableau just now: %1. %2")
                             .arg(names.join(", "), result.problem);
    }
    co_return result;
}

Task<Freshened> freshenItems(Site* site, QList<ItemRef> items, std::stop_token stop) {
    QMap<Kind, QList<ItemRef>> byKind;
    for (const ItemRef& item : std::as_const(items)) {
        byKind[item.kind()] << item;
    }
    Freshness lists;
    QList<ItemRef> few;
    for (const auto& [kind, some] : byKind.asKeyValueRange()) {
        if (stream(kind).readableById && some.size() <= mostFreshenedSingly) {
            few << some;
        } else {
            lists.whole << kind;
        }
    }
    Freshened result = co_await freshen(site, lists, stop);
    auto asking = askAboutEach(site, Tr::tr("items"), few,
                               [site, stop](const ItemRef& item) { return refreshInCache(site, item, stop); });
    result.add(co_await problemOf(std::move(asking)));
    co_return result;
}

Task<Freshened> freshenMembers(Site* site, QStringList groupIds, std::stop_token stop) {
    const QString everybody = co_await site->ask(allUsersId);
    groupIds.removeDuplicates();
    groupIds.removeAll(everybody);
    QList<ItemRef> groups;
    for (const QString& id : std::as_const(groupIds)) {
        groups.append({Kind::Group, id});
    }
    auto asking = askAboutEach(site, Tr::tr("the members of groups"), groups,
                               [site, stop](const ItemRef& group) { return readMembersIntoCache(site, group, stop); });
    co_return co_await problemOf(std::move(asking));
}

Task<Freshened> freshenConnections(Site* site, QList<ItemRef> items, std::stop_token stop) {
    QSet<QString> read;
    auto asking = askAboutEach(site, Tr::tr("connections"), items, [site, stop, &read](const ItemRef& item) {
        return readConnectionsIntoCache(site, item, &read, stop);
    });
    Freshened result = co_await problemOf(std::move(asking));
    items.removeIf([&read](const ItemRef& item) { return read.contains(item.id); });
    if (!items.isEmpty()) {
        const QStringList names = co_await site->ask(namesOfItems, items);
        result.problem =
            joinSentences({Tr::tr("The connections of %Ln item(s) could not be read: %1.", nullptr, int(items.size()))
                               .arg(someOf(names, 5)),
                           result.problem});
    }
    co_return result;
}

Task<QMap<QString, QString>> askAboutEach(Site* site, QString what, QList<ItemRef> items,
                                          std::function<Task<>(const ItemRef&)> ask) {
    Asking asking{site, what, items.size()};
    // More than the queue takes, so that it stays full while the answers are stored.
    auto all = forEachIndex(items.size(), 3 * site->connection().parallel, [&](qsizetype index) {
        return askAboutOne(&asking, items.at(index).id, ask(items.at(index)));
    });
    co_await all;
    co_return std::as_const(asking.refusals);
}

Freshened Freshened::failure(const Error& error) {
    static const QList<Fault> others{Fault::Cancelled, Fault::BadInput, Fault::Storage, Fault::Damaged,
                                     Fault::Internal};
    if (others.contains(error.fault())) {
        throw Error(error);
    }
    return {Tr::tr("Tableau could not be asked for current data. %1").arg(error.message()), true};
}

void Freshened::add(const Freshened& other) {
    problem = problem.contains(other.problem) ? problem : joinSentences({problem, other.problem});
    hasFailed = hasFailed || other.hasFailed;
}

void Freshened::require(const QString& consequence) const {
    if (hasFailed) {
        throw Error(Fault::NotCurrent, joinSentences({problem, consequence}));
    }
}

} // namespace tw
