#pragma once

#include "services/reviews/review.h"
#include "services/site/site.h"

namespace tw {

struct StartedReview {
    AccessReview review;
    qint64 lines = 0;
    /// What it leaves out, if anything.
    QString caveat;
};

/// With the project's items, rules and people as the server has them now. If `sheetPath` is not empty, its sheet is
/// saved there, and a sheet that cannot be saved leaves no review. Throws Fault::BadInput if the name is taken or the
/// project is under another's lock, and Fault::NotCurrent unless all of it can be read.
Task<StartedReview> startReview(Site* site, QString name, QString projectId, QString sheetPath, std::stop_token stop);
/// A sentence on the virtual connections that may be in the project, and whose rules Tableau does not give.
QString virtualConnectionsLeftOut(Database& database, const QString& projectId);

} // namespace tw
