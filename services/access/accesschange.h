#pragma once

#include <QStringList>

namespace tw {

/// The users, by id, who gain or lose a capability through a change.
struct AccessChange {
    /// A capability, as Tableau's pages label it, and the ids of the users who gain or lose it.
    struct Tally {
        QString capability;
        QStringList users;

        bool operator==(const Tally&) const = default;
    };

    /// The users who gain or lose View.
    QStringList gains;
    QStringList loses;
    /// The users who gain or lose any capability, View included.
    QStringList gainsAny;
    QStringList losesAny;
    QList<Tally> gained;
    QList<Tally> lost;
    /// Some permissions have not been read, so more users may be affected.
    bool unsure = false;

    bool operator==(const AccessChange&) const = default;
    /// Whether somebody gains the means to change permissions, to overwrite or delete, or to take the data away.
    bool grantsMuch() const;
    bool isEmpty() const { return gainsAny.isEmpty() && losesAny.isEmpty(); }
    /// "41 people gain access: View, Filter; Full Data (1 of them). Nobody loses access."
    QString describe() const;
    /// The sentences of `describe` about gains and about losses. Use each only if somebody gains, or loses.
    QString describeGains() const;
    QString describeLosses() const;
};

} // namespace tw
