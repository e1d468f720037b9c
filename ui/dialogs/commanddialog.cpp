#include "ui/dialogs/commanddialog.h"

#include "services/core/text.h"
#include "services/operations/preview/preview.h"
#include "ui/widgets/basics.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>

namespace tw {
namespace {

void showCommands(QWidget* parent, const Profile& profile, const QList<CommandLine>& commands, bool writes) {
    auto* dialog = new Dialog(Tr::tr("The same on the command line"), Tr::tr("Copy"), parent);
    QPlainTextEdit* text = codeEditor("commands", Tr::tr("Commands"));
    auto* applies = new QCheckBox(Tr::tr("With --yes, which applies it instead of printing the plan"));
    applies->setObjectName("yes");
    const auto fill = [=] {
        QList<CommandLine> shown = commands;
        for (CommandLine& command : shown) {
            command.addOption("--profile", profile.id.isEmpty() ? QString() : profile.name)
                .addFlag("--yes", applies->isChecked());
        }
        text->setPlainText(shellText(shown));
    };
    fill();
    text->setReadOnly(true);
    text->setPlaceholderText(Tr::tr("There is nothing to do."));
    dialog->body().addWidget(text);
    dialog->body().addWidget(applies);
    applies->setVisible(writes);
    dialog->resize(760, 300);
    QObject::connect(applies, &QCheckBox::toggled, dialog, fill);
    dialog->onClick(&dialog->mainButton(), [dialog, text] {
        QApplication::clipboard()->setText(text->toPlainText());
        dialog->accept();
    });
    dialog->open();
}

QPushButton* addCommandButton(Dialog& dialog) {
    return dialog.addButton("commandLine", Tr::tr("Command line…"));
}

} // namespace

void offerCommands(Dialog& dialog, const Profile& profile, const CommandMaker& make) {
    dialog.onClick(addCommandButton(dialog),
                   [&dialog, profile, make] { showCommands(&dialog, profile, make(), false); });
}

void offerPlanCommands(Dialog& dialog, Shell& shell, const std::function<PlanDialog::Planner()>& make) {
    const auto refuse = [&dialog](const Error& error) { dialog.news().say(Tone::Bad, error.message()); };
    dialog.onClick(addCommandButton(dialog), [&dialog, &shell, make, refuse] {
        shell.site.launcher().start(
            &dialog, make(),
            [&dialog, &shell, refuse](const Plan& plan) {
                shell.site.launcher().start(
                    &dialog,
                    [cache = &shell.site.cache(), plan](const std::stop_token& stop) {
                        return awaited(
                            cache->read([plan](Database& database) { return commandsFor(database, plan); }, stop));
                    },
                    [&dialog, &shell](const QList<CommandLine>& commands) {
                        showCommands(&dialog, shell.profile, commands, true);
                    },
                    refuse);
            },
            refuse);
    });
}

} // namespace tw
