#pragma once

#include "services/engine/steprun.h"

namespace tw {

struct Shipment {
    QString file;
    /// See `publishPayload`.
    QByteArray payload;
    QString projectId;
    bool overwrites = false;
    bool skipsConnectionCheck = false;
    /// Called after a file has been uploaded in chunks, which can take long enough for someone else to publish. It may
    /// throw.
    std::function<Task<>()> checkAgain;
};

/// Publishes the file as the step's item, and waits for Tableau's job. Returns the item as Tableau then has it.
Task<Record> sendFile(StepRun run, Shipment shipment);

} // namespace tw
