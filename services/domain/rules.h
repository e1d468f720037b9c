#pragma once

#include "services/domain/kind.h"

#include <QJsonObject>
#include <QMap>
#include <QString>

namespace tw {

/// The scope of an item's own rules. A project also has defaults, whose scopes are "workbooks", "datasources" and
/// "flows".
inline const QString ownScope = "own";

/// The scope of a project's defaults for virtual connections, which are read only to be saved and put back.
inline const QString virtualScope = "virtualconnections";

/// The scope of a project's defaults for a kind of content. Views follow those for workbooks.
QString defaultScope(Kind kind);
/// The kind of item that the rules of a scope are about, given the kind that holds them.
Kind kindInScope(const QString& scope, Kind holder);

struct RuleKey {
    QString scope;
    QString granteeKind; ///< "user", "group" or "group_set".
    QString granteeId;
    QString capability;

    /// The same for all that one grantee has in one scope.
    QString rowId() const { return scope + ' ' + granteeKind + ' ' + granteeId; }
    static RuleKey of(const QString& rowId, const QString& capability);
    bool operator==(const RuleKey&) const = default;
    bool operator<(const RuleKey& other) const;
};

/// All the rules that one item holds. A mode is "Allow" or "Deny"; in a change, an empty one unsets the rule.
using Rules = QMap<RuleKey, QString>;

QJsonObject rulesToJson(const Rules& rules);
Rules rulesFromJson(const QJsonValue& json);
/// The rules of one scope, as those of another.
Rules copyScope(const Rules& rules, const QString& from, const QString& to = ownScope);
Rules withoutScope(Rules rules, const QString& scope);
/// What turns one list into the other. Rules that Tableau works out itself, or no longer takes, are left out.
Rules changeBetween(const Rules& from, const Rules& to);
Rules withChange(Rules rules, const Rules& change);
/// Short, and the same for lists between which `changeBetween` finds no change outside `virtualScope`.
QString digestOf(const Rules& rules);

} // namespace tw
