#pragma once

#include "services/audit/audit.h"
#include "services/today/agenda.h"

// Which findings are new since their audit last ran. Those of its first complete run are standing, not new.

namespace tw {

/// How one audit's findings differ from those that the record knows.
struct FindingsUpdate {
    struct Added {
        QString id;
        QString name;
        /// Neither a concern nor one of our own plans explains it.
        bool isNews = false;
    };

    /// The audit's id and, unless they are the usual ones, a mark of its limits. What one policy finds is not news to
    /// another.
    QString set;
    bool isFirst = false;
    QList<Added> added;
    QStringList gone;
};

/// Runs the audits. `concerns` are those that are known since they last ran, at `since`.
QList<FindingsUpdate> compareFindings(Database& database, const Policy& policy, const QList<Concern>& concerns,
                                      const QString& since);
void saveFindings(Store& store, const QList<FindingsUpdate>& updates);

/// One row for each audit that the policy enables and that has news since that time.
QList<AgendaRow> newFindingRows(Database& database, const Policy& policy, const QString& since);
/// `until` is a time or `forGood`.
void dismissFindings(Store& store, const QString& rule, const QString& until);

struct UntoldFindings {
    AuditRule rule;
    QStringList names;
};
/// Returns the findings since that time that no notification has told of, and marks them as told. Unless `all`, it
/// takes only the news of high severity.
QList<UntoldFindings> takeUntoldFindings(Store& store, const Policy& policy, const QString& since, bool all);

} // namespace tw
