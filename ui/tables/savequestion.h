#pragma once

#include "models/policyfile.h"
#include "ui/context/opensite.h"

#include <QWidget>

namespace tw {

/// Asks for a title and a severity, and keeps the question in the policy file. One that is there already is replaced.
/// `namesItems` if its rows have a kind and an id, as an audit rule needs.
void askToSaveQuestion(OpenSite& site, PolicyFile& policy, QWidget* parent, const SavedQuestion& question,
                       bool namesItems);

} // namespace tw
