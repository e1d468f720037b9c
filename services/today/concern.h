#pragma once

#include "services/cache/store.h"

#include <QJsonObject>

// What needs an administrator's attention, as the record file keeps it. One concern stands for one cause.

namespace tw {

enum class ConcernType {
    AdministratorAdded,
    OpenedWidely,
    ContentDeleted,
    OwnerUnlicensed,
    RefreshFailing,
    CertificationRemoved,
    Finding,
    FollowUp,
    Changes,
};
/// As `today` prints it and the record stores it.
QString typeName(ConcernType type);

/// What a plan has left to do. The record stores these numbers.
enum class Leftover { Credentials, Leaver, Refresh, StoppedPlan, Campaign, Deadline, Licences };

struct Concern {
    ConcernType type{};
    /// The name of the item's kind, or "audit", or "site".
    QString kind;
    QString id;
    QString name;
    /// What was seen, in a form that depends on the type. "changes" lists the numbers of its rows in the history.
    QJsonObject facts;
    QString firstSeenAt;
    QString key;
    /// A time, or `forGood`. Empty unless it has been dismissed.
    QString hiddenUntil;

    /// Null if it is not about an item.
    ItemRef item() const { return findKind(kind) == nullptr ? ItemRef() : ItemRef(findKind(kind), id); }
    QList<qint64> changes() const;
    void setChanges(const QList<qint64>& numbers);
    Leftover leftover() const { return Leftover(facts["leftover"].toInt()); }
};

inline const QString forGood = "never";

/// Those that are not dismissed for good, the oldest first. Counts of other changes are left out.
QList<Concern> openConcerns(Database& database);
/// Those of these types that are dismissed for good.
QList<Concern> dismissedConcerns(Database& database, const QList<ConcernType>& types);
/// Dismissed or not.
QList<Concern> concernsAbout(Database& database, ConcernType type, const QString& id);
std::optional<Concern> concernWithKey(Database& database, const QString& key);

/// Replaces any concern of the same type about the same item and "occasion", dismissed or not, and gives this one a new
/// key unless it has one.
void raiseConcern(Store& store, const Concern& concern);
/// For an operation that knows that its plan leaves something to do.
void leaveFollowUp(Store& store, Leftover leftover, const ItemRef& item, const QString& name, QJsonObject facts = {});
void removeConcern(Store& store, const QString& key);
/// Counts changes that no concern is about.
void countOtherChanges(Store& store, qint64 count);

/// Where a reader of the record's logs has got to. Null if it has not begun.
QVariant markOf(Database& database, const QString& name);
/// The mark of when every user's site role was last read.
inline const QString rolesMark = "roles read at";
void setMark(Store& store, const QString& name, const QVariant& value);

} // namespace tw
