#pragma once

#include "services/cache/database.h"
#include "services/domain/effect.h"
#include "services/domain/record.h"

#include <QJsonObject>

// The history of what has changed on the site, as typed rows.

namespace tw {

struct SiteChange {
    enum class Type { Added, Changed, Removed };

    qint64 number = 0;
    ItemRef item;
    QString name;
    Type type = Type::Changed;
    /// The key of the column that changed.
    QString field;
    QString before;
    QString after;
    QString seenAt;
    /// The item that this one is a part of, such as a view's workbook. Empty if there is none.
    QString belongsTo;
    /// The plan of this cache that made the change. Empty if somebody else did.
    QString planId;
    QJsonObject facts;

    /// Whether it is of a site role, permission, membership, owner, project, lock, name, description, tag or
    /// certification. Only a person changes those, while other values also change as a side effect.
    bool isDeliberate() const;
    /// For a column that holds a list.
    QStringList listBefore() const;
    QStringList listAfter() const;
    /// For a permission: what the row says of the rules before the change, and after it.
    std::pair<Rules, Rules> rulesAround() const;
    /// For a deliberate change: whether a step with this effect accounts for all of it.
    bool isEffectOf(const Effect& effect) const;
};

/// Splits the history's text for a permission rule, such as "Allow Read, Filter. Deny Write.", into each mode and its
/// capabilities.
QList<std::pair<QString, QStringList>> partsOfRuleSummary(const QString& summary);

/// In the order in which they were seen.
QList<SiteChange> changesAfter(Database& database, qint64 number, qint64 most = -1);
QList<SiteChange> changesNumbered(Database& database, const QList<qint64>& numbers);
qint64 lastChangeNumber(Database& database);
qint64 lastChangeNumberBefore(Database& database, const QString& time);

/// Adds a row to the history. Call it for a removal while the item is still in the cache.
void logChange(Database& database, const Record& record, SiteChange::Type type, const QString& field = {},
               const QVariant& before = {}, const QVariant& after = {});
/// Marks the changes after `number` as made by a step of this plan. Reading the item back also shows what colleagues
/// did to it, so a deliberate change is marked only if it is the step's effect. So is one that a sync has seen on the
/// item since the step was sent, when `beforeSending` was the last change.
void claimChanges(Database& database, qint64 number, const QString& planId, const Effect& effect, const QString& itemId,
                  qint64 beforeSending);
/// The rows that one edit of a permission rule gave: one for what it allows, and one for what it denies.
QList<qint64> rowsOfSameEdit(Database& database, const SiteChange& change);

} // namespace tw
