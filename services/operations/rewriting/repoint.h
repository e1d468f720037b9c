#pragma once

#include "services/operations/rewriting/survey.h"

namespace tw {

struct RepointOptions {
    /// Sends a workbook even if it uses a field that does not fit, or loses an embedded password.
    bool isForced = false;
    /// If given, each workbook is left alone, and a copy of it is published here.
    Record copyProject;
};

/// A step for each of the survey's workbooks that reads the old source.
Task<Plan> planRepoint(Site* site, RepointSurvey survey, RepointOptions options, std::stop_token stop);

} // namespace tw
