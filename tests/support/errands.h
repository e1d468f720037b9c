#pragma once

#include "tests/support/furnishedscene.h"

namespace tw::test {

/// Some differences between two states of the site, and the words with which the preview must tell of them.
struct Announcement {
    /// A regular expression, for `SiteDifference::heading`.
    QString differences;
    QString words;
};

/// One use of an operation in the furnished scene.
struct Errand {
    /// Of an operation or, after "fix ", the audit rule whose fix it is.
    QString command;
    /// What tells it from the other errands of that command.
    QString variant;
    /// It may first change the scene.
    std::function<Inputs(FurnishedScene&)> prepare;
    /// What it changes besides what its steps declare as their effects.
    QList<Announcement> changes;
    /// What its undo does not bring back.
    QList<Announcement> losses;
    /// Its preview shows the server's state, not the cache's, so the person knows what was done before it.
    bool previewsTheServer = false;

    QString title() const { return (command + ' ' + variant).trimmed(); }
    Operation operation() const;
};

/// The one that errands give wherever a password is wanted.
inline const QString ourPassword = "our password";

const QList<Errand>& allErrands();
/// The operations that have no errand, each with the reason.
const QMap<QString, QString>& errandExemptions();

} // namespace tw::test
