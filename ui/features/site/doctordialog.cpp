#include "ui/features/site/doctordialog.h"

#include "services/core/text.h"
#include "services/operations/writecheck/writecheck.h"
#include "services/support/doctor.h"
#include "ui/kit/commanddialog.h"
#include "ui/kit/tableview.h"

#include <QTemporaryDir>

namespace tw {
namespace {

Task<Report> tryWritesApart(Sites sites, Profile profile, std::stop_token stop) {
    const QTemporaryDir folder;
    const KnownSite scratch{profile, folder.filePath("scratch.db")};
    const std::shared_ptr<Site> site = co_await sites.connect(scratch, stop);
    co_return co_await tryWrites(site.get(), stop);
}

void showChecks(OpenSite& site, QWidget* parent, const QString& title, const QString& waiting,
                const CommandLine& command, const std::function<Task<Report>(const std::stop_token&)>& work) {
    auto* dialog = new Dialog(title, Tr::tr("Copy the report"), parent);
    auto* checks = new TableView(Tr::tr("Checks"), TableModel::Style::Readable);
    checks->setEmptyText(waiting);
    dialog->body().addWidget(checks);
    dialog->mainButton().setEnabled(false);
    dialog->enlarge({900, 560});
    offerCommands(*dialog, [&site, command] { return site.withProfile({command}); });
    dialog->onClick(&dialog->mainButton(), [dialog, checks] {
        checks->selectAll();
        checks->copySelection();
        dialog->accept();
    });
    site.launcher().start(
        dialog, work,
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

} // namespace

void showDoctor(OpenSite& site, QWidget* parent) {
    showChecks(site, parent, Tr::tr("Check reading from this site"),
               Tr::tr("Trying each kind of read request once. Nothing is changed."), {"doctor"},
               [session = &site.session()](const std::stop_token& stop) { return examineSite(session, stop); });
}

void askToTryWrites(OpenSite& site, const Sites& sites, QWidget* parent) {
    confirm(parent, describeWriteCheck(), Tr::tr("Run the check"), [&site, sites, parent] {
        showChecks(site, parent, Tr::tr("Check making changes on this site"),
                   Tr::tr("Trying each kind of change. This takes a few minutes."),
                   CommandLine{"doctor"}.addFlag("--writes", true),
                   [sites, profile = site.profile()](const std::stop_token& stop) {
                       return tryWritesApart(sites, profile, stop);
                   });
    });
}

} // namespace tw
