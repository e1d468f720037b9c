#pragma once

#include <QStringList>

namespace tw {

/// Who can do something afterwards that they could not before, and the reverse; by user id.
struct AccessChange {
    /// A capability, as Tableau's pages label it, and how many people gain or lose it.
    struct Tally {
        QString capability;
        qsizetype people = 0;

        bool operator==(const Tally&) const = default;
    };

    /// Of View.
    QStringList gains;
    QStringList loses;
    /// Of any capability, View included.
    QStringList gainsAny;
    QStringList losesAny;
    QList<Tally> gained;
    QList<Tally> lost;
    /// Some rules are missing, so there may be more.
    bool unsure = false;

    bool operator==(const AccessChange&) const = default;
    bool isEmpty() const { return gainsAny.isEmpty() && losesAny.isEmpty(); }
    /// "41 people gain access: View, Filter; 1 of them Full Data. Nobody loses any."
    QString describe() const;
    /// Its first two sentences, if anybody gains or loses.
    QString describeGains() const;
    QString describeLosses() const;
};

} // namespace tw
