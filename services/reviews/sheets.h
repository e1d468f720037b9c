#pragma once

#include "services/notices/letters.h"
#include "services/notices/recipients.h"
#include "services/reviews/review.h"

// A review as tables: to look at, to hand out, and to read back.
namespace tw {

Report reviewsReport(Database& database);
Report reviewLinesReport(Database& database, const QString& name);
/// The users behind a line's grantee, as the cache has them now.
Report peopleReport(Database& database, const QString& granteeId);

/// For reviewers to fill in: CSV, or xlsx with a drop-down if the name says so. Returns the number of lines.
qint64 writeReviewSheet(const QList<ReviewLine>& lines, const QString& path);
/// Those that the file fills in. Throws Fault::BadInput, naming the line.
QList<ReviewDecision> readReviewSheet(Database& database, const QString& name, const QString& path);

/// `words` are the administrator's own.
Notice noticeOfReview(const AccessReview& review, const QString& words, const QDate& deadline);
/// For each project owner, with a spreadsheet of the lines in their projects that are not decided.
Task<Mailing> reviewLetters(Site* site, AccessReview review, std::stop_token stop);

} // namespace tw
