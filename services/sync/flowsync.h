#pragma once

#include "services/lineage/unseenreaders.h"
#include "services/site/site.h"

namespace tw {

/// The published data sources that a flow reads, according to its file. The flow's connections are checked first to
/// avoid a needless download, since Tableau may count a download as use.
Task<QList<FlowInput>> readInputsOfFlow(Site* site, Record flow, std::stop_token stop);

} // namespace tw
