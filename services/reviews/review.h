#pragma once

#include "services/cache/store.h"

// Access reviews, as the record keeps them.
namespace tw {

inline const QString keepWord = "keep";
inline const QString revokeWord = "revoke";

struct AccessReview {
    qint64 number = 0;
    QString name;
    QString projectId;
    QString projectPath;
    QString startedAt;
    /// The rules that it began with were read then or later.
    QString syncedAt;
    qint64 historyMark = 0;
    /// Both are empty while it is open.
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

/// What one rule list allowed one grantee when the review began.
struct ReviewLine {
    /// Unlike that of any other line, in any review.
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
    /// Nothing in a project's first review.
    std::optional<bool> isNew;
    /// The latest. Its word is empty while there is none.
    ReviewDecision decision;

    /// The same in every review.
    QString subject() const { return subjectOf(item.id, scope, grantee.id); }
    static QString subjectOf(const QString& itemId, const QString& scope, const QString& granteeId) {
        return itemId + ' ' + scope + ' ' + granteeId;
    }
};

/// The latest first.
QList<AccessReview> allReviews(Database& database);
/// In any letter case. Throws Fault::BadInput, naming those that exist.
AccessReview reviewNamed(Database& database, const QString& name);
/// The same, but one that is closed is refused too.
AccessReview openReviewNamed(Database& database, const QString& name);
QList<ReviewLine> linesOf(Database& database, const AccessReview& review);
/// Every word that was given, the oldest first.
QList<ReviewDecision> decisionsOf(Database& database, const AccessReview& review);

/// The same with the ids that items and grantees have now, which differ once Tabwarden has deleted and restored them.
QList<ReviewLine> currentLinesOf(Database& database, const AccessReview& review);

/// All of them or, if one is not this review's, none.
void decide(Store& store, const QString& name, const QList<ReviewDecision>& decisions, const QString& reviewer);
/// Only one that is open.
void discardReview(Store& store, const QString& name);

} // namespace tw
