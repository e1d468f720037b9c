#include "services/core/error.h"
#include "services/core/text.h"
#include "services/questions/question.h"

namespace tw {
namespace {

SavedQuestion savedQuestionNamed(const Policy& policy, const QString& typed) {
    const QString name = typed.trimmed().toLower();
    const auto example = std::ranges::find(exampleQuestions(), name, &SavedQuestion::name);
    if (!policy.questions.contains(name) && example == exampleQuestions().end()) {
        throw Error(Fault::BadInput,
                    policy.questions.isEmpty()
                        ? Tr::tr("There is no question %1. Give the policy file that has it with --policy.")
                              .arg(inQuotes(typed))
                        : Tr::tr("The policy has no question %1. Give one of: %2.")
                              .arg(inQuotes(typed), policy.questions.keys().join(", ")));
    }
    return policy.questions.contains(name) ? policy.questions[name] : *example;
}

Report listOfQuestions(const QList<SavedQuestion>& saved) {
    Report report{{Columns().name().text("title", Tr::tr("Title")).state("severity", Tr::tr("Severity"))}};
    for (const SavedQuestion& each : saved) {
        report.table.rows.append({each.name, orNull(each.title), orNull(each.severity)});
    }
    report.summary = saved.isEmpty()
                         ? Tr::tr("No question is saved yet. `question list --examples` has some that you can run.")
                         : QString();
    return report;
}

} // namespace

void askAboutSaved(QList<Question>& all) {
    Question run{
        .command = "question run", .help = Tr::tr("Answer a saved question"), .policy = Question::PolicyUse::Whole};
    const auto name = run.text({.name = "NAME",
                                .help = Tr::tr("In the policy file, or of an example"),
                                .initial = exampleQuestions().first().name});
    run.answer = [=](const Inquiry& in) { return savedQuestionNamed(in.policy, in[name]).answer(in.database); };

    Question list{.command = "question list",
                  .help = Tr::tr("The saved questions of a policy file"),
                  .policy = Question::PolicyUse::Whole};
    const auto examples = list.flag({.name = "--examples", .help = Tr::tr("Instead, those that come with Tabwarden")});
    list.answer = [=](const Inquiry& in) {
        return listOfQuestions(in[examples] ? exampleQuestions() : in.policy.questions.values());
    };
    all << run << list;
}

} // namespace tw
