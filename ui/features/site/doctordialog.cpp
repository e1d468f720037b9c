#include "ui/features/site/doctordialog.h"

#include "services/core/text.h"
#include "services/support/doctor.h"
#include "ui/kit/commanddialog.h"
#include "ui/kit/tableview.h"

namespace tw {

void showDoctor(OpenSite& site, QWidget* parent) {
    auto* dialog = new Dialog(Tr::tr("Check this site's replies"), Tr::tr("Copy the report"), parent);
    auto* checks = new TableView(Tr::tr("Checks"), TableModel::Style::Readable);
    checks->setEmptyText(Tr::tr("Trying each call that reads, once. Nothing is changed."));
    dialog->body().addWidget(checks);
    dialog->mainButton().setEnabled(false);
    dialog->enlarge({900, 560});
    offerCommands(*dialog, [&site] { return site.withProfile({{"doctor"}}); });
    dialog->onClick(&dialog->mainButton(), [dialog, checks] {
        checks->selectAll();
        checks->copySelection();
        dialog->accept();
    });
    site.launcher().start(
        dialog, [session = &site.session()](const std::stop_token& stop) { return examineSite(session, stop); },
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
