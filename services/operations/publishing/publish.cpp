#include "services/operations/publishing/publish.h"

#include "services/operations/common/operation.h"
#include "services/operations/common/premises.h"
#include "services/operations/publishing/namesake.h"
#include "services/operations/publishing/overwritepreview.h"
#include "services/operations/publishing/payload.h"
#include "services/operations/publishing/publishchange.h"
#include "services/operations/publishing/republish.h"
#include "services/tableau/revisions.h"
#include "services/transfer/serverdocument.h"
#include "services/transfer/upload.h"

#include <QFileInfo>
#include <QLocale>

namespace tw {
namespace {

void requireSheets(const Publishable& file, const Publication& what) {
    const QStringList& sheets = file.outline.sheets;
    for (const QString& sheet : what.hiddenSheets + what.shownSheets) {
        if (!sheets.contains(sheet)) {
            throw Error(Fault::BadInput,
                        sheets.isEmpty()
                            ? Tr::tr("The file has no sheets to hide or show.")
                            : Tr::tr("The file has no sheet %1. It has: %2.").arg(inQuotes(sheet), someOf(sheets, 50)));
        }
        if (what.hiddenSheets.contains(sheet) && what.shownSheets.contains(sheet)) {
            throw Error(Fault::BadInput, Tr::tr("The sheet %1 cannot be both hidden and shown.").arg(inQuotes(sheet)));
        }
    }
    if (!sheets.isEmpty() &&
        std::ranges::all_of(sheets, [&what](const QString& sheet) { return what.hiddenSheets.contains(sheet); })) {
        throw Error(Fault::BadInput, Tr::tr("A workbook needs one sheet that is not hidden."));
    }
}

Publish::Intent intentFor(const Publishable& file, const Publication& what, const QString& name) {
    requireXmlText(name, Tr::tr("name"));
    requireSheets(file, what);
    Publish::Intent intent{.file = file.path,
                           .values = {{field::name, name}, {field::projectId, what.project.id()}},
                           .hiddenSheets = what.hiddenSheets,
                           .shownSheets = what.shownSheets,
                           .skipsConnectionCheck = what.skipConnectionCheck,
                           .databaseUser = what.databaseUser,
                           .gist = file.outline.gist};
    if (file.kind == Kind::Workbook) {
        intent.values.setFlag(field::showTabs, what.showTabs);
    }
    if (what.databaseUser.isEmpty()) {
        if (!what.databaseHost.isEmpty()) {
            throw Error(Fault::BadInput, Tr::tr("A database host needs the user to log in as (--db-user)."));
        }
        return intent;
    }
    if (what.databasePassword.isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("A database user needs a password. On the command line, set "
                                            "TABWARDEN_DB_PASSWORD or use --password-stdin."));
    }
    requireXmlText(what.databaseUser, Tr::tr("database user"));
    for (const FileOutline::Server& server : serversForLogin(file.kind, file.outline, what.databaseHost)) {
        intent.databaseServers.append({server});
    }
    return intent;
}

QString describePublication(const Publishable& file, const Publication& what, const QString& name,
                            const QString& projectPath) {
    const QString size = QLocale().formattedDataSize(file.size, 1, QLocale::DataSizeTraditionalFormat);
    QStringList sentences{Tr::tr("Publish %1 (%2) as %3 in %4.")
                              .arg(QFileInfo(file.path).fileName(), size, inQuotes(name), inQuotes(projectPath))};
    if (!what.hiddenSheets.isEmpty()) {
        sentences << Tr::tr("Hide: %1.").arg(what.hiddenSheets.join(", "));
    }
    if (!what.shownSheets.isEmpty()) {
        sentences << Tr::tr("Show: %1.").arg(what.shownSheets.join(", "));
    }
    if (!what.databaseUser.isEmpty()) {
        sentences << Tr::tr("Embed the login %1.").arg(inQuotes(what.databaseUser));
    }
    return sentences.join(' ');
}

} // namespace

Task<Plan> planPublish(Site* site, Publication what, std::stop_token stop) {
    const Publishable file = co_await Publishable::check(what.file);
    const QString name = what.name.trimmed().isEmpty() ? QFileInfo(file.path).completeBaseName() : what.name.trimmed();
    Publish::Intent intent = intentFor(file, what, name);
    SharedReads reads(site, stop);
    const ProjectTree tree = co_await reads.projects();
    const QString projectId = what.project.id();
    if (tree.project(projectId).isNull()) {
        throw Error(Fault::BadInput, Tr::tr("The project %1 is no longer on the site. Sync and choose another.")
                                         .arg(inQuotes(what.project.name())));
    }
    Step step{.item = {&stream(file.kind)},
              .name = name,
              .summary = describePublication(file, what, name, tree.pathOf(projectId)),
              .secret = what.databaseUser.isEmpty() ? QString() : what.databasePassword};
    Publish::Replaced replaced;
    const Record existing = co_await readNamesake(site, file.kind, name, projectId, stop);
    if (existing.isNull()) {
        step.premises << governedBy(projectId, tree.lockOver(projectId));
    } else if (what.overwrite) {
        const Revision latest = co_await readLatestRevision(&site->session(), existing.ref(), stop);
        // It keeps its name, in whatever letter case that was typed.
        step.name = existing.name();
        intent.values.set(field::name, step.name);
        replaced = {existing.id(), existing[field::updatedAt], latest.number};
        intent.overwrites = true;
        step.summary +=
            ' ' + (file.kind == Kind::Workbook ? Tr::tr("Its description, owner, tabs and hidden sheets stay.")
                                               : Tr::tr("Its description and owner stay."));
        step.warning =
            what.databaseUser.isEmpty()
                ? Tr::tr("This replaces the one that is there, and can drop its embedded credentials. Only Tableau's "
                         "revision history brings the old one back.")
                : Tr::tr(
                      "This replaces the one that is there. Only Tableau's revision history brings the old one back.");
        if (documentKinds.contains(file.kind) && file.suffix != u"hyper") {
            const Document after = co_await documentOfFile(file.path);
            const OverwritePreview preview = co_await previewOverwrite(site, existing, after, stop);
            step.summary += ' ' + preview.difference;
            step.warning = joinSentences({preview.warning, step.warning});
        }
    } else {
        throw Error(Fault::BadInput, nameTaken(file.kind, name));
    }
    step.change = std::make_shared<Publish>(intent, replaced);
    co_return makePlan(Tr::tr("Publish %1").arg(inQuotes(name)), {step});
}

void declarePublishing(Catalog& catalog) {
    Operation operation{.command = "publish", .help = Tr::tr("Publish a workbook, data source or flow")};
    operation.entries = {{.id = "publish",
                          .text = Tr::tr("Publish…"),
                          .title = Tr::tr("Publish a workbook, data source or flow"),
                          .place = MenuEntry::Place::Operate,
                          .icon = "cloud-arrow-up",
                          .selection = {Kind::Project},
                          .takes = MenuEntry::Takes::Suggestion,
                          .startsGroup = true}};
    const auto file =
        operation.file({.name = "FILE",
                        .help = Tr::tr("A .twb, .twbx, .tds, .tdsx, .hyper, .tfl or .tflx file"),
                        .label = Tr::tr("File"),
                        .fieldName = "file",
                        .fileFilter = Tr::tr("Tableau files (*.twb *.twbx *.tds *.tdsx *.hyper *.tfl *.tflx)")});
    const auto project = operation.item({.name = "--project",
                                         .help = Tr::tr("The project to put it in"),
                                         .label = Tr::tr("Project"),
                                         .fieldName = "project",
                                         .required = true,
                                         .kinds = {Kind::Project}});
    const auto name = operation.text({.name = "--name",
                                      .help = Tr::tr("The file's by default"),
                                      .label = Tr::tr("Name"),
                                      .fieldName = "name",
                                      .hint = Tr::tr("The file's")});
    const auto overwrite = operation.flag(
        {.name = "--overwrite",
         .help = Tr::tr("Replace one of that name, keeping its description, owner, tabs and hidden sheets"),
         .label = Tr::tr("Overwrite one of the same name"),
         .fieldName = "overwrite"});
    const QString tabsHelp = Tr::tr("A new workbook does not show its sheets as tabs");
    const auto hideTabs =
        operation.flag({.name = "--hide-tabs", .help = tabsHelp, .label = tabsHelp, .fieldName = "hideTabs"});
    const auto hidden = operation.texts({.name = "--hide-sheet",
                                         .help = Tr::tr("A sheet that is not to be a view"),
                                         .label = Tr::tr("Hide sheets"),
                                         .fieldName = "hideSheets",
                                         .hint = Tr::tr("One name on each line"),
                                         .valueName = "SHEET"});
    const auto shown = operation.texts({.name = "--show-sheet",
                                        .help = Tr::tr("A sheet that is hidden on the server, and is to show"),
                                        .label = Tr::tr("Show sheets"),
                                        .fieldName = "showSheets",
                                        .hint = Tr::tr("Those that are hidden on the server, and are to show"),
                                        .valueName = "SHEET"});
    const auto user = operation.text({.name = "--db-user",
                                      .help = Tr::tr("Embed this database login"),
                                      .label = Tr::tr("Database user"),
                                      .fieldName = "databaseUser",
                                      .hint = Tr::tr("To embed a login"),
                                      .valueName = "USER"});
    const auto password = operation.secret({.help = Tr::tr("The database password"),
                                            .label = Tr::tr("Password"),
                                            .fieldName = "databasePassword",
                                            .hint = Tr::tr("It is sent to Tableau, and never stored here")});
    const auto host = operation.text({.name = "--db-host",
                                      .help = Tr::tr("The host that the login is for, if the file has several"),
                                      .label = Tr::tr("Database host"),
                                      .fieldName = "databaseHost",
                                      .hint = Tr::tr("Only if the file has several"),
                                      .valueName = "HOST"});
    const QString checkHelp = Tr::tr("Tableau does not try a workbook's connections first");
    const auto skipCheck = operation.flag(
        {.name = "--skip-connection-check", .help = checkHelp, .label = checkHelp, .fieldName = "skipConnectionCheck"});
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planPublish(site,
                           {in[file], in[project], in[name], in[overwrite], !in[hideTabs], in[hidden], in[shown],
                            in[skipCheck], in[user], in[host], in[password]},
                           stop);
    };
    catalog.operations << operation;
    catalog.types.addChange<Publish>();
    addRestoreFile(catalog.types);
}

} // namespace tw
