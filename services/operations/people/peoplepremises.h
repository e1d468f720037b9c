#pragma once

#include "services/engine/steptypes.h"

// Premises about the user or group that a step is on.
namespace tw {

/// The kinds of item that a user can own and the API can hand over.
inline const Kinds ownableKinds{Kind::Project,           Kind::Workbook,   Kind::Datasource, Kind::Flow,
                                Kind::VirtualConnection, Kind::CustomView, Kind::DataAlert};

/// By kind and name. Throws if one of Tableau's lists is incomplete.
Task<QList<Record>> readOwnedBy(SharedReads* reads, QString userId);

std::shared_ptr<Premise> ownsNothing();
std::shared_ptr<Premise> noSubscriptionsBut(const QStringList& ids);
/// The user has never signed in, and is in no group but All Users and these.
std::shared_ptr<Premise> neverActive(const QStringList& groupIds);
std::shared_ptr<Premise> noMembersBut(const QStringList& userIds);
/// No rule or group set names it, apart from these of `mentionsOf`. Checking this reads all the site's rules.
std::shared_ptr<Premise> noRulesBut(const QStringList& mentions);
/// A short text for each rule and group set in the cache that names the user or group. With `onlyOn`, just
/// those sets and the rules of those items.
QStringList mentionsOf(Database& database, const QString& id, const std::optional<QStringList>& onlyOn = {});
/// For the warning of a step with that premise.
QString rereadsRulesWarning();

void addPeoplePremises(StepTypes& types);

} // namespace tw
