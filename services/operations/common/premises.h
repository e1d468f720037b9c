#pragma once

#include "services/engine/change.h"
#include "services/engine/steptypes.h"

// The premises that many features use.
namespace tw {

/// The name or path that was typed still matches this item, and no other item matches it equally well.
std::shared_ptr<Premise> stillNamed(const ItemRef& item, const QString& typed);
/// The item exists and has these values. If it is not the step's own item, give `name` for the message.
std::shared_ptr<Premise> hasValues(const ItemRef& item, const Values& values, const QString& name = {});
/// The step's item has this `versionOf`, until the plan itself changes it.
std::shared_ptr<Premise> hasVersion(const QString& version);
/// The project exists and is governed by the locked project `lockId`, or by no locked project if `lockId` is empty.
std::shared_ptr<Premise> governedBy(const QString& projectId, const QString& lockId);
/// The step's item is in or below this project, but not in or below any of the nested projects `butNot`. An empty
/// `projectId` stands for the whole site.
std::shared_ptr<Premise> liesWithin(const QString& projectId, const QStringList& butNot);
/// The holder's permission rules in that scope, or in all scopes if `scope` is empty, equal `rules`.
std::shared_ptr<Premise> hasRules(const ItemRef& holder, const QString& name, const QString& scope, const Rules& rules);
/// For the undo of a step that created an item: the item still has the permissions that the plan left it with.
Premises hasRulesAsLeft(const Step& creation, const LeftItem& left);
/// For a step on an item that the plan has created: nobody has changed the item's owner or permissions since.
std::shared_ptr<Premise> asCreated();

void addCommonPremises(StepTypes& types);
void addNamePremise(StepTypes& types);

/// The sentence that ends most objections.
QString lookAgain();

} // namespace tw
