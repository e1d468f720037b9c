#include "ui/features/exports/savedexportspage.h"

#include "services/core/text.h"
#include "ui/forms/taskdialog.h"
#include "ui/kit/commanddialog.h"
#include "ui/plans/rowbuttons.h"

#include <QDesktopServices>

namespace tw {

void runAndOpenFolder(OpenSite& site, QWidget* parent, const SavedExport& saved) {
    TaskDialog::run(
        site, parent, Tr::tr("Exporting %1").arg(inQuotes(saved.name)), saved.batch.folder,
        [&site, saved](const OnProgress& onProgress, const std::stop_token& stop) {
            return runSavedExport(&site, saved, onProgress, stop);
        },
        [folder = saved.batch.folder] { QDesktopServices::openUrl(QUrl::fromLocalFile(folder)); });
}

QWidget* makeSavedExportsPage(OpenSite& site, Tables& tables) {
    ReportView* page = tables.report(Tr::tr("Saved exports"));
    page->setSource(savedExportsReport);
    const auto withExport = [&site, page](const std::function<void(const SavedExport&)>& run) {
        return [&site, page, run](const QString& name) {
            site.read(page, [name](Database& database) { return savedExportNamed(database, name); }, run);
        };
    };
    forNamedRow(page->footer().addButton("runExport", Tr::tr("Run"), "play-fill"), &page->table(),
                withExport([&site, page](const SavedExport& saved) { runAndOpenFolder(site, page, saved); }));
    forNamedRow(page->footer().addButton("exportCommand", Tr::tr("Command line…"), "terminal"), &page->table(),
                withExport([&site, page](const SavedExport& saved) {
                    showCommands(page, site.withProfile({saved.commandLine()}), false);
                }));
    forNamedRow(page->footer().addButton("removeExport", Tr::tr("Remove…"), "trash"), &page->table(),
                [&site, page](const QString& name) {
                    confirm(page,
                            Tr::tr("Remove the saved export %1? The files that it has saved stay.").arg(inQuotes(name)),
                            Tr::tr("Remove"), [&site, page, name] {
                                site.run(
                                    page,
                                    [&site, name](const std::stop_token&) {
                                        return awaited(site.cache().write(
                                            [name](Store& store) { removeSavedExport(store, name); }));
                                    },
                                    [] {});
                            });
                });
    return page;
}

} // namespace tw
