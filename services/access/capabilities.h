#pragma once

#include "services/domain/kind.h"
#include "services/domain/rules.h"

#include <QStringList>

#include <optional>

namespace tw {

// What can be allowed on each kind of item, and which site roles can hold it.

struct Capability {
    QString name;  ///< As in the REST API.
    QString label; ///< As on Tableau's pages.
    /// The lowest role that may hold it, and the lowest that surely does; see `rankOf`.
    int lowestRank = 0;
    int sureRank = 0;
    bool forGuest = false;
};

/// Empty for a kind that has no permissions.
const QList<Capability>& capabilitiesOf(Kind kind);
/// Null if the kind has no such capability.
const Capability* findCapability(Kind kind, const QString& name);
bool isKnownCapability(const QString& name);
/// Those of the rules that an item of this kind can have.
Rules rulesFor(Kind kind, Rules rules);
/// An unknown one keeps its name.
QString capabilityLabel(Kind kind, const QString& name);
/// By name or label, in any letter case; with no kind, of any. Throws Fault::BadInput, naming those that exist.
QString parseCapability(std::optional<Kind> kind, const QString& text);
/// Those that have permissions.
const Kinds& securedKinds();

/// Those that a user can be given, from Unlicensed up.
const QStringList& siteRoles();
/// Its place among them; -1 for another, such as Guest.
int rankOf(const QString& role);
bool isAdministrator(const QString& role);
/// In any letter case. Throws Fault::BadInput.
QString parseSiteRole(const QString& text);
QString roleLabel(const QString& role);

inline const QStringList licenceNames{"Creator", "Explorer", "Viewer"};

/// Empty for a role that takes no seat. A server administrator takes the highest.
QString licenceOf(const QString& role);

} // namespace tw
