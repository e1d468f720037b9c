#pragma once

#include "services/cache/store.h"

// Access reviews, as stored in the record file.
namespace tw {

inline const QString keepWord = "keep";
inline const QString revokeWord = "revoke";

struct AccessReview {
    qint64 number = 0;
    QString name;
    QString projectId;
    QString projectPath;
    QString startedAt;
    /// The permissions that the review began with were read at this time or later.
    QString syncedAt;
    qint64 historyMark = 0;
    /// The time of closing and the evidence folder. Both are empty while the review is open.
    QString closedAt;
    QString evidence;
};

struct ReviewDecision {
    QString line;
    QString word;
    QString note;
    QString reviewer;
    QString decidedAt;
};

/// What one list of permission rules allowed one user, group or group set when the review began.
struct ReviewLine {
    /// Unique among the lines of all reviews.
    QString key;
    ItemRef item;
    QString path;
    /// The item itself, or the project that it is in.
    QString projectId;
    QString scope;
    ItemRef grantee;
    QString granteeName;
    QStringList capabilities;
    std::optional<qint64> people;
    /// Whether the line allows something that the project's last closed review did not keep. Not set in a project's
    /// first review.
    std::optional<bool> isNew;
    /// The latest decision. Its `word` is empty while the line is undecided.
    ReviewDecision decision;

    /// Identifies the item, scope and user or group. Unlike `key`, it is the same in every review.
    QString subject() const { return subjectOf(item.id, scope, grantee.id); }
    static QString subjectOf(const QString& itemId, const QString& scope, const QString& granteeId) {
        return itemId + ' ' + scope + ' ' + granteeId;
    }
};

/// Every review, the latest first.
QList<AccessReview> allReviews(Database& database);
/// Finds a review by its name, in any letter case. Throws Fault::BadInput, naming the reviews that exist.
AccessReview reviewNamed(Database& database, const QString& name);
/// Like `reviewNamed`, but also throws if the review is closed.
AccessReview openReviewNamed(Database& database, const QString& name);
QList<ReviewLine> linesOf(Database& database, const AccessReview& review);
/// Every decision that was made, including those since replaced, the oldest first.
QList<ReviewDecision> decisionsOf(Database& database, const AccessReview& review);

/// Like `linesOf`, with the ids that items, users and groups have now. An id changes when Tabwarden deletes and
/// restores its item.
QList<ReviewLine> currentLinesOf(Database& database, const AccessReview& review);

/// Records all the decisions or, if one is for a line that is not in this review, none of them.
void decide(Store& store, const QString& name, const QList<ReviewDecision>& decisions, const QString& reviewer);
/// Deletes an open review. Throws Fault::BadInput if it is closed.
void discardReview(Store& store, const QString& name);

} // namespace tw
