#pragma once

#include "services/lineage/unseenreaders.h"
#include "services/site/site.h"

namespace tw {

/// The published sources that a flow reads, from its file. Its connections are asked for first, since Tableau may count
/// a download as use.
Task<QList<FlowInput>> readInputsOfFlow(Site* site, Record flow, std::stop_token stop);

} // namespace tw
