#include "services/reviews/reports.h"

#include "services/access/capabilities.h"
#include "services/access/rulelists.h"
#include "services/core/text.h"

namespace tw {
namespace {

Columns sheetColumns() {
    return Columns()
        .text("line", Tr::tr("Line"))
        .identifies()
        .item()
        .text("path", Tr::tr("Path"))
        .text("scope", Tr::tr("Scope"))
        .text("grantee_kind", Tr::tr("User/group kind"))
        .as(Look::Kind)
        .hidden("grantee_id")
        .text("grantee", Tr::tr("User or group"))
        .texts("capabilities", Tr::tr("Capabilities"))
        .number("people", Tr::tr("People"))
        .flag("new", Tr::tr("New"))
        .state("decision", Tr::tr("Decision"))
        .text("note", Tr::tr("Note"))
        .time("last_used_at", Tr::tr("Last used"))
        .state("risk", Tr::tr("Risk"))
        .text("owner", Tr::tr("Project owner"))
        .text("applies_to", Tr::tr("Applies to"))
        .text("allows", Tr::tr("Allows"));
}

QVariantList sheetRow(const ReviewLine& line, const ReviewDecision& decision) {
    const Stream& about = stream(kindInScope(line.scope, line.item.kind()));
    return {line.key,
            kindName(line.item.kind()),
            line.item.id,
            line.path,
            scopeWord(line.scope),
            kindName(line.grantee.kind()),
            line.grantee.id,
            line.granteeName,
            line.capabilities,
            line.people ? *line.people : QVariant(),
            line.isNew ? *line.isNew : QVariant(),
            orNull(decision.word),
            orNull(decision.note),
            orNull(line.lastUsedAt),
            orNull(line.risk),
            orNull(line.owner),
            line.scope == ownScope ? about.singular : Tr::tr("%1, by default").arg(about.plural),
            allowedInWords(line)};
}

/// Whether an undo of one of the review's plans has taken effect, and has not been undone in turn.
bool wasUndone(Database& database, const AccessReview& review) {
    return !database
                .value(R"(
        SELECT 1 FROM review_plans r JOIN plans u ON u.undoes = r.plan_id JOIN journal_rows j ON j.plan_id = u.id
        WHERE r.review = ? AND j.status = 'done' AND j.action GLOB 'permission_*' AND NOT EXISTS (SELECT 1 FROM plans WHERE undoes = u.id))",
                       {review.number})
                .isNull();
}

struct ReviewProgress {
    qint64 lines = 0;
    qint64 undecided = 0;
    qint64 revoked = 0;

    QString inWords(const AccessReview& review) const {
        return (review.closedAt.isEmpty() ? Tr::tr("%L1 of %L2 decided; %L3 to revoke.")
                                          : Tr::tr("Closed, with %L1 of %L2 decided and %L3 revoked."))
            .arg(lines - undecided)
            .arg(lines)
            .arg(revoked);
    }
};

/// A common table expression `lines`: those of the review ?1 in the projects of the owner ?2, or of anyone, with their
/// latest decision.
const QString decidedLines = R"(
    WITH lines AS (
        SELECT l.*, (SELECT decision FROM review_decisions WHERE line = l.line ORDER BY n DESC LIMIT 1) AS decision
        FROM review_lines l WHERE review = ?1 AND (?2 IS NULL OR owner = ?2)) )";

} // namespace

QString scopeOfReview(const AccessReview& review) {
    return review.projectId.isEmpty() ? Tr::tr("The whole site") : review.projectPath;
}

QString allowedInWords(const ReviewLine& line) {
    QStringList labels;
    for (const QString& capability : line.capabilities) {
        labels << capabilityLabel(kindInScope(line.scope, line.item.kind()), capability);
    }
    return labels.join(", ");
}

Report reviewsReport(Database& database) {
    Report report{.table = {Columns()
                                .name()
                                .state("state", Tr::tr("State"))
                                .text("project", Tr::tr("Project"))
                                .number("lines", Tr::tr("Lines"))
                                .number("undecided", Tr::tr("Undecided"))
                                .number("revoked", Tr::tr("To revoke"))
                                .number("new", Tr::tr("New"))
                                .time("started_at", Tr::tr("Started"))
                                .time("closed_at", Tr::tr("Closed"))
                                .text("evidence", Tr::tr("Evidence"))
                                .texts("owners", Tr::tr("Project owners"))}};
    report.brief = report.table.keys();
    report.brief.removeLast();
    for (const AccessReview& review : allReviews(database)) {
        database.each(decidedLines +
                          R"(SELECT count(*), count(*) - count(decision), total(decision = 'revoke'), sum(is_new),
                json_group_array(DISTINCT owner) FILTER (WHERE owner NOT NULL) FROM lines)",
                      {review.number, {}},
                      [&](qint64 lines, qint64 undecided, qint64 revoked, const QVariant& fresh, QStringList owners) {
                          owners.sort(Qt::CaseInsensitive);
                          report.table.rows.append({review.name, review.closedAt.isEmpty() ? "open" : "closed",
                                                    scopeOfReview(review), lines, undecided, revoked,
                                                    fresh.isNull() ? QVariant() : fresh, review.startedAt,
                                                    orNull(review.closedAt), orNull(review.evidence), owners});
                      });
    }
    report.summary = report.table.rows.isEmpty()
                         ? Tr::tr("No access reviews yet. A review lists every permission in a project, or on the "
                                  "whole site, so that the owners can keep or revoke each.")
                         : Tr::tr("%Ln review(s).", nullptr, int(report.table.rows.size()));
    return report;
}

Report reviewLinesReport(Database& database, const QString& name, const ReviewPart& part) {
    const AccessReview review = reviewNamed(database, name);
    QList<ReviewLine> lines = linesOf(database, review, part.granteeId);
    lines.removeIf([&part](const ReviewLine& line) { return !part.owner.isEmpty() && line.owner != part.owner; });
    Report report{
        .table = {sheetColumns()
                      .text("reviewer", Tr::tr("Reviewer"))
                      .time("decided_at", Tr::tr("Decided"))
                      .text("recorded_by", Tr::tr("Recorded by"))
                      .flag("unused", Tr::tr("Unused"))
                      .text("repeats", Tr::tr("Repeats the line"))},
        .brief = {"decision", "grantee", "path", "applies_to", "risk", "new", "last_used_at", "allows", "reviewer"}};
    ReviewProgress progress{lines.size()};
    QHash<QString, QString> words;
    for (const ReviewLine& line : std::as_const(lines)) {
        words[line.key] = line.decision.word;
        progress.undecided += line.decision.word.isEmpty() ? 1 : 0;
        progress.revoked += line.decision.word == revokeWord ? 1 : 0;
    }
    QHash<QString, QStringList> followers;
    if (part.isFolded) {
        report.table.columns.number("folded", Tr::tr("Items with the same"))
            .texts("stands_for", Tr::tr("Stands for"))
            .internal();
        report.brief.insert(report.brief.indexOf("risk"), "folded");
        for (const ReviewLine& line : std::exchange(lines, {})) {
            if (!line.repeats.isEmpty() && words.value(line.repeats) == line.decision.word) {
                followers[line.repeats] << line.key;
            } else {
                lines << line;
            }
        }
    }
    for (const ReviewLine& line : std::as_const(lines)) {
        QVariantList& row = report.table.rows.emplace_back(sheetRow(line, line.decision));
        row << orNull(line.decision.reviewer) << orNull(line.decision.decidedAt) << orNull(line.decision.recordedBy)
            << (line.isUnused ? *line.isUnused : QVariant()) << orNull(line.repeats);
        if (const QStringList keys = followers.value(line.key); part.isFolded) {
            row << (keys.isEmpty() ? QVariant() : QVariant(qint64(keys.size()))) << keys;
        }
    }
    if (!lines.value(0).isNew) {
        report.brief.removeAll("new");
    }
    if (!part.granteeId.isEmpty()) {
        report.brief.removeAll("grantee");
    }
    report.summary = progress.inWords(review);
    return report;
}

Report granteesReport(Database& database, const QString& name, const QString& owner) {
    const AccessReview review = reviewNamed(database, name);
    Report report{
        .table = {Columns()
                      .item()
                      .name()
                      .state("decision", Tr::tr("Decision"))
                      .number("people", Tr::tr("People"))
                      .number("lines", Tr::tr("Lines"))
                      .number("undecided", Tr::tr("Undecided"))
                      .number("revoked", Tr::tr("To revoke"))
                      .number("risky", Tr::tr("High risk"))
                      .number("new", Tr::tr("New"))
                      .number("unused", Tr::tr("Unused"))
                      .time("last_used_at", Tr::tr("Last used"))},
        .brief = {"name", "decision", "people", "lines", "undecided", "risky", "new", "unused", "last_used_at"}};
    ReviewProgress progress;
    database.each(decidedLines + R"(
        SELECT grantee_kind, grantee_id, grantee,
            CASE WHEN count(decision) = count(*) THEN iif(min(decision) = max(decision), min(decision), 'mixed') END,
            people, count(*) AS lines, count(*) - count(decision) AS undecided, count(*) FILTER (WHERE decision = 'revoke') AS revoked,
            nullif(count(*) FILTER (WHERE risk = 'high'), iif(count(risk) < count(*), 0, -1)), sum(is_new) AS new, sum(is_unused), max(last_used_at)
        FROM lines GROUP BY grantee_id ORDER BY min(n))",
                  {review.number, orNull(owner)}, [&](const Row& row) {
                      QVariantList& cells = report.table.rows.emplace_back();
                      for (int index = 0; index < report.table.columns.size(); ++index) {
                          cells << (row.at(index).isNull() ? QVariant() : row.at(index));
                      }
                      progress = {progress.lines + row.number("lines"), progress.undecided + row.number("undecided"),
                                  progress.revoked + row.number("revoked")};
                  });
    if (report.table.cell(0, "new").isNull()) {
        report.brief.removeAll("new");
    }
    report.summary = progress.inWords(review);
    if (!review.closedAt.isEmpty() && wasUndone(database, review)) {
        report.caveat =
            Tr::tr("An undo has given back permissions that this review revoked, so its evidence is out of date.");
    }
    return report;
}

Report peopleReport(Database& database, const QString& granteeId) {
    const AccessModel model = loadAccessModel(database, QStringList());
    const std::optional<UserSet> people = peopleOf(model, granteeId);
    Report report{.table = {Columns().item().name().text("login", Tr::tr("User name")).siteRole()},
                  .brief = {"name", "site_role"},
                  .incomplete = !people};
    for (qsizetype index = 0; people && index < people->size(); ++index) {
        if (people->contains(index)) {
            const AccessModel::User& user = model.users[index];
            report.table.rows.append({kindName(Kind::User), user.id, user.name, user.login, user.role});
        }
    }
    report.summary =
        people ? Tr::tr("%1: %Ln person(people) today.", nullptr, int(people->count())).arg(model.nameOf(granteeId))
               : Tr::tr("This user or group has been deleted, or its members have not been synced.");
    return report;
}

Table sheetOf(const QList<ReviewLine>& lines) {
    Table table{sheetColumns().text("decided_so_far", Tr::tr("Decided so far"))};
    for (const ReviewLine& line : lines) {
        // In the column `decision`, an earlier one would be credited to whoever sends the spreadsheet back.
        table.rows << (sheetRow(line, {}) << orNull(line.decision.word));
    }
    return table;
}

} // namespace tw
