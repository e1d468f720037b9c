#include "ui/jobs/transferactions.h"

#include "services/core/text.h"
#include "services/transfer/catalog.h"
#include "services/transfer/download.h"
#include "ui/dialogs/formdialog.h"
#include "ui/dialogs/savefile.h"
#include "ui/dialogs/taskdialog.h"

#include <QComboBox>

namespace tw {
namespace {

void offerRevisions(Shell& shell, QComboBox* box, const Record& item) {
    shell.site.launcher().start(
        box,
        [session = &shell.site.session(), item](const std::stop_token& stop) {
            return listRevisions(session, item, stop);
        },
        [box](const Table& revisions) {
            for (const QVariantList& row : revisions.rows) {
                if (const auto cell = [&](const char* key) { return row[revisions.keys.indexOf(key)]; };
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

void askToDownload(Shell& shell, QWidget* owner, const QList<Record>& items) {
    auto* form = new FormDialog(shell, Tr::tr("Download %1").arg(namesOf(items)), owner, Tr::tr("Download"));
    const auto folder = form->addPath("folder", Tr::tr("Folder"), usualFolder().path());
    std::function<QString()> revision = [] { return QString(); };
    if (items.size() == 1 && items.first().kind() != Kind::Project && items.first().kind() != Kind::Flow) {
        revision = form->addChoice("revision", Tr::tr("Revision"), {{{}, Tr::tr("The current one")}});
        offerRevisions(shell, form->findChild<QComboBox*>("revision"), items.first());
    } else if (std::ranges::count(items, Kind::Project, &Record::kind) > 0) {
        form->addNote(Tr::tr("A project is saved with all that is in and below it, and a list of owners and tags. No "
                             "file is replaced."));
    }
    const auto withExtract = form->addFlag("withExtract", Tr::tr("With the data of extracts"), true);
    form->openToRun(
        [=, &shell] {
            const DownloadOptions chosen{withExtract(),
                                         revision().isEmpty() ? std::nullopt : std::optional(revision().toInt())};
            TaskDialog::run(shell, owner, Tr::tr("Downloading %1").arg(namesOf(items)), folder(),
                            [site = &shell.site, items, chosen, to = folder()](const OnProgress& onProgress,
                                                                               const std::stop_token& stop) {
                                return downloadAll(site, items, to, {chosen.withExtract, chosen.revision, onProgress},
                                                   stop);
                            });
        },
        [=] {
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
            return byKind.values();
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

void askForCatalog(Shell& shell, QWidget* owner) {
    auto* form = new FormDialog(shell, Tr::tr("Export the catalog"), owner, Tr::tr("Export"));
    const auto folder = form->addPath("folder", Tr::tr("Folder"), usualFolder().filePath("tableau-catalog"));
    const auto columns = form->addFlag("columns", Tr::tr("With database columns"), true);
    const auto fields = form->addFlag("fields", Tr::tr("With fields"), true);
    const auto upload =
        form->addText("upload", Tr::tr("Upload to"), {}, Tr::tr("An address, if the files are to be posted too"));
    form->addNote(
        Tr::tr("Castor-style JSON files, made from the cache. An upload takes its token from TABWARDEN_UPLOAD_TOKEN."));
    form->openToRun(
        [=, &shell] {
            const QUrl address =
                upload().trimmed().isEmpty() ? QUrl() : parseForeignAddress(upload(), Tr::tr("The upload address"));
            TaskDialog::run(shell, owner, Tr::tr("Exporting the catalog"), folder(),
                            [cache = &shell.site.cache(), to = folder(), scope = LineageScope{!columns(), !fields()},
                             address, token = address.isEmpty() ? QString() : uploadToken(),
                             route = shell.site.session().route()](const OnProgress&, const std::stop_token& stop) {
                                return saveCatalog(cache, to, scope, address, token, route, stop);
                            });
        },
        [=] {
            return QList<CommandLine>{CommandLine{"export catalog", {}, {{"--output", folder()}}}
                                          .addFlag("--skip-columns", !columns())
                                          .addFlag("--skip-fields", !fields())
                                          .addOption("--upload", upload().trimmed())};
        });
}

} // namespace

void addTransferActions(Shell& shell, QWidget* owner) {
    shell.actions.add(
        owner,
        {.id = "download",
         .menu = Menu::Operate,
         .text = Tr::tr("Download…"),
         .icon = "cloud-arrow-down",
         .shortcut = Qt::CTRL | Qt::Key_D,
         .run = [&shell, owner] { askToDownload(shell, owner, shell.selected()); },
         .isEnabled =
             [&shell] { return shell.selection.isAll({Kind::Workbook, Kind::Datasource, Kind::Flow, Kind::Project}); },
         .contextual = true,
         .startsGroup = true});
    shell.actions.add(owner, {.id = "exportCatalog",
                              .menu = Menu::Operate,
                              .text = Tr::tr("Export the catalog…"),
                              .run = [&shell, owner] { askForCatalog(shell, owner); },
                              .startsGroup = true});
}

} // namespace tw
