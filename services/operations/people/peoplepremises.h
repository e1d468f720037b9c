#pragma once

#include "services/engine/steptypes.h"

// Premises about the user or group that a step is on.
namespace tw {

/// The kinds of item that a user can own and the API can hand over.
inline const Kinds ownableKinds{Kind::Project,           Kind::Workbook,   Kind::Datasource, Kind::Flow,
                                Kind::VirtualConnection, Kind::CustomView, Kind::DataAlert};

/// Reads the items that the user owns, sorted by kind and name. Throws if one of Tableau's lists is incomplete.
Task<QList<Record>> readOwnedBy(SharedReads* reads, QString userId);

std::shared_ptr<Premise> ownsNothing();
std::shared_ptr<Premise> noSubscriptionsBut(const QStringList& ids);
/// The user has never signed in, and is in no group but All Users and these.
std::shared_ptr<Premise> neverActive(const QStringList& groupIds);
std::shared_ptr<Premise> noMembersBut(const QStringList& userIds);
/// No permission rule or group set names the step's user or group, apart from `mentions`, which come from `mentionsOf`.
/// Checking this reads all the site's permissions.
std::shared_ptr<Premise> noRulesBut(const QStringList& mentions);
/// The group sets in the cache that hold the group.
QList<Record> setsHolding(Database& database, const QString& groupId);
/// Returns a fingerprint or id for each permission rule and group set in the cache that names the user or group. With
/// `onlyOn`, only the group sets with those ids and the rules on the items with those ids count.
QStringList mentionsOf(Database& database, const QString& id, const std::optional<QStringList>& onlyOn = {});
/// The warning for a step that has the premise `noRulesBut`.
QString rereadsRulesWarning();

void addPeoplePremises(StepTypes& types);

} // namespace tw
