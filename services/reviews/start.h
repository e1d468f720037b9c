#pragma once

#include "services/audit/policy.h"
#include "services/reviews/review.h"
#include "services/site/site.h"

namespace tw {

struct StartedReview {
    AccessReview review;
    qint64 lines = 0;
    /// What the review leaves out, if anything.
    QString caveat;
    /// Says so if the last use of the items is not known.
    QString remark;
};

/// Starts a review of the project's or, with no id, all projects' items, permissions and people as the server has them
/// now. If `sheetPath` is not empty, the spreadsheet is saved there, and no review is created if that fails. Throws
/// Fault::BadInput if the name is taken or the project is under another project's lock, and Fault::NotCurrent unless
/// everything can be read.
Task<StartedReview> startReview(Site* site, QString name, QString projectId, QString sheetPath, std::stop_token stop,
                                Policy policy = {});
/// The user name of the signed-in account. Empty if Tableau cannot be reached, since deciding needs no connection.
Task<QString> recordingAccount(Site* site, std::stop_token stop);
/// A sentence about the virtual connections that may be in the project, but whose project or permissions Tableau does
/// not give. Empty if there are none.
QString virtualConnectionsLeftOut(Database& database, const QString& projectId);

} // namespace tw
