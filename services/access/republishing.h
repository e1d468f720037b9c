#pragma once

#include "services/access/comparison.h"
#include "services/domain/effect.h"

namespace tw {

struct RepublicationShift {
    /// Which of the workbook's viewers gain or lose Connect on its data sources.
    AccessShift ofWorkbook;
    AccessShift ofViews;
    /// The viewers who lose Connect.
    UserSet cutOff;
};

/// Changes the workbook in the model as overwriting it would. The rule lists that leave the model are appended to
/// `replaced`, because they must outlive `standings`.
RepublicationShift republish(AccessModel& model, Standings& standings, const QString& workbookId,
                             const Republication& change, QList<std::shared_ptr<const Rules>>& replaced);

} // namespace tw
