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
    /// The rank (see `rankOf`) of the lowest site role that may have this capability, and of the lowest that is
    /// confirmed to.
    int lowestRank = 0;
    int sureRank = 0;
    bool forGuest = false;
};

/// Empty for a kind that has no permissions.
const QList<Capability>& capabilitiesOf(Kind kind);
/// Null if the kind has no such capability.
const Capability* findCapability(Kind kind, const QString& name);
bool isKnownCapability(const QString& name);
/// Returns only the rules whose capability exists for this kind of item.
Rules rulesFor(Kind kind, Rules rules);
/// The label that Tableau's pages use. Returns `name` for an unknown capability.
QString capabilityLabel(Kind kind, const QString& name);
/// Finds a capability by name or label, in any letter case. With no kind, it searches all kinds. Throws
/// Fault::BadInput, listing the valid names.
QString parseCapability(std::optional<Kind> kind, const QString& text);
/// The kinds of item that have permissions.
const Kinds& securedKinds();

/// The site roles that a user can be given, from Unlicensed up.
const QStringList& siteRoles();
/// The role's index in `siteRoles`, or -1 for a role that is not there, such as Guest.
int rankOf(const QString& role);
bool isAdministrator(const QString& role);
/// Accepts a site role's name or label, in any letter case. Throws Fault::BadInput.
QString parseSiteRole(const QString& text);
QString roleLabel(const QString& role);

inline const QStringList licenceNames{"Creator", "Explorer", "Viewer"};

/// The licence that a site role uses; empty if it uses none. A server administrator uses the highest.
QString licenceOf(const QString& role);

} // namespace tw
