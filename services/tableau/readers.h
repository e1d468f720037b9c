#pragma once

#include "services/tableau/session.h"

namespace tw {

/// The names of the workbooks, flows and data sources that read a published data source, as the Metadata API has them
/// now. Throws unless its answer is whole.
Task<QStringList> readReadersOf(Session* session, QString sourceId, std::stop_token stop);

} // namespace tw
