#pragma once

#include "services/access/comparison.h"
#include "services/domain/effect.h"

namespace tw {

struct RepublicationShift {
    /// Who of its viewers gains or loses Connect on its data.
    AccessShift ofWorkbook;
    AccessShift ofViews;
    /// Those who lose Connect.
    UserSet cutOff;
};

/// Changes the workbook in the model as publishing over it would. `replaced` gets the lists of rules that leave the
/// model, which must outlive the standings.
RepublicationShift republish(AccessModel& model, Standings& standings, const QString& workbookId,
                             const Republication& change, QList<std::shared_ptr<const Rules>>& replaced);

} // namespace tw
