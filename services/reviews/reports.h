#pragma once

#include "services/reviews/review.h"

// A review as tables.
namespace tw {

Report reviewsReport(Database& database);
/// "The whole site", or the project's path.
QString scopeOfReview(const AccessReview& review);

/// Which lines of a review are shown. An empty member leaves nothing out.
struct ReviewPart {
    QString owner;
    QString granteeId;
    /// Leaves out each line that repeats its project's defaults and has the same decision as they have. The line of the
    /// defaults then stands for it, and lists it in the column `stands_for`.
    bool isFolded = false;
};

Report reviewLinesReport(Database& database, const QString& name, const ReviewPart& part = {});
/// A row for each user, group and group set that is let in, in the order of their lines. With `owner`, only in that
/// person's projects.
Report granteesReport(Database& database, const QString& name, const QString& owner = {});
/// The users that a line's user, group or group set stands for, as the cache has them now.
Report peopleReport(Database& database, const QString& granteeId);
/// The lines as reviewers fill them in, with an empty column for the decision, and the one so far in the last.
Table sheetOf(const QList<ReviewLine>& lines);
/// Such as "View, Download Full Data".
QString allowedInWords(const ReviewLine& line);

} // namespace tw
