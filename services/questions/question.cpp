#include "services/questions/question.h"

#include "services/core/text.h"
#include "services/lineage/lookup.h"

// Declares a file's function and calls it, so that a new file of questions needs no header.
#define TABWARDEN_QUESTIONS(declare)                                                                                   \
    void declare(QList<Question>&);                                                                                    \
    declare(all)

namespace tw {

const QList<Question>& questions() {
    static const QList<Question> declared = [] {
        QList<Question> all;
        TABWARDEN_QUESTIONS(askAboutToday);
        TABWARDEN_QUESTIONS(askAboutListings);
        TABWARDEN_QUESTIONS(askAboutLineage);
        TABWARDEN_QUESTIONS(askAboutStewardship);
        TABWARDEN_QUESTIONS(askAboutWarehouse);
        TABWARDEN_QUESTIONS(askAboutAccess);
        TABWARDEN_QUESTIONS(askAboutProjects);
        TABWARDEN_QUESTIONS(askAboutAudience);
        TABWARDEN_QUESTIONS(askAboutAudits);
        TABWARDEN_QUESTIONS(askAboutJobs);
        TABWARDEN_QUESTIONS(askAboutLogins);
        TABWARDEN_QUESTIONS(askAboutRefreshUse);
        TABWARDEN_QUESTIONS(askAboutLicences);
        TABWARDEN_QUESTIONS(askAboutTotals);
        TABWARDEN_QUESTIONS(askAboutRetiring);
        TABWARDEN_QUESTIONS(askAboutReviews);
        TABWARDEN_QUESTIONS(askAboutSaved);
        return all;
    }();
    return declared;
}

const Question& question(const QString& command) {
    const auto found = std::ranges::find(questions(), command, &Question::command);
    if (found == questions().end()) {
        qFatal("No question has the command %s", qPrintable(command));
    }
    return *found;
}

Input<Record> Question::lineageSubject(const QString& help, const QString& onlyKind) {
    return item({.name = "ID",
                 .help = help,
                 .label = onlyKind.isEmpty() ? Tr::tr("A database, table, column or field") : lookOf(onlyKind).singular,
                 .kinds = {Kind::LineageNode},
                 .lineageKind = onlyKind});
}

QList<qint64> rootsOf(Database& database, const Record& subject) {
    return subject.id().isEmpty() ? findNodes(database, subject[field::kind], subject.name())
                                  : nodesOf(database, subject.ref());
}

} // namespace tw
