#pragma once

#include "tests/support/rig.h"

namespace tw::test {

/// A plan of one step on the rig's site that may change access, drawn by RapidCheck. Nothing if the draw made no sense.
std::optional<Plan> randomAccessPlan(Rig& rig);

} // namespace tw::test
