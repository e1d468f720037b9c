#include "services/reviews/sheets.h"

#include "services/core/text.h"
#include "services/engine/ownwrites.h"
#include "services/formats/csv.h"
#include "services/formats/editfile.h"
#include "services/formats/xlsx.h"
#include "services/reviews/reports.h"
#include "services/transfer/tableexport.h"

#include <QTemporaryDir>

namespace tw {
namespace {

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

qint64 writeReviewSheet(const QList<ReviewLine>& lines, const QString& path) {
    const Table table = sheetOf(lines);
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
