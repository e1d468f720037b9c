#pragma once

#include "services/domain/record.h"
#include "services/tableau/session.h"

namespace tw {

/// The workbooks, flows and data sources that use a published data source, directly or not, according to the Metadata
/// API.
struct Downstream {
    /// These records have only a name and, where this account may see the workbook, an id.
    QList<Record> items;
    /// Why the list may be incomplete. Empty if it is complete.
    QString doubt;
};

Task<Downstream> readDownstreamOf(Session* session, QString sourceId, std::stop_token stop);

} // namespace tw
