#pragma once

// Whatever chooses the targets of a plan, a mail, an export or a review asks the server first, through these. They
// report to `Site::progress`.

#include "services/site/site.h"

namespace tw {

struct Freshness {
    /// Lists that are read whole, or streams that are synced as usual.
    Kinds whole;
    /// Of these, only what Tableau marks as new or changed is read. That will do for views and for connections.
    Kinds changed;

    /// Of these, every item's own list is read, as by a full sync.
    Kinds everything;

    Kinds all() const { return whole + changed + everything; }
};

struct Freshened {
    /// What could not be read, in sentences. Empty if all was.
    QString problem;
    /// Something could not be read at all, as against a list that Tableau gave in part.
    bool hasFailed = false;

    /// For an error that kept the server from being asked. Throws it if it is about something else, such as a
    /// cancellation or a full disk.
    static Freshened failure(const Error& error);
    void add(const Freshened& other);
    /// Throws Fault::NotCurrent if it has failed. `consequence` says what was therefore not done.
    void require(const QString& consequence) const;
};

Task<Freshened> freshen(Site* site, Freshness wanted, std::stop_token stop);
/// One by one if they are few, and otherwise by their lists.
Task<Freshened> freshenItems(Site* site, QList<ItemRef> items, std::stop_token stop);
Task<Freshened> freshenMembers(Site* site, QStringList groupIds, std::stop_token stop);

/// Makes the calls side by side. One that is refused does not stop the others: its reason is returned, by the item's
/// id.
Task<QMap<QString, QString>> askAboutEach(Site* site, QString what, QList<ItemRef> items,
                                          std::function<Task<>(const ItemRef&)> ask);

} // namespace tw
