#include "services/audit/audit.h"
#include "services/core/error.h"
#include "services/core/text.h"
#include "services/questions/question.h"

namespace tw {
namespace {

SavedQuestion savedQuestionNamed(const Policy& policy, const QString& typed) {
    const QString name = typed.trimmed().toLower();
    const auto example = std::ranges::find(exampleQuestions(), name, &SavedQuestion::name);
    if (!policy.questions.contains(name) && example == exampleQuestions().end()) {
        throw Error(
            Fault::BadInput,
            policy.questions.isEmpty()
                ? Tr::tr(
                      "There is no question %1. On the command line, use --policy to name the policy file that has it.")
                      .arg(inQuotes(typed))
                : Tr::tr("The policy has no question %1. Give one of: %2.")
                      .arg(inQuotes(typed), policy.questions.keys().join(", ")));
    }
    return policy.questions.contains(name) ? policy.questions[name] : *example;
}

/// If the policy exempts or accepts some of the question's findings, adds a column `verdict` that marks them, so that
/// no action is taken on them.
Report answerWithVerdicts(Database& database, const Policy& policy, const SavedQuestion& question) {
    Report report = question.answer(database);
    const Policy::Limits limits = policy.limitsFor(question.name);
    const bool sparesSome = !limits.exemptTags.isEmpty() || !limits.exemptProjects.isEmpty() ||
                            std::ranges::count(policy.exceptions, question.name, &Policy::Exception::rule) > 0;
    if (question.severity.isEmpty() || !sparesSome || report.table.columns.find("verdict") != nullptr) {
        return report;
    }
    const Table judged = auditReport(runAudits(database, policy, {question.name}), true).table;
    QHash<QString, QVariant> verdicts;
    for (qsizetype row = 0; row < judged.rows.size(); ++row) {
        verdicts[judged.cell(row, field::id).toString()] = judged.cell(row, "verdict");
    }
    report.table = tableOf(database, report);
    report.query.reset();
    for (qsizetype row = 0; row < report.table.rows.size(); ++row) {
        const QVariant verdict = verdicts.value(report.table.cell(row, field::id).toString(), "exempt");
        report.table.rows[row] << verdict;
    }
    report.table.columns.state("verdict", Tr::tr("Verdict"));
    report.brief << (report.brief.isEmpty() ? QStringList() : QStringList{"verdict"});
    report.findings = {{"verdict", Comparison::Is, "finding"}};
    return report;
}

Report listOfQuestions(const QList<SavedQuestion>& saved) {
    Report report{
        {Columns().name().text("title", Tr::tr("Title")).state("severity", Tr::tr("Severity")).ranked(severities)}};
    for (const SavedQuestion& each : saved) {
        report.table.rows.append({each.name, orNull(each.title), orNull(each.severity)});
    }
    report.summary = saved.isEmpty() ? Tr::tr("No question has been saved yet. On the command line, `question list "
                                              "--examples` shows some that you can run.")
                                     : QString();
    return report;
}

} // namespace

void askAboutSaved(QList<Question>& all) {
    Question run{
        .command = "question run", .help = Tr::tr("Answer a saved question"), .policy = Question::PolicyUse::Whole};
    const auto name = run.text({.name = "NAME",
                                .help = Tr::tr("The name of a question in the policy file, or of an example"),
                                .initial = exampleQuestions().first().name});
    run.answer = [=](const Inquiry& in) {
        return answerWithVerdicts(in.database, in.policy, savedQuestionNamed(in.policy, in[name]));
    };

    Question list{.command = "question list",
                  .help = Tr::tr("The saved questions of a policy file"),
                  .policy = Question::PolicyUse::Whole};
    const auto examples = list.flag(
        {.name = "--examples", .help = Tr::tr("List the example questions that come with Tabwarden instead")});
    list.answer = [=](const Inquiry& in) {
        return listOfQuestions(in[examples] ? exampleQuestions() : in.policy.questions.values());
    };
    all << run << list;
}

} // namespace tw
