#pragma once

#include "services/notices/letters.h"
#include "services/notices/recipients.h"
#include "services/reviews/review.h"

// A review as spreadsheets to hand out and read back.
namespace tw {

/// Writes the spreadsheet that reviewers fill in: CSV, or xlsx with a drop-down if the path ends in .xlsx. Returns the
/// number of lines.
qint64 writeReviewSheet(const QList<ReviewLine>& lines, const QString& path);
/// Reads the decisions that are filled in in the spreadsheet. Throws Fault::BadInput, naming the line.
QList<ReviewDecision> readReviewSheet(Database& database, const QString& name, const QString& path);

/// The message to reviewers. `words` is the administrator's own text, which goes before the standard text.
Notice noticeOfReview(const AccessReview& review, const QString& words, const QDate& deadline);
/// One letter for each project owner, with a spreadsheet of the undecided lines in their projects.
Task<Mailing> reviewLetters(Site* site, AccessReview review, std::stop_token stop);

} // namespace tw
