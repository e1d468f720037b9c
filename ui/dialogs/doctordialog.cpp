#include "ui/dialogs/doctordialog.h"

#include "services/core/text.h"
#include "services/support/doctor.h"
#include "ui/dialogs/commanddialog.h"
#include "ui/widgets/dataview.h"

namespace tw {

void showDoctor(Shell& shell, QWidget* parent) {
    auto* dialog = new Dialog(Tr::tr("Check this site's replies"), Tr::tr("Copy the report"), parent);
    auto* checks = new TableView(Tr::tr("Checks"), TableModel::Style::Readable);
    checks->setEmptyText(Tr::tr("Trying each call that reads, once. Nothing is changed."));
    dialog->body().addWidget(checks);
    dialog->mainButton().setEnabled(false);
    dialog->resize(900, 560);
    offerCommands(*dialog, shell.profile, [] { return QList<CommandLine>{{"doctor"}}; });
    dialog->onClick(&dialog->mainButton(), [dialog, checks] {
        checks->selectAll();
        checks->copySelection();
        dialog->accept();
    });
    shell.site.launcher().start(
        dialog, [session = &shell.site.session()](const std::stop_token& stop) { return examineSite(session, stop); },
        [dialog, checks](const Report& report) {
            checks->setTable(report.table);
            dialog->news().say(report.incomplete ? Tone::Warning : Tone::Good, report.summary);
            dialog->mainButton().setEnabled(true);
        },
        [dialog, checks](const Error& error) {
            checks->setEmptyText({});
            dialog->news().say(Tone::Bad, error.message());
        });
    dialog->open();
}

} // namespace tw
