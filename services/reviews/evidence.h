#pragma once

#include "services/access/past.h"
#include "services/reviews/review.h"

namespace tw {

/// Who had access when the review began. Not set if the cache has been rebuilt since.
std::optional<PastAccess> accessAtStart(Database& database, const AccessReview& review);
/// Throws Fault::BadInput if the folder holds evidence already, or is a file.
void requireRoomForEvidence(const QString& folder);
struct Closing {
    QString folder;
    /// As typed. It may be empty.
    QString signedOffBy;
    /// The user name of the Tableau account that closes the review.
    QString account;
    QString remarks;
};

/// Writes the tables as CSV files, one HTML page that has a summary and them all, and lastly their SHA256SUMS.
void writeEvidence(Database& database, const AccessReview& review, const Closing& closing);

} // namespace tw
