#pragma once

#include "models/policyfile.h"
#include "ui/context/opensite.h"

#include <QWidget>

namespace tw {

/// Asks for a title and a severity, and saves the question in the policy file, replacing any of the same name. Set
/// `namesItems` if the question's rows have a kind and an id, which an audit rule needs.
void askToSaveQuestion(OpenSite& site, PolicyFile& policy, QWidget* parent, const SavedQuestion& question,
                       bool namesItems);

} // namespace tw
