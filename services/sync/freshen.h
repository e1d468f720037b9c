#pragma once

// What to read from the server before choosing the targets of a plan, a mail, an export or a review. The functions
// below read it, and report to `Site::progress`.

#include "services/site/site.h"

namespace tw {

struct Freshness {
    /// These streams are synced as in a normal sync, which reads lists whole.
    Kinds whole;
    /// For these streams, only what Tableau marks as new or changed is read.
    Kinds changed;

    /// For these streams, every item's child list is read, as in a full sync.
    Kinds everything;
    /// With lineage, all tables and columns are read too, however lately they last were.
    bool withCatalog = false;

    Kinds all() const { return whole + changed + everything; }
};

struct Freshened {
    /// Tells the user what could not be read. Empty if everything was read.
    QString problem;
    /// True if something could not be read at all, rather than Tableau giving only part of a list.
    bool hasFailed = false;

    /// The result for an error that kept the server from being asked. Rethrows any other error, such as a cancellation
    /// or a full disk.
    static Freshened failure(const Error& error);
    void add(const Freshened& other);
    /// Throws Fault::NotCurrent if `hasFailed`. `consequence` tells the user what was not done as a result.
    void require(const QString& consequence) const;
};

Task<Freshened> freshen(Site* site, Freshness wanted, std::stop_token stop);
/// Reads the items from the server: one by one if they are few, and otherwise through their lists.
Task<Freshened> freshenItems(Site* site, QList<ItemRef> items, std::stop_token stop);
Task<Freshened> freshenMembers(Site* site, QStringList groupIds, std::stop_token stop);
/// Reads the connections of each item, whether or not Tableau marks the item as modified.
Task<Freshened> freshenConnections(Site* site, QList<ItemRef> items, std::stop_token stop);

/// Calls `ask` for the items in parallel. A refusal does not stop the other calls; the reasons are returned by item id.
Task<QMap<QString, QString>> askAboutEach(Site* site, QString what, QList<ItemRef> items,
                                          std::function<Task<>(const ItemRef&)> ask);

} // namespace tw
