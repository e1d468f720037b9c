#pragma once

#include "services/cache/store.h"

// Access reviews, as stored in the record file.
namespace tw {

inline const QString keepWord = "keep";
inline const QString revokeWord = "revoke";

struct AccessReview {
    qint64 number = 0;
    QString name;
    /// Empty for a review of the whole site.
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
    /// The user name of the Tableau account that was signed in. Empty if none was.
    QString recordedBy;
};

/// Who makes decisions: a name as it was typed, and the account that records them.
struct Reviewer {
    QString name;
    QString account;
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
    /// The name of the owner of the line's project.
    QString owner;
    QString lastUsedAt;
    std::optional<bool> isUnused;
    /// "high" or "low". Empty if it is not known how many people the line lets in.
    QString risk;
    /// The key of the line of the project's defaults that this line only repeats. Empty if there is none.
    QString repeats;

    bool isRisky() const { return risk == u"high"; }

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
/// With `granteeId`, only those of that user, group or group set.
QList<ReviewLine> linesOf(Database& database, const AccessReview& review, const QString& granteeId = {});
/// Every decision that was made, including those since replaced, the oldest first.
QList<ReviewDecision> decisionsOf(Database& database, const AccessReview& review);

/// Like `linesOf`, with the ids that items, users and groups have now. An id changes when Tabwarden deletes and
/// restores its item.
QList<ReviewLine> currentLinesOf(Database& database, const AccessReview& review);

/// Records all the decisions or, if one is for a line that is not in this review, none of them. Returns a sentence
/// about the earlier decisions that they reverse, if there are any.
QString decide(Store& store, const QString& name, const QList<ReviewDecision>& decisions, const Reviewer& reviewer);
/// The id of the review's user, group or group set that has this id or name. Throws Fault::BadInput.
QString granteeInReview(Database& database, const QString& name, const QString& typed);
/// What the lines of a review call each project owner, by user id: their name, followed by their user name if another
/// project owner has the same name.
QHash<QString, QString> projectOwnerLabels(Database& database);
/// One of the review's project owners, as its lines spell them. `typed` can also be any name or the id of the user.
/// Throws Fault::BadInput.
QString ownerInReview(Database& database, const QString& name, const QString& typed);
/// A copy of `decision` for each undecided line of these users, groups and group sets. With `owner`, only in that
/// person's projects. Throws Fault::BadInput.
QList<ReviewDecision> decisionsForGrantees(Database& database, const QString& name, const QStringList& granteeIds,
                                           const ReviewDecision& decision, const QString& owner = {});
/// The plan's steps become part of the review's evidence.
void addPlanToReview(Store& store, qint64 review, const QString& planId);
/// Deletes an open review. Throws Fault::BadInput if it is closed.
void discardReview(Store& store, const QString& name);

} // namespace tw
