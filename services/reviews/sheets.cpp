#include "services/reviews/sheets.h"

#include "services/access/capabilities.h"
#include "services/access/rulelists.h"
#include "services/core/text.h"
#include "services/engine/ownwrites.h"
#include "services/formats/csv.h"
#include "services/formats/editfile.h"
#include "services/formats/xlsx.h"
#include "services/transfer/tableexport.h"

#include <QTemporaryDir>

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
        .text("note", Tr::tr("Note"));
}

QVariantList sheetRow(const ReviewLine& line, const ReviewDecision& decision) {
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
            orNull(decision.note)};
}

qint64 countOf(const QList<ReviewLine>& lines, const QString& word) {
    return std::ranges::count(lines, word, [](const ReviewLine& line) { return line.decision.word; });
}

/// `earlierWord` is what the file has said of that line so far.
void requireOneMeaning(const EditRow& row, const ReviewLine& line, const QString& earlierWord) {
    const auto isListed = [&row](const QString& name) {
        return row.cells["capabilities"].contains(name, Qt::CaseInsensitive);
    };
    if (row.cells["decision"].trimmed().toLower() != earlierWord) {
        throw badLine(row.line,
                      Tr::tr("an earlier row has the decision %1 for the same line. Remove one of the two rows.")
                          .arg(earlierWord));
    }
    if (row.cells.contains("capabilities") && !std::ranges::all_of(line.capabilities, isListed)) {
        throw badLine(row.line,
                      Tr::tr("the capabilities have been edited, but a line can only be kept or revoked as a whole. "
                             "Restore the original capabilities, and explain any other change in the note."));
    }
    if (row.cells["note"].contains(QChar::ReplacementCharacter)) {
        throw badLine(row.line, Tr::tr("the note has characters that cannot be read. Save the file as CSV UTF-8."));
    }
}

QByteArray spreadsheetOf(const QList<ReviewLine>& lines) {
    const QTemporaryDir folder;
    QFile file(folder.filePath("review.xlsx"));
    writeReviewSheet(lines, file.fileName());
    if (!file.open(QIODevice::ReadOnly)) {
        throw Error(Fault::Storage, Tr::tr("Cannot read %1: %2.").arg(file.fileName(), file.errorString()));
    }
    return file.readAll();
}

Mailing lettersOfReview(Database& database, const AccessReview& review) {
    const Successors successors(database);

    QMap<QString, QList<ReviewLine>> byProject;
    for (const ReviewLine& line : linesOf(database, review)) {
        if (line.decision.word.isEmpty()) {
            byProject[successors.of(line.projectId)] << line;
        }
    }
    QList<ItemRef> projects;
    for (const QString& id : byProject.keys()) {
        projects.append({Kind::Project, id});
    }
    Mailing mailing = addressLetters(database, projects);
    for (Letter& letter : mailing.letters) {
        QList<ReviewLine> theirs;
        for (const Letter::Item& project : std::as_const(letter.items)) {
            theirs << byProject[project.ref.id];
        }
        letter.spreadsheet = spreadsheetOf(theirs);
    }
    return mailing;
}

} // namespace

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
                                .text("evidence", Tr::tr("Evidence"))}};
    report.brief = report.table.keys();
    for (const AccessReview& review : allReviews(database)) {
        const QList<ReviewLine> lines = linesOf(database, review);
        const qint64 fresh = std::ranges::count(lines, std::optional(true), &ReviewLine::isNew);
        report.table.rows.append({review.name, review.closedAt.isEmpty() ? "open" : "closed", review.projectPath,
                                  lines.size(), countOf(lines, {}), countOf(lines, revokeWord),
                                  lines.value(0).isNew ? fresh : QVariant(), review.startedAt, orNull(review.closedAt),
                                  orNull(review.evidence)});
    }
    report.summary = report.table.rows.isEmpty() ? Tr::tr("No access reviews yet. A review lists every permission in a "
                                                          "project so that its owner can keep or revoke each.")
                                                 : Tr::tr("%Ln review(s).", nullptr, int(report.table.rows.size()));
    return report;
}

Report reviewLinesReport(Database& database, const QString& name) {
    const AccessReview review = reviewNamed(database, name);
    const QList<ReviewLine> lines = linesOf(database, review);
    Report report{.table = {sheetColumns()
                                .text("reviewer", Tr::tr("Reviewer"))
                                .time("decided_at", Tr::tr("Decided"))
                                .text("applies_to", Tr::tr("Applies to"))
                                .text("allows", Tr::tr("Allows"))},
                  .brief = {"decision", "path", "applies_to", "grantee", "people", "new", "reviewer", "allows"}};
    for (const ReviewLine& line : lines) {
        const Stream& about = stream(kindInScope(line.scope, line.item.kind()));
        QStringList labels;
        for (const QString& capability : line.capabilities) {
            labels << capabilityLabel(about.kind, capability);
        }
        report.table.rows << (sheetRow(line, line.decision)
                              << orNull(line.decision.reviewer) << orNull(line.decision.decidedAt)
                              << (line.scope == ownScope ? about.singular : Tr::tr("%1, by default").arg(about.plural))
                              << labels.join(", "));
    }
    if (!lines.value(0).isNew) {
        report.brief.removeAll("new");
    }
    report.summary = (review.closedAt.isEmpty() ? Tr::tr("%L1 of %L2 decided; %L3 to revoke.")
                                                : Tr::tr("Closed, with %L1 of %L2 decided and %L3 revoked."))
                         .arg(lines.size() - countOf(lines, {}))
                         .arg(lines.size())
                         .arg(countOf(lines, revokeWord));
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

qint64 writeReviewSheet(const QList<ReviewLine>& lines, const QString& path) {
    Table table{sheetColumns()};
    for (const ReviewLine& line : lines) {
        // Earlier decisions are left out, or they would be credited to whoever sends the spreadsheet back.
        table.rows << sheetRow(line, {});
    }
    if (!path.endsWith(".xlsx", Qt::CaseInsensitive)) {
        return exportTable(table, path);
    }
    writeXlsx({{Tr::tr("Review"), table, {{"decision", {keepWord, revokeWord}}}}}, path);
    return table.rows.size();
}

QList<ReviewDecision> readReviewSheet(Database& database, const QString& name, const QString& path) {
    QHash<QString, ReviewLine> lines;
    for (const ReviewLine& line : linesOf(database, openReviewNamed(database, name))) {
        lines[line.key] = line;
    }
    const EditFile file = EditFile::read(path, {.neededColumns = {{"line"}, {"decision"}}});
    QList<ReviewDecision> decisions;
    QHash<QString, QString> words;
    for (qsizetype index = 0; index < file.size(); ++index) {
        const EditRow row = file.row(index);
        const auto word = [&row](const char* key, const QString& otherwise = {}) {
            return row.cells.value(key, otherwise).trimmed().toLower();
        };
        const auto line = lines.constFind(word("line"));
        if (line == lines.constEnd()) {
            throw badLine(row.line,
                          Tr::tr("%1 is not a line of this review. Check that the file belongs to this review.")
                              .arg(inQuotes(row.cells["line"])));
        }
        if (word("id", line->item.id) != line->item.id || word("grantee_id", line->grantee.id) != line->grantee.id) {
            throw badLine(row.line,
                          Tr::tr("the key in the line column belongs to another row, which happens when one column is "
                                 "sorted on its own. Start again from a new copy of the spreadsheet."));
        }
        if (word("decision") == keepWord || word("decision") == revokeWord) {
            requireOneMeaning(row, *line, words.value(line->key, word("decision")));
            words[line->key] = word("decision");
            decisions.append({line->key, word("decision"), unguardCell(row.cells["note"]).trimmed()});
        } else if (!word("decision").isEmpty()) {
            throw badLine(row.line, Tr::tr("the decision %1 is not valid. Give keep or revoke, or leave it empty.")
                                        .arg(inQuotes(row.cells["decision"])));
        }
    }
    return decisions;
}

Notice noticeOfReview(const AccessReview& review, const QString& words, const QDate& deadline) {
    const QString standard =
        Tr::tr("The attached spreadsheet lists who is allowed what in the Tableau projects below. Please choose "
               "keep or revoke in its column “decision” for each row, and send it back.");
    return {Tr::tr("Access review: %1").arg(review.name),
            Tr::tr("Hello {name},") + "\n\n" + (words.trimmed() + "\n\n" + standard).trimmed(), deadline,
            review.startedAt};
}

Task<Mailing> reviewLetters(Site* site, AccessReview review, std::stop_token stop) {
    const Freshened fresh = co_await freshenRecipients(site, QList<ItemRef>(), stop);
    const Mailing mailing = co_await site->ask(lettersOfReview, review);
    co_return mailing.withProblem(fresh.problem);
}

} // namespace tw
