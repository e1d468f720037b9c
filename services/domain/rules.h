#pragma once

#include "services/domain/kind.h"

#include <QJsonObject>
#include <QMap>
#include <QString>

namespace tw {

/// The scope of an item's own permissions. A project also has default permissions, whose scopes are "workbooks",
/// "datasources" and "flows".
inline const QString ownScope = "own";

/// The scope of a project's default permissions for virtual connections. They are read only so that they can be saved
/// and restored.
inline const QString virtualScope = "virtualconnections";

/// The scope of a project's default permissions for a kind of content. Views use the scope for workbooks.
QString defaultScope(Kind kind);
/// The kind of item that the permissions in a scope apply to. `holder` is the kind of the item that has them.
Kind kindInScope(const QString& scope, Kind holder);

struct RuleKey {
    QString scope;
    QString granteeKind; ///< "user", "group" or "group_set".
    QString granteeId;
    QString capability;

    /// Identifies the scope and the user or group, without the capability.
    QString rowId() const { return scope + ' ' + granteeKind + ' ' + granteeId; }
    static RuleKey of(const QString& rowId, const QString& capability);
    bool operator==(const RuleKey&) const = default;
    bool operator<(const RuleKey& other) const;
};

/// All the permission rules of one item. Each value is "Allow" or "Deny". In a change, an empty value removes the rule.
using Rules = QMap<RuleKey, QString>;

QJsonObject rulesToJson(const Rules& rules);
Rules rulesFromJson(const QJsonValue& json);
/// The permission rules in scope `from`, rekeyed to scope `to`.
Rules copyScope(const Rules& rules, const QString& from, const QString& to = ownScope);
Rules withoutScope(Rules rules, const QString& scope);
/// The change that turns `from` into `to`. It leaves out the permission rules that Tableau derives itself or no longer
/// accepts.
Rules changeBetween(const Rules& from, const Rules& to);
Rules withChange(Rules rules, const Rules& change);
/// A short hash, which is the same for two sets of permissions if `changeBetween` finds no change outside
/// `virtualScope`.
QString digestOf(const Rules& rules);

} // namespace tw
