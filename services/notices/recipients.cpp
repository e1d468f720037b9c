#include "services/notices/recipients.h"

#include "services/cache/audience.h"
#include "services/core/text.h"
#include "services/sync/rulesync.h"

namespace tw {

namespace {

/// A view is owned by whoever owns its workbook.
QList<ItemRef> withTheirWorkbooks(Database& database, QList<ItemRef> items) {
    QSet<QString> workbooks;
    for (const ItemRef& item : std::as_const(items)) {
        workbooks << (item.kind() == Kind::View ? findRecord(database, item)[field::workbookId] : QString());
    }
    workbooks.remove(QString());
    for (const QString& id : std::as_const(workbooks)) {
        items.append({Kind::Workbook, id});
    }
    return items;
}

} // namespace

Task<Freshened> freshenRecipients(Site* site, QList<ItemRef> items, std::stop_token stop) {
    const QString nobodyTold = Tr::tr("No email was drafted or sent, because it might go to someone who has left.");
    const Freshness people{{Kind::User, Kind::Project}};
    Freshened fresh = co_await freshen(site, people, stop);
    fresh.require(nobodyTold);
    items = co_await site->ask(ownedItemsAmong, items);
    items.removeIf([](const ItemRef& item) { return item.isNull() || item.kind() == Kind::Project; });
    items = co_await site->ask(withTheirWorkbooks, items);
    fresh.add(co_await freshenItems(site, items, stop));
    fresh.require(nobodyTold);
    co_return fresh;
}

Task<Mailing> findRecipients(Site* site, QList<ItemRef> items, Recipients recipients, std::stop_token stop) {
    Freshened fresh = co_await freshenRecipients(site, items, stop);
    if (recipients == Recipients::OwnersAndAudience) {
        const Freshness audience{{Kind::Subscription, Kind::DataAlert, Kind::AlertRecipient}, {Kind::View}};
        fresh.add(co_await freshen(site, audience, stop));
        const QList<ItemRef> owned = co_await site->ask(ownedItemsAmong, items);
        QStringList ids;
        for (const ItemRef& item : owned) {
            if (!item.isNull() && (item.kind() == Kind::Workbook || item.kind() == Kind::View)) {
                ids << item.id;
            }
        }
        const Freshened access = co_await freshenAccessTo(site, ids, stop);
        access.require(Tr::tr("No email was drafted or sent, because it is not known who may view these items. Email "
                              "only the owners instead."));
        fresh.add(access);
    }
    const Mailing mailing = co_await site->ask(addressLetters, items, recipients);
    co_return mailing.withProblem(fresh.problem);
}

Task<Mailing> findUsersToTell(Site* site, QList<ItemRef> users, std::stop_token stop) {
    const Freshened fresh = co_await freshenRecipients(site, QList<ItemRef>(), stop);
    const Mailing mailing = co_await site->ask(addressToUsers, users);
    co_return mailing.withProblem(fresh.problem);
}

} // namespace tw
