#include "services/reviews/review.h"

#include "services/core/error.h"
#include "services/core/text.h"
#include "services/engine/ownwrites.h"

namespace tw {
namespace {

ReviewDecision decisionIn(const Row& row) {
    return {row.text("line"), row.text("decision"), row.text("note"), row.text("reviewer"), row.text("decided_at")};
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

QList<ReviewLine> linesOf(Database& database, const AccessReview& review) {
    QList<ReviewLine> lines;
    database.each(R"(
        SELECT l.*, d.decision, d.note, d.reviewer, d.decided_at FROM review_lines l
        LEFT JOIN review_decisions d ON d.n = (SELECT max(n) FROM review_decisions WHERE line = l.line)
        WHERE l.review = ? ORDER BY l.n)",
                  {review.number}, [&lines](const Row& row) {
                      const QVariant people = row.value("people");
                      const QVariant isNew = row.value("is_new");
                      lines.append({row.text("line"),
                                    {findKind(row.text("kind")), row.text("id")},
                                    row.text("path"),
                                    row.text("project_id"),
                                    row.text("scope"),
                                    {findKind(row.text("grantee_kind")), row.text("grantee_id")},
                                    row.text("grantee"),
                                    row.text("capabilities").split('|'),
                                    people.isNull() ? std::nullopt : std::optional(people.toLongLong()),
                                    isNew.isNull() ? std::nullopt : std::optional(isNew.toBool()),
                                    decisionIn(row)});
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

void decide(Store& store, const QString& name, const QList<ReviewDecision>& decisions, const QString& reviewer) {
    Database& database = store.database();
    const AccessReview review = openReviewNamed(database, name);
    if (reviewer.trimmed().isEmpty()) {
        throw Error(Fault::BadInput,
                    Tr::tr("Give the reviewer's name, because the evidence records who made each decision."));
    }
    for (const ReviewDecision& decision : decisions) {
        if (database.value("SELECT review FROM review_lines WHERE line = ?", {decision.line}) != review.number) {
            throw Error(Fault::BadInput, Tr::tr("%1 is not a line of this review.").arg(inQuotes(decision.line)));
        }
        database.run("INSERT INTO review_decisions (line, decision, note, reviewer, decided_at) VALUES (?, ?, ?, ?, ?)",
                     {decision.line, decision.word, orNull(decision.note), reviewer.trimmed(), isoNow()});
    }
}

void discardReview(Store& store, const QString& name) {
    store.database().run("DELETE FROM reviews WHERE n = ?", {openReviewNamed(store.database(), name).number});
}

} // namespace tw
