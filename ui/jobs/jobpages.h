#pragma once

#include "ui/streams/streamsworkspace.h"

namespace tw {

/// Gives the Jobs workspace its timeline, and its tab of failures by cause.
void addJobPages(StreamsWorkspace& workspace, Shell& shell);

} // namespace tw
