#pragma once

#include "services/engine/steprun.h"

namespace tw {

/// Tableau's code for a refresh that is asked for while another of the same item has not ended.
constexpr int alreadyQueued = 409093;

/// A job for this item that was created since then: one that has not ended or, without `onlyOpen`, one that Tabwarden
/// does not know of. Empty if there is none. The list of jobs names no item, so the latest are asked for one by one.
Task<QString> findJobFor(StepRun run, QString targetId, QDateTime since, bool onlyOpen);

} // namespace tw
