#pragma once

#include "services/operations/publishing/intent.h"

// The harms that a publish would do. Whether viewers lose Connect is found by the preview of access.
namespace tw {

/// The item that a publish overwrites, as it is now. All is empty for a new one.
struct Overwritten {
    Record item;
    Inventory inventory;
    Document document;
    /// The names of the views that it will no longer have.
    QStringList lostViews;
};

struct Assessment {
    QList<Hazard> hazards;
    /// Those whose passwords it would embed, if it were given them.
    QList<Login> welcomeLogins;
    /// Embedded credentials that go, though that is no harm.
    QStringList droppedLogins;
    /// The texts of the hazards that taking it back would have.
    QStringList reverseHazards;
    /// See `Republication::sources`.
    QMap<QString, QString> sources;
};

Task<Assessment> assessPublish(StepRun run, PublishIntent intent, ComingFile coming, Overwritten overwritten);

/// Of the database connections in the file.
QList<Login> loginsIn(const Document& document);
/// Those that the intent's `givenLogin` stands for, if it is for this item.
QList<Login> loginsToEmbed(const PublishIntent& intent, const Document& coming, const Inventory& overwritten);

} // namespace tw
