#include "services/reviews/review.h"

#include "services/access/capabilities.h"
#include "services/access/granteenames.h"
#include "services/access/reports.h"
#include "services/access/rulelists.h"
#include "services/access/rulestore.h"
#include "services/core/error.h"
#include "services/core/text.h"

#include <QUuid>

namespace tw {
namespace {

/// By subject, what the project's last closed review kept. Nothing if it has had none.
std::optional<QHash<QString, QStringList>> keptLastTime(Database& database, const QString& projectId) {
    QList<AccessReview> closed = allReviews(database);
    closed.removeIf(
        [&projectId](const AccessReview& each) { return each.projectId != projectId || each.closedAt.isEmpty(); });
    if (closed.isEmpty()) {
        return std::nullopt;
    }
    QHash<QString, QStringList> kept;
    for (const ReviewLine& line : linesOf(database, std::ranges::max(closed, {}, &AccessReview::closedAt))) {
        kept[line.subject()] = line.decision.word == keepWord ? line.capabilities : QStringList();
    }
    return kept;
}

void requireReviewable(Database& database, const AccessModel& model, const QString& projectId,
                       const QList<RuleList>& lists) {
    const AccessModel::Item* project = model.find(projectId);
    QString problem =
        project != nullptr ? whyNotEditable(model, *project) : Tr::tr("The cache no longer has that project.");
    const auto unknown = std::ranges::find_if(lists, [](const RuleList& list) { return !list.rules; });
    if (problem.isEmpty() && unknown != lists.end()) {
        problem = Tr::tr("The rules of %1 have not been read. Sync permissions first.")
                      .arg(inQuotes(model.pathOf(unknown->item->id)));
    }
    if (const QString caveat = coverageOf(database, streams(securedKinds())).caveat;
        problem.isEmpty() && !caveat.isEmpty()) {
        problem = joinSentences({caveat, Tr::tr("A review must have all that is in the project. Sync first.")});
    }
    if (!problem.isEmpty()) {
        throw Error(Fault::BadInput, problem);
    }
}

/// When the project's list that was read longest ago was read.
QString oldestReading(Database& database, const AccessModel& model, const QString& projectId) {
    QStringList holders;
    for (const RuleList& list : editableLists(model, projectId)) {
        holders << list.item->id;
    }
    return database
        .value("SELECT min(fetched_at) FROM fetched WHERE stream = 'permissions' AND parent_id IN "
               "(SELECT value FROM json_each(?))",
               {holders})
        .toString();
}

/// Without their keys.
QList<ReviewLine> linesFromCache(Database& database, const AccessModel& model, const QString& projectId) {
    const QList<RuleList> lists = editableLists(model, projectId);
    requireReviewable(database, model, projectId, lists);
    const GranteeNames names(database);
    const auto kept = keptLastTime(database, projectId);
    QList<ReviewLine> lines;
    for (const RuleList& list : lists) {
        const AccessModel::Item& item = *list.item;
        QMap<QString, QStringList> allowed;
        for (const RuleKey& key : list.rules->keys("Allow")) {
            allowed[key.rowId()] << key.capability;
        }
        for (const auto& [rowId, capabilities] : allowed.asKeyValueRange()) {
            const RuleKey key = RuleKey::of(rowId, {});
            const std::optional<UserSet> people = peopleOf(model, key.granteeId);
            const QString name = names.nameOf(key.granteeId);
            ReviewLine& line = lines.emplace_back(
                ReviewLine{.item = {item.kind, item.id},
                           .path = model.pathOf(item.id),
                           .projectId = item.kind == Kind::Project ? item.id : model.publishedAs(item)->parent,
                           .scope = list.scope,
                           .grantee = {findKind(key.granteeKind), key.granteeId},
                           .granteeName = name.isEmpty() ? key.granteeId : name,
                           .capabilities = capabilities,
                           .people = people ? std::optional(people->count()) : std::nullopt});
            if (kept) {
                line.isNew = !std::ranges::includes(kept->value(line.subject()), capabilities);
            }
        }
    }
    return lines;
}

template <typename T>
QVariant ifKnown(const std::optional<T>& value) {
    return value ? QVariant(*value) : QVariant();
}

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
    throw Error(Fault::BadInput, joinSentences({Tr::tr("There is no review %1.").arg(inQuotes(name)),
                                                names.isEmpty() ? Tr::tr("Start one first.")
                                                                : Tr::tr("Give one of: %1.").arg(someOf(names, 10))}));
}

AccessReview openReviewNamed(Database& database, const QString& name) {
    const AccessReview review = reviewNamed(database, name);
    if (!review.closedAt.isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("The review %1 is closed, and its evidence was saved in %2. Start another.")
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

AccessReview startReview(Store& store, const QString& name, const QString& projectId) {
    Database& database = store.database();
    const auto isNamesake = [&name](const AccessReview& other) { return folded(other.name) == folded(name.trimmed()); };
    if (name.trimmed().isEmpty() || std::ranges::any_of(allReviews(database), isNamesake)) {
        throw Error(Fault::BadInput, Tr::tr("Give the review a name that no other has."));
    }
    const AccessModel model = withoutDoubtfulRules(database, loadProjectModel(database, projectId));
    const QList<ReviewLine> lines = linesFromCache(database, model, projectId);
    const qint64 number = database.insert(
        "INSERT INTO reviews (name, project_id, project_path, started_at, synced_at, history_mark) "
        "VALUES (?, ?, ?, ?, ?, (SELECT coalesce(max(n), 0) FROM access_history))",
        {name.trimmed(), projectId, model.pathOf(projectId), isoNow(), oldestReading(database, model, projectId)});
    // The letter keeps a spreadsheet from taking a key for a number.
    const QString prefix = 'r' + QUuid::createUuid().toString(QUuid::Id128).left(8) + '-';
    for (qsizetype index = 0; index < lines.size(); ++index) {
        const ReviewLine& line = lines[index];
        database.run(R"(
            INSERT INTO review_lines (review, line, kind, id, path, project_id, scope, grantee_kind, grantee_id, grantee,
                                      capabilities, people, is_new) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))",
                     {number, prefix + QString::number(index + 1), kindName(line.item.kind()), line.item.id, line.path,
                      line.projectId, line.scope, kindName(line.grantee.kind()), line.grantee.id, line.granteeName,
                      line.capabilities.join('|'), ifKnown(line.people), ifKnown(line.isNew)});
    }
    store.touch("reviews");
    return reviewNamed(database, name);
}

void decide(Store& store, const QString& name, const QList<ReviewDecision>& decisions, const QString& reviewer) {
    Database& database = store.database();
    const AccessReview review = openReviewNamed(database, name);
    if (reviewer.trimmed().isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("Say who decides, since the evidence names them."));
    }
    for (const ReviewDecision& decision : decisions) {
        if (database.value("SELECT review FROM review_lines WHERE line = ?", {decision.line}) != review.number) {
            throw Error(Fault::BadInput, Tr::tr("%1 is no line of this review.").arg(inQuotes(decision.line)));
        }
        database.run("INSERT INTO review_decisions (line, decision, note, reviewer, decided_at) VALUES (?, ?, ?, ?, ?)",
                     {decision.line, decision.word, orNull(decision.note), reviewer.trimmed(), isoNow()});
    }
    store.touch("reviews");
}

void discardReview(Store& store, const QString& name) {
    store.database().run("DELETE FROM reviews WHERE n = ?", {openReviewNamed(store.database(), name).number});
    store.touch("reviews");
}

} // namespace tw
