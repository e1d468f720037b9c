#pragma once

#include "tests/support/scene.h"

namespace tw::test {

/// A scene with more in the project Team/Q4, all of it Leaver's.
///
/// The data source Ledger and the workbook Budget embed the login svc_books on db.example, and have extracts. Ledger is
/// labelled sensitive, and has a task. Forecast signs in there by OAuth. Leaver gets a subscription to Budget, and has
/// an alert. The group set Cleared holds Analysts.
class UpkeepScene : public Scene {
public:
    explicit UpkeepScene(Syncs syncs = Syncs::ItsOwnPart);

    /// For `connection update` on that host.
    static Inputs rotation(const QString& password);
    Record one(Kind kind, const QString& id) const { return findRecord(database(), {kind, id}); }
    Inputs only(const QString& parameter, Kind kind, const QString& id) const;
    /// As the demo site has them: those with this value.
    QList<Item> where(const QString& path, const QString& key, const QString& value);

    QString ledger, task, subscription, alert, cleared;
};

} // namespace tw::test
