#include "ui/features/exports/transferactions.h"

#include "services/core/text.h"
#include "services/exports/downloadall.h"
#include "services/transfer/catalog.h"
#include "services/transfer/download.h"
#include "ui/features/exports/exportdialog.h"
#include "ui/features/exports/viewdatatab.h"
#include "ui/forms/taskdialog.h"
#include "ui/kit/formdialog.h"
#include "ui/kit/savefile.h"

#include <QComboBox>

namespace tw {
namespace {

void offerRevisions(OpenSite& site, QComboBox* box, const Record& item) {
    site.launcher().start(
        box,
        [session = &site.session(), item](const std::stop_token& stop) { return listRevisions(session, item, stop); },
        [box](const Table& revisions) {
            for (const QVariantList& row : revisions.rows) {
                if (const auto cell = [&](const char* key) { return row[revisions.columns.indexOf(key)]; };
                    !cell("current").toBool() && !cell("deleted").toBool()) {
                    box->addItem(Tr::tr("Revision %1, %2")
                                     .arg(cell("revision_number").toString(),
                                          relativeTime(parseTime(cell("published_at").toString()))),
                                 cell("revision_number"));
                }
            }
        },
        [box](const Error& error) {
            box->setToolTip(plainToolTip(Tr::tr("Older revisions could not be listed. %1").arg(error.message())));
        });
}

void askToDownload(OpenSite& site, QWidget* owner, const QList<Record>& items) {
    auto* form = new FormDialog(Tr::tr("Download %1").arg(namesOf(items)), owner, Tr::tr("Download"));
    const auto folder = form->addPath("folder", Tr::tr("Folder"), usualFolder().path());
    std::function<QString()> revision = [] { return QString(); };
    if (items.size() == 1 && items.first().kind() != Kind::Project && items.first().kind() != Kind::Flow) {
        revision = form->addChoice("revision", Tr::tr("Revision"), {{{}, Tr::tr("Current revision")}});
        offerRevisions(site, form->findChild<QComboBox*>("revision"), items.first());
    } else if (std::ranges::count(items, Kind::Project, &Record::kind) > 0) {
        form->addNote(Tr::tr("A project is saved with all its content and nested projects, and a list of their owners "
                             "and tags. Existing files are never overwritten."));
    }
    const auto withExtract = form->addFlag("withExtract", Tr::tr("Include extracts"), true);
    form->openToRun(
        [=, &site] {
            const DownloadOptions chosen{withExtract(),
                                         revision().isEmpty() ? std::nullopt : std::optional(revision().toInt())};
            TaskDialog::run(
                site, owner, Tr::tr("Downloading %1").arg(namesOf(items)), folder(),
                [&site, items, chosen, to = folder()](const OnProgress& onProgress, const std::stop_token& stop) {
                    return downloadAll(&site, items, to, {chosen.withExtract, chosen.revision, onProgress}, stop);
                });
        },
        [=, &site] {
            QMap<QString, CommandLine> byKind;
            for (const Record& item : items) {
                const QString kind = kindName(item.kind());
                if (!byKind.contains(kind)) {
                    byKind[kind] = CommandLine{"download", {kind}, {{"--output", folder()}}}
                                       .addOption("--revision", revision())
                                       .addFlag("--no-extract", !withExtract());
                }
                byKind[kind].arguments << item.id();
            }
            return site.withProfile(byKind.values());
        });
}

Task<Report> saveCatalog(Cache* cache, QString folder, LineageScope scope, QUrl address, QString token, Route route,
                         std::stop_token stop) {
    const auto saving =
        cache->read([folder, scope](Database& database) { return exportCatalog(database, folder, scope); });
    Report report = co_await saving;
    if (!address.isEmpty()) {
        co_await uploadCatalog(report, address, token, route, stop);
        report.summary += ' ' + Tr::tr("Uploaded to %1.").arg(address.host());
    }
    co_return report;
}

void askForCatalog(OpenSite& site, QWidget* owner) {
    auto* form = new FormDialog(Tr::tr("Export the catalog"), owner, Tr::tr("Export"));
    const auto folder = form->addPath("folder", Tr::tr("Folder"), usualFolder().filePath("tableau-catalog"));
    const auto columns = form->addFlag("columns", Tr::tr("Include database columns"), true);
    const auto fields = form->addFlag("fields", Tr::tr("Include fields"), true);
    const auto upload =
        form->addText("upload", Tr::tr("Upload to"), {}, Tr::tr("Optional: a web address to upload the files to"));
    form->addNote(Tr::tr("This writes Castor-style JSON files from the cache. To upload them, put the upload token in "
                         "the environment variable TABWARDEN_UPLOAD_TOKEN before you start Tabwarden."));
    form->openToRun(
        [=, &site] {
            const QUrl address =
                upload().trimmed().isEmpty() ? QUrl() : parseForeignAddress(upload(), Tr::tr("The upload address"));
            TaskDialog::run(site, owner, Tr::tr("Exporting the catalog"), folder(),
                            [cache = &site.cache(), to = folder(), scope = LineageScope{!columns(), !fields()}, address,
                             token = address.isEmpty() ? QString() : uploadToken(),
                             route = site.session().route()](const OnProgress&, const std::stop_token& stop) {
                                return saveCatalog(cache, to, scope, address, token, route, stop);
                            });
        },
        [=, &site] {
            return site.withProfile({CommandLine{"export catalog", {}, {{"--output", folder()}}}
                                         .addFlag("--skip-columns", !columns())
                                         .addFlag("--skip-fields", !fields())
                                         .addOption("--upload", upload().trimmed())});
        });
}

} // namespace

void addTransferActions(OpenSite& site, Actions& actions, Selection& selection, QWidget* owner) {
    const auto exportViews = [&site, owner](const QList<Record>& items) {
        for (ViewDataTab* tab : owner->findChildren<ViewDataTab*>()) {
            if (items.size() == 1 && tab->showsDataOf(items.first())) {
                tab->exportView();
                return;
            }
        }
        site.run(
            owner, [&site, items](const std::stop_token& stop) { return readViewsAmong(&site, items, stop); },
            [&site, owner, items](const QList<Record>& views) {
                (new ExportDialog(site, items, views, owner))->open();
            });
    };
    const auto download = [&site, owner](const QList<Record>& items) { askToDownload(site, owner, items); };
    actions.add(owner, {.id = "exportData",
                        .menu = Menu::Share,
                        .text = Tr::tr("Export views…"),
                        .icon = "download",
                        .shortcut = Qt::CTRL | Qt::Key_E,
                        .run = [&selection, owner, exportViews] { selection.withRecords(owner, exportViews); },
                        .isEnabled = [&selection] { return selection.isAll({Kind::View, Kind::Workbook}); },
                        .contextual = true,
                        .needs = {Kind::Workbook, Kind::View}});
    actions.add(owner, {.id = "download",
                        .menu = Menu::Share,
                        .text = Tr::tr("Download…"),
                        .icon = "cloud-arrow-down",
                        .shortcut = Qt::CTRL | Qt::Key_D,
                        .run = [&selection, owner, download] { selection.withRecords(owner, download); },
                        .isEnabled =
                            [&selection] {
                                return selection.isAll({Kind::Workbook, Kind::Datasource, Kind::Flow, Kind::Project});
                            },
                        .contextual = true,
                        .needs = contentKinds + Kinds{Kind::Project}});
    actions.add(owner, {.id = "exportCatalog",
                        .menu = Menu::Files,
                        .text = Tr::tr("Export the catalog…"),
                        .run = [&site, owner] { askForCatalog(site, owner); }});
}

} // namespace tw
