#include "services/reviews/evidence.h"

#include "services/access/capabilities.h"
#include "services/access/past.h"
#include "services/access/reports.h"
#include "services/access/rulelists.h"
#include "services/access/verdict.h"
#include "services/cache/status.h"
#include "services/core/error.h"
#include "services/core/text.h"
#include "services/formats/htmlpage.h"
#include "services/reviews/reports.h"
#include "services/reviews/start.h"
#include "services/transfer/tableexport.h"

#include <QCryptographicHash>
#include <QDir>

namespace tw {
namespace {

const QString checksumFile = "SHA256SUMS";
const QString pageFile = "review.html";

struct Exhibit {
    QString file;
    QString title;
    Table table;
};

/// Why the user has access. It does not name the item, so that many items can share one reason.
QString groundOfAccess(const AccessModel& model, const Decision& decision) {
    switch (decision.ground) {
    case Ground::Administrator:
        return Tr::tr("A %1 is not bound by permission rules").arg(roleLabel(decision.grantee));
    case Ground::ProjectOwner:
        return Tr::tr("They own the project %1").arg(model.nameOf(decision.holder));
    case Ground::ProjectLeader:
        return Tr::tr("The project %2 is led by %1")
            .arg(granteePhrase(model, decision.grantee), model.nameOf(decision.holder));
    case Ground::Owner:
        return Tr::tr("They own it");
    default:
        return Tr::tr("A permission rule allows %1").arg(granteePhrase(model, decision.grantee));
    }
}

/// A row for each person and each reason for which they could view something.
Table accessTable(const PastAccess& past, const QString& projectId) {
    const AccessModel& model = past.model;
    // Items to which everybody has the same access are judged once.
    QHash<std::pair<QString, const Rules*>, std::pair<const AccessModel::Item*, qint64>> alike;
    for (const AccessModel::Item* item : model.inProject(projectId)) {
        if (!past.newcomers.contains(item->id)) {
            auto& [first, count] = alike[likenessOf(model, *item)];
            first = count++ == 0 ? item : first;
        }
    }
    struct Reach {
        Decision decision;
        qint64 items = 0;
        QString example;
    };
    QList<QList<Reach>> reaches(model.users.size());
    Evaluator evaluator(model, "Read");
    for (const auto& [item, count] : std::as_const(alike)) {
        const Audience audience = evaluator.workOutAudience(*item);
        const UserSet people = audience.allowed | audience.unknown;
        const QString path = model.pathOf(item->id);
        for (qsizetype user = 0; user < reaches.size(); ++user) {
            if (people.contains(user)) {
                const Decision decision =
                    audience.unknown.contains(user) ? Decision{Answer::Unknown} : evaluator.decide(user, *item);
                const auto known = std::ranges::find(reaches[user], decision, &Reach::decision);
                Reach& reach =
                    known != reaches[user].end() ? *known : reaches[user].emplace_back(Reach{decision, 0, path});
                reach.items += count;
                reach.example = std::min(reach.example, path);
            }
        }
    }
    Table table{{"user_id", "user_name", "login", "site_role", "reason", "items", "example"}};
    for (qsizetype index = 0; index < reaches.size(); ++index) {
        const AccessModel::User& user = model.users[index];
        for (const Reach& reach : past.newcomers.contains(user.id) ? QList<Reach>() : reaches[index]) {
            table.rows.append(
                {user.id, user.name, user.login, user.role,
                 reach.decision.answer == Answer::Unknown ? Tr::tr("Not known") : groundOfAccess(model, reach.decision),
                 reach.items, reach.example});
        }
    }
    return table;
}

Table membersTable(const PastAccess& past, const QList<ReviewLine>& lines) {
    QMap<std::pair<QString, QString>, ItemRef> groups;
    for (const ReviewLine& line : lines) {
        if (line.grantee.kind() != Kind::User) {
            groups[{line.granteeName, line.grantee.id}] = line.grantee;
        }
    }
    Table table{{"grantee_kind", "grantee_id", "grantee", "user_id", "user_name", "login"}};
    for (const auto& [key, group] : groups.asKeyValueRange()) {
        const QVariantList start{kindName(group.kind()), group.id, key.first};
        const std::optional<UserSet> people = peopleOf(past.model, group.id);
        if (!people) {
            table.rows << start + QVariantList{{}, Tr::tr("Not known"), {}};
        }
        for (qsizetype index = 0; people && index < past.model.users.size(); ++index) {
            if (const AccessModel::User& user = past.model.users[index];
                people->contains(index) && !past.newcomers.contains(user.id)) {
                table.rows << start + QVariantList{user.id, user.name, user.login};
            }
        }
    }
    return table;
}

Table wordsTable(Database& database, const AccessReview& review) {
    Table table{{"line", "decision", "reviewer", "decided_at", "note", "recorded_by"}};
    for (const ReviewDecision& each : decisionsOf(database, review)) {
        table.rows.append({each.line, each.word, each.reviewer, each.decidedAt, each.note, orNull(each.recordedBy)});
    }
    return table;
}

/// With those of any undo.
Table stepsTable(Database& database, const AccessReview& review) {
    Table table{{"plan_id", "kind", "id", "name", "status", "detail", "updated_at"}};
    database.each("SELECT " + table.keys().join(", ") +
                      R"( FROM journal_rows WHERE plan_id IN (
                WITH RECURSIVE closing(id) AS (SELECT plan_id FROM review_plans WHERE review = ?
                                               UNION SELECT p.id FROM plans p JOIN closing c ON p.undoes = c.id)
                SELECT id FROM closing) ORDER BY n)",
                  {review.number}, [&table](const Row& row) {
                      QVariantList& cells = table.rows.emplace_back();
                      for (int index = 0; index < table.columns.size(); ++index) {
                          cells << row.at(index);
                      }
                  });
    return table;
}

QStringList peopleRemovedIn(Database& database, const AccessReview& review) {
    return database.texts(R"(
        SELECT DISTINCT j.name FROM review_plans r JOIN journal_rows j USING (plan_id)
        WHERE r.review = ? AND j.action = 'member_remove' AND j.status = 'done' AND NOT EXISTS (
            SELECT 1 FROM journal_rows back JOIN plans p ON p.id = back.plan_id
            WHERE p.undoes = j.plan_id AND back.id = j.id AND back.status = 'done'))",
                          {review.number});
}

/// The first page of the evidence: the review's facts, and what was revoked from whom.
void writeSummary(HtmlPage& page, const AccessReview& review, const Closing& closing, const QList<ReviewLine>& lines,
                  const QStringList& removals) {
    constexpr qsizetype mostRows = 12;
    QSet<QString> grantees;
    QStringList reviewers;
    QMap<QString, QList<const ReviewLine*>> revoked;
    qint64 keptRisks = 0;
    for (const ReviewLine& line : lines) {
        grantees << line.grantee.id;
        reviewers << (line.decision.recordedBy.isEmpty()
                          ? line.decision.reviewer
                          : Tr::tr("%1 (recorded by %2)").arg(line.decision.reviewer, line.decision.recordedBy));
        keptRisks += line.decision.word == keepWord && line.isRisky() ? 1 : 0;
        if (line.decision.word == revokeWord) {
            revoked[line.granteeName] << &line;
        }
    }
    reviewers.removeDuplicates();
    const qint64 kept = std::ranges::count(lines, keepWord, [](const ReviewLine& line) { return line.decision.word; });
    const QLocale locale;
    page.startTable({Tr::tr("Reviewed"), scopeOfReview(review)}, Tr::tr("Summary"));
    page.addRow({Tr::tr("Period"), Tr::tr("From %1 to %2").arg(review.startedAt.left(10), isoNow().left(10))});
    page.addRow({Tr::tr("Users and groups"), locale.toString(grantees.size())});
    page.addRow({Tr::tr("Permission rules kept"), Tr::tr("%L1 (with a high risk: %L2)").arg(kept).arg(keptRisks)});
    page.addRow({Tr::tr("Permission rules revoked"), locale.toString(lines.size() - kept)});
    if (!removals.isEmpty()) {
        page.addRow({Tr::tr("People taken out of a group"), someOf(removals, mostRows)});
    }
    page.addRow({Tr::tr("Decided by"), someOf(reviewers, mostRows)});
    page.addRow(
        {Tr::tr("Signed off by"), closing.signedOffBy.isEmpty() ? Tr::tr("Nobody was named") : closing.signedOffBy});
    page.addRow({Tr::tr("Closed with the Tableau account"), closing.account});
    if (revoked.isEmpty()) {
        return;
    }
    page.startTable({Tr::tr("User or group"), Tr::tr("On"), Tr::tr("No longer allowed")}, Tr::tr("What was revoked"));
    for (const QString& name : revoked.keys().mid(0, mostRows)) {
        QStringList paths;
        QStringList capabilities;
        for (const ReviewLine* line : std::as_const(revoked[name])) {
            paths << line->path;
            capabilities << allowedInWords(*line).split(", ");
        }
        paths.removeDuplicates();
        capabilities.removeDuplicates();
        page.addRow({name, someOf(paths, 3), capabilities.join(", ")});
    }
    if (revoked.size() > mostRows) {
        page.addRow({Tr::tr("and %L1 more, listed below").arg(revoked.size() - mostRows), {}, {}});
    }
}

QString cellInWords(const QString& key, const QVariant& value) {
    if (key == "site_role") {
        return roleLabel(value.toString());
    }
    if (key.endsWith("kind")) {
        return lookOf(value.toString()).singular;
    }
    if (value.typeId() == QMetaType::Bool) {
        return value.toBool() ? Tr::tr("Yes") : Tr::tr("No");
    }
    return value.toString();
}

void writeExhibits(HtmlPage& page, const QList<Exhibit>& exhibits) {
    for (const auto& [file, heading, table] : exhibits) {
        // Ids and the API's names are for programs, and are in the files.
        QStringList keys = table.keys();
        keys.removeIf([](const QString& key) {
            return key.endsWith("_id") || QStringList{"id", "scope", "capabilities", "repeats"}.contains(key);
        });
        QStringList labels;
        std::ranges::transform(keys, std::back_inserter(labels), sentenceCase);
        page.startTable(labels, QString("%1 (%2)").arg(heading, file));
        for (const QVariantList& row : table.rows) {
            QStringList cells;
            for (const QString& key : std::as_const(keys)) {
                const QVariant& value = row[table.columns.indexOf(key)];
                cells << cellInWords(key, value);
            }
            page.addRow(cells);
        }
    }
}

void writeChecksums(const QDir& folder, const QStringList& files) {
    WholeFile sums(folder.filePath(checksumFile));
    for (const QString& name : files) {
        QFile file(folder.filePath(name));
        QCryptographicHash hash(QCryptographicHash::Sha256);
        if (!file.open(QIODevice::ReadOnly) || !hash.addData(&file)) {
            throw Error(Fault::Storage, Tr::tr("Cannot read %1: %2.").arg(file.fileName(), file.errorString()));
        }
        sums.write(hash.result().toHex() + "  " + name.toUtf8() + '\n');
    }
    sums.commit();
}

} // namespace

std::optional<PastAccess> accessAtStart(Database& database, const AccessReview& review) {
    const QString historyStart = accessHistoryStart(database);
    if (historyStart.isEmpty() || historyStart > review.startedAt) {
        return std::nullopt;
    }
    return accessAt(database, loadAccessModel(database), review.historyMark);
}

void requireRoomForEvidence(const QString& folder) {
    if (QFileInfo(folder).isFile() || QDir(folder).exists(checksumFile)) {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 is a file, or is a folder that holds evidence already. Choose another folder.")
                        .arg(QDir::toNativeSeparators(folder)));
    }
}

void writeEvidence(Database& database, const AccessReview& review, const Closing& closing) {
    requireRoomForEvidence(closing.folder);
    const std::optional<PastAccess> atStart = accessAtStart(database, review);
    const PastAccess past = atStart ? *atStart : PastAccess{loadAccessModel(database)};
    const Report lines = reviewLinesReport(database, review.name);
    const QList<ReviewLine> decided = linesOf(database, review);
    const QList<Exhibit> exhibits{
        {"changes.csv", Tr::tr("What was changed"), stepsTable(database, review)},
        {"decisions.csv", Tr::tr("Each permission rule, and what was decided"), lines.table},
        {"access.csv", Tr::tr("Who could view something, and why"), accessTable(past, review.projectId)},
        {"members.csv", Tr::tr("Who was in the groups"), membersTable(past, decided)},
        {"decision-log.csv", Tr::tr("Every decision, in order"), wordsTable(database, review)}};
    const QDir directory(closing.folder);
    directory.mkpath(".");
    QStringList files{pageFile};
    for (const Exhibit& exhibit : exhibits) {
        exportTable(exhibit.table, directory.filePath(exhibit.file));
        files << exhibit.file;
    }
    const QList<SiteIdentity> site = siteIdentities(database);
    const QString period = Tr::tr("The review began at %1, with permissions read at %2 or later, and was closed at %3.")
                               .arg(review.startedAt, review.syncedAt, isoNow());
    const QString note = joinSentences(
        {Tr::tr("The site is %1.").arg(site.last().server + '/' + site.last().contentUrl), closing.remarks,
         virtualConnectionsLeftOut(database, review.projectId), accessCoverage(database).caveat});
    const QString method = joinSentences(
        {period,
         atStart ? Tr::tr("Access and group members are shown as they were when the review began, without users and "
                          "content that have been deleted since.")
                 : Tr::tr("The cache was rebuilt during the review, so access and group members are shown as they were "
                          "when the review was closed."),
         Tr::tr("Reviewers' names are as entered by the person who ran Tabwarden. To verify these files, run "
                "“sha256sum -c SHA256SUMS”.")});
    HtmlPage page(directory.filePath(pageFile), Tr::tr("Access review: %1").arg(review.name), note);
    writeSummary(page, review, closing, decided, peopleRemovedIn(database, review));
    page.addParagraph(method);
    writeExhibits(page, exhibits);
    page.commit();
    writeChecksums(directory, files);
}

} // namespace tw
