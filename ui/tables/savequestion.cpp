#include "ui/tables/savequestion.h"

#include "ui/kit/formdialog.h"
#include "ui/kit/manual.h"

namespace tw {

void askToSaveQuestion(OpenSite& site, PolicyFile& policy, QWidget* parent, const SavedQuestion& question,
                       bool namesItems) {
    auto* form = new FormDialog(Tr::tr("Save as a question"), parent, Tr::tr("Save"));
    setManualPage(form, "questions.md#save");
    const auto title = form->addText("title", Tr::tr("Title"), question.label(),
                                     Tr::tr("Such as: Large workbooks of people who have left"));
    QList<Choice> levels{{{},
                          namesItems ? Tr::tr("No, only save the question")
                                     : Tr::tr("No (an audit needs columns named “kind” and “id”)")}};
    for (const QString& level : namesItems ? severities : QStringList()) {
        levels.append({level, Tr::tr("Yes, with %1 severity").arg(level)});
    }
    const auto severity = form->addChoice("severity", Tr::tr("Use as an audit"), levels, question.severity);
    const auto path = form->addPath("file", Tr::tr("Policy file"), policy.pathToSave(), Tr::tr("JSON (*.json)"));
    form->addNote(Tr::tr("The question is saved, not its rows, so its answer is always up to date. To give your team "
                         "the question, share the policy file."));
    const auto entered = [=] {
        if (title().trimmed().isEmpty()) {
            throw Error(Fault::BadInput, Tr::tr("Give the question a title."));
        }
        SavedQuestion saved = question;
        saved.title = title().simplified();
        saved.severity = severity();
        QList<SavedQuestion> others =
            QFile::exists(path()) ? readPolicy(path()).questions.values() : QList<SavedQuestion>();
        // A question that is already in the file keeps its name, because scripts and exceptions refer to it by that.
        const bool isThere =
            others.removeIf([&question](const SavedQuestion& each) { return each.name == question.name; }) > 0;
        if (std::ranges::any_of(
                others, [&saved](const SavedQuestion& each) { return folded(each.label()) == folded(saved.title); })) {
            throw Error(Fault::BadInput, Tr::tr("A saved question already has this title. Choose another title, or "
                                                "edit that question under Questions."));
        }
        saved.name = isThere ? question.name : freeQuestionName(saved.title, others);
        return saved;
    };
    form->openToRun(
        [&site, &policy, entered, path] {
            const SavedQuestion saved = entered();
            policy.save(saved, path());
            site.report(Tone::Good,
                        Tr::tr("Saved %1. It is in the side bar and under Questions.").arg(inQuotes(saved.title)));
        },
        [&site, entered, path] {
            const SavedQuestion saved = entered();
            CommandLine line{"question save", {saved.name}};
            line.addOption("--list", saved.lists.join(','))
                .addOption("--sql", saved.sql)
                .addOption("--search", saved.search)
                .addOption("--in", saved.project);
            for (const Condition& condition : saved.where) {
                line.addOption("--where", condition.text());
            }
            return site.withProfile({line.addOption("--title", saved.title)
                                         .addOption("--severity", saved.severity)
                                         .addOption("--policy", path())});
        });
}

} // namespace tw
