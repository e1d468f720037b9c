#include "ui/kit/commanddialog.h"

#include "services/core/text.h"
#include "ui/kit/basics.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>

namespace tw {

void showCommands(QWidget* parent, const QList<CommandLine>& commands, bool writes) {
    auto* dialog = new Dialog(Tr::tr("Do this on the command line"), Tr::tr("Copy"), parent);
    QPlainTextEdit* text = codeEditor("commands", Tr::tr("Commands"));
    auto* applies = new QCheckBox(Tr::tr("Have the command apply the plan, instead of only printing it"));
    applies->setObjectName("yes");
    const auto fill = [=] {
        QList<CommandLine> shown = commands;
        for (CommandLine& command : shown) {
            command.addFlag("--yes", applies->isChecked());
        }
        text->setPlainText(shellText(shown));
    };
    fill();
    text->setReadOnly(true);
    text->setPlaceholderText(Tr::tr("No command is needed, because nothing would change."));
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

void offerCommands(Dialog& dialog, const CommandMaker& make) {
    dialog.onClick(addCommandButton(dialog), [&dialog, make] { showCommands(&dialog, make(), false); });
}

} // namespace tw
