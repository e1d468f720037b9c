#pragma once

#include "services/operations/publishing/intent.h"

// The risks of a publish. Whether viewers lose the Connect capability is found by the access preview instead.
namespace tw {

/// The item that a publish overwrites, as it is now. Every member is empty when a new item is published.
struct Overwritten {
    Record item;
    Inventory inventory;
    Document document;
    /// The names of the views that it will no longer have.
    QStringList lostViews;
};

struct Assessment {
    QList<Hazard> hazards;
    /// The database accounts whose passwords the publish would embed, if it were given them.
    QList<Login> welcomeLogins;
    /// Embedded credentials that are dropped, but whose loss does not count as a risk.
    QStringList droppedLogins;
    /// The texts of the hazards that undoing this publish would have.
    QStringList reverseHazards;
    /// See `Republication::sources`.
    QMap<QString, QString> sources;
};

Task<Assessment> assessPublish(StepRun run, PublishIntent intent, ComingFile coming, Overwritten overwritten);

/// The hosts and accounts of the database connections in the file.
QList<Login> loginsIn(const Document& document);
/// The hosts and accounts that the intent's `givenLogin` applies to. Empty if it does not apply to this item.
QList<Login> loginsToEmbed(const PublishIntent& intent, const Document& coming, const Inventory& overwritten);

} // namespace tw
