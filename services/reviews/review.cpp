#include "services/reviews/review.h"

#include "services/cache/resolve.h"
#include "services/core/error.h"
#include "services/core/text.h"
#include "services/engine/ownwrites.h"

namespace tw {
namespace {

ReviewDecision decisionIn(const Row& row) {
    return {row.text("line"),     row.text("decision"),   row.text("note"),
            row.text("reviewer"), row.text("decided_at"), row.text("recorded_by")};
}

} // namespace

QList<AccessReview> allReviews(Database& database) {
    QList<AccessReview> reviews;
    database.each("SELECT * FROM reviews ORDER BY n DESC", {}, [&reviews](const Row& row) {
        reviews.append({row.number("n"), row.text("name"), row.text("project_id"), row.text("project_path"),
                        row.text("started_at"), row.text("synced_at"), row.number("history_mark"),
                        row.text("closed_at"), row.text("evidence")});
    });
    return reviews;
}

AccessReview reviewNamed(Database& database, const QString& name) {
    QStringList names;
    for (const AccessReview& review : allReviews(database)) {
        if (folded(review.name) == folded(name.trimmed())) {
            return review;
        }
        names << review.name;
    }
    throw Error(Fault::BadInput, joinSentences({Tr::tr("There is no review named %1.").arg(inQuotes(name)),
                                                names.isEmpty() ? Tr::tr("Start a review first.")
                                                                : Tr::tr("Give one of: %1.").arg(someOf(names, 10))}));
}

AccessReview openReviewNamed(Database& database, const QString& name) {
    const AccessReview review = reviewNamed(database, name);
    if (!review.closedAt.isEmpty()) {
        throw Error(Fault::BadInput,
                    Tr::tr("The review %1 is closed, and its evidence was saved in %2. Start a new review.")
                        .arg(inQuotes(review.name), review.evidence));
    }
    return review;
}

QList<ReviewLine> linesOf(Database& database, const AccessReview& review, const QString& granteeId) {
    QList<ReviewLine> lines;
    database.each(R"(
        SELECT l.*, d.decision, d.note, d.reviewer, d.decided_at, d.recorded_by FROM review_lines l
        LEFT JOIN review_decisions d ON d.n = (SELECT max(n) FROM review_decisions WHERE line = l.line)
        WHERE l.review = ?1 AND (?2 IS NULL OR l.grantee_id = ?2) ORDER BY l.n)",
                  {review.number, orNull(granteeId)}, [&lines](const Row& row) {
                      const QVariant people = row.value("people");
                      const auto flag = [&row](const char* key) {
                          return row.value(key).isNull() ? std::nullopt : std::optional(row.value(key).toBool());
                      };
                      lines.append({row.text("line"),
                                    {findKind(row.text("kind")), row.text("id")},
                                    row.text("path"),
                                    row.text("project_id"),
                                    row.text("scope"),
                                    {findKind(row.text("grantee_kind")), row.text("grantee_id")},
                                    row.text("grantee"),
                                    row.text("capabilities").split('|'),
                                    people.isNull() ? std::nullopt : std::optional(people.toLongLong()),
                                    flag("is_new"),
                                    decisionIn(row),
                                    row.text("owner"),
                                    row.text("last_used_at"),
                                    flag("is_unused"),
                                    row.text("risk"),
                                    row.text("repeats")});
                  });
    return lines;
}

QList<ReviewDecision> decisionsOf(Database& database, const AccessReview& review) {
    QList<ReviewDecision> decisions;
    database.each("SELECT d.* FROM review_decisions d JOIN review_lines l USING (line) WHERE l.review = ? ORDER BY d.n",
                  {review.number}, [&decisions](const Row& row) { decisions << decisionIn(row); });
    return decisions;
}

QList<ReviewLine> currentLinesOf(Database& database, const AccessReview& review) {
    const Successors successors(database);
    QList<ReviewLine> lines = linesOf(database, review);
    for (ReviewLine& line : lines) {
        for (QString* id : {&line.item.id, &line.projectId, &line.grantee.id}) {
            *id = successors.of(*id);
        }
    }
    return lines;
}

QString decide(Store& store, const QString& name, const QList<ReviewDecision>& decisions, const Reviewer& reviewer) {
    Database& database = store.database();
    const AccessReview review = openReviewNamed(database, name);
    if (reviewer.name.trimmed().isEmpty()) {
        throw Error(Fault::BadInput,
                    Tr::tr("Give the reviewer's name, because the evidence records who made each decision."));
    }
    int reversed = 0;
    for (const ReviewDecision& decision : decisions) {
        const QVariant earlier =
            database.value("SELECT decision FROM review_decisions WHERE line = ? ORDER BY n DESC", {decision.line});
        reversed += !earlier.isNull() && earlier != decision.word ? 1 : 0;
        if (database.value("SELECT review FROM review_lines WHERE line = ?", {decision.line}) != review.number) {
            throw Error(Fault::BadInput, Tr::tr("%1 is not a line of this review.").arg(inQuotes(decision.line)));
        }
        database.run("INSERT INTO review_decisions (line, decision, note, reviewer, decided_at, recorded_by) VALUES "
                     "(?, ?, ?, ?, ?, ?)",
                     {decision.line, decision.word, orNull(decision.note), reviewer.name.trimmed(), isoNow(),
                      orNull(reviewer.account)});
    }
    return reversed == 0 ? QString() : Tr::tr("%Ln earlier decision(s) was(were) reversed.", nullptr, reversed);
}

QString granteeInReview(Database& database, const QString& name, const QString& typed) {
    const QStringList ids = database.texts(
        "SELECT DISTINCT grantee_id FROM review_lines WHERE review = ? AND ? IN (grantee_id, fold(grantee))",
        {reviewNamed(database, name).number, folded(typed.trimmed())});
    if (ids.size() != 1) {
        throw Error(Fault::BadInput,
                    (ids.isEmpty()
                         ? Tr::tr("The review has no line for %1. `review summary` lists its users and groups.")
                         : Tr::tr("Several users and groups of the review are called %1. Give the id of one; `review "
                                  "summary` lists them."))
                        .arg(inQuotes(typed)));
    }
    return ids.first();
}

QHash<QString, QString> projectOwnerLabels(Database& database) {
    QHash<QString, QString> labels;
    database.each(R"(
        SELECT id, label || iif(count(*) OVER (PARTITION BY fold(label)) > 1, ' (' || coalesce(nullif(domain, 'local') || '\', '') || name || ')', '')
        FROM (SELECT *, coalesce(nullif(full_name, ''), name) AS label FROM users_rows
              WHERE id IN (SELECT owner_id FROM projects_rows)))",
                  {}, [&labels](const QString& id, const QString& label) { labels[id] = label; });
    return labels;
}

QString ownerInReview(Database& database, const QString& name, const QString& typed) {
    const QStringList owners =
        database.texts("SELECT DISTINCT owner FROM review_lines WHERE review = ? AND owner NOT NULL ORDER BY 1",
                       {reviewNamed(database, name).number});
    const auto ownerCalled = [&owners](const QString& label) {
        return std::ranges::find(owners, folded(label), [](const QString& each) { return folded(each); });
    };
    auto found = ownerCalled(typed.trimmed());
    if (found == owners.end()) {
        found = ownerCalled(projectOwnerLabels(database).value(resolve(database, stream(Kind::User), typed).id()));
    }
    if (found == owners.end()) {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 owns none of the review's projects. Their owners are: %2.")
                        .arg(inQuotes(typed), owners.isEmpty() ? Tr::tr("not recorded") : someOf(owners, 20)));
    }
    return *found;
}

QList<ReviewDecision> decisionsForGrantees(Database& database, const QString& name, const QStringList& granteeIds,
                                           const ReviewDecision& decision, const QString& owner) {
    const QString word = folded(decision.word.trimmed());
    if (word != keepWord && word != revokeWord) {
        throw Error(Fault::BadInput,
                    Tr::tr("The decision %1 is not valid. Give keep or revoke.").arg(inQuotes(decision.word)));
    }
    const QSet<QString> wanted(granteeIds.begin(), granteeIds.end());
    QList<ReviewDecision> decisions;
    for (const ReviewLine& line :
         linesOf(database, openReviewNamed(database, name), wanted.size() == 1 ? granteeIds.first() : QString())) {
        if (line.decision.word.isEmpty() && wanted.contains(line.grantee.id) &&
            (owner.isEmpty() || line.owner == owner)) {
            decisions.append({line.key, word, decision.note});
        }
    }
    return decisions;
}

void addPlanToReview(Store& store, qint64 review, const QString& planId) {
    store.database().run("INSERT INTO review_plans VALUES (?, ?)", {review, planId});
}

void discardReview(Store& store, const QString& name) {
    store.database().run("DELETE FROM reviews WHERE n = ?", {openReviewNamed(store.database(), name).number});
}

} // namespace tw
