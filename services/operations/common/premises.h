#pragma once

#include "services/engine/change.h"
#include "services/engine/steptypes.h"

// The premises that many features use.
namespace tw {

/// The name or path that was typed names this item, and no other as well.
std::shared_ptr<Premise> stillNamed(const ItemRef& item, const QString& typed);
/// The item exists and has these values. `name` is for the message if it is not the step's own item.
std::shared_ptr<Premise> hasValues(const ItemRef& item, const Values& values, const QString& name = {});
/// The step's item has this `versionOf`, until the plan itself changes it.
std::shared_ptr<Premise> hasVersion(const QString& version);
/// The project exists, and this lock governs it; or none does, if `lockId` is empty.
std::shared_ptr<Premise> governedBy(const QString& projectId, const QString& lockId);
/// The step's item is in or below this project, and not below one of these that lie inside it. An empty id stands for
/// anywhere.
std::shared_ptr<Premise> liesWithin(const QString& projectId, const QStringList& butNot);
/// The holder's rules of that scope, or all of them if it is empty, are these.
std::shared_ptr<Premise> hasRules(const ItemRef& holder, const QString& name, const QString& scope, const Rules& rules);
/// For the undo of a step that created an item: it has the rules that the plan left it with.
Premises hasRulesAsLeft(const Step& creation, const LeftItem& left);
/// For a step on an item that the plan has created: nobody has changed its owner or its rules since.
std::shared_ptr<Premise> asCreated();

void addCommonPremises(StepTypes& types);
void addNamePremise(StepTypes& types);

/// The sentence that ends most objections.
QString lookAgain();

} // namespace tw
