#pragma once

#include "services/domain/record.h"
#include "services/tableau/session.h"

namespace tw {

/// The workbooks, flows and data sources that the Metadata API has below a published source, directly or not.
struct Downstream {
    /// Only their names are known, and the ids of those workbooks that this account may see.
    QList<Record> items;
    /// Why there may be more. Empty if the answer is whole.
    QString doubt;
};

Task<Downstream> readDownstreamOf(Session* session, QString sourceId, std::stop_token stop);

} // namespace tw
