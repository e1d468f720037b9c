// Publishing a file from this computer.

#include "services/operations/common/premises.h"
#include "services/operations/publishing/loginoptions.h"
#include "services/operations/publishing/namesake.h"
#include "services/operations/publishing/publishchange.h"
#include "services/transfer/upload.h"

#include <QFileInfo>
#include <QLocale>

namespace tw {
namespace {

struct Publication {
    QString file;
    Record project;
    /// If empty, the file's name without its suffix is used.
    QString name;
    bool overwrite = false;
    /// For a new workbook. One that is overwritten keeps its setting.
    bool showTabs = true;
    QStringList hiddenSheets;
    /// Those that are hidden in the workbook that is overwritten, and are to show.
    QStringList shownSheets;
    bool skipConnectionCheck = false;
    Login login;
};

void requireSheets(const Publishable& file, const Publication& what) {
    const QStringList& sheets = file.outline.sheets;
    for (const QString& sheet : what.hiddenSheets + what.shownSheets) {
        if (!sheets.contains(sheet)) {
            throw Error(Fault::BadInput, sheets.isEmpty()
                                             ? Tr::tr("The file has no sheets to hide or show.")
                                             : Tr::tr("The file has no sheet named %1. Its sheets are: %2.")
                                                   .arg(inQuotes(sheet), someOf(sheets, 50)));
        }
        if (what.hiddenSheets.contains(sheet) && what.shownSheets.contains(sheet)) {
            throw Error(Fault::BadInput, Tr::tr("The sheet %1 cannot be both hidden and shown.").arg(inQuotes(sheet)));
        }
    }
    if (!sheets.isEmpty() &&
        std::ranges::all_of(sheets, [&what](const QString& sheet) { return what.hiddenSheets.contains(sheet); })) {
        throw Error(Fault::BadInput, Tr::tr("A workbook needs at least one sheet that is not hidden."));
    }
}

PublishIntent intentFor(const Publishable& file, const Publication& what, const QString& name) {
    requireXmlText(name, Tr::tr("name"));
    requireSheets(file, what);
    PublishIntent intent{.origin = {.file = file.path, .gist = file.outline.gist},
                         .values = {{field::name, name}, {field::projectId, what.project.id()}},
                         .hiddenSheets = what.hiddenSheets,
                         .shownSheets = what.shownSheets,
                         .skipsConnectionCheck = what.skipConnectionCheck,
                         .givenLogin = what.login,
                         .mayChangeAccount = true};
    if (file.kind == Kind::Workbook) {
        intent.values.setFlag(field::showTabs, what.showTabs);
    }
    // A flow's connections are not read from its file.
    if (file.kind == Kind::Flow && !what.login.user.isEmpty()) {
        if (what.login.host.isEmpty()) {
            throw Error(
                Fault::BadInput,
                Tr::tr(
                    "To embed credentials in a flow, give the database host too. On the command line, use --db-host."));
        }
        intent.logins = {what.login};
    }
    return intent;
}

QString describePublication(const Publishable& file, const Publication& what, const QString& name,
                            const QString& projectPath) {
    const QString size = QLocale().formattedDataSize(file.size, 1, QLocale::DataSizeTraditionalFormat);
    QStringList sentences{Tr::tr("Publish %1 (%2) as %3 in %4.")
                              .arg(QFileInfo(file.path).fileName(), size, inQuotes(name), inQuotes(projectPath))};
    if (!what.hiddenSheets.isEmpty()) {
        sentences << Tr::tr("Hide these sheets: %1.").arg(what.hiddenSheets.join(", "));
    }
    if (!what.shownSheets.isEmpty()) {
        sentences << Tr::tr("Show these sheets: %1.").arg(what.shownSheets.join(", "));
    }
    return sentences.join(' ');
}

Task<Plan> planPublish(Site* site, Publication what, std::stop_token stop) {
    const Publishable file = co_await Publishable::check(what.file);
    const QString name = what.name.trimmed().isEmpty() ? QFileInfo(file.path).completeBaseName() : what.name.trimmed();
    const PublishIntent intent = intentFor(file, what, name);
    SharedReads reads(site, stop);
    const ProjectTree tree = co_await reads.projects();
    const QString projectId = what.project.id();
    if (tree.project(projectId).isNull()) {
        throw Error(Fault::BadInput, Tr::tr("The project %1 is no longer on the site. Sync and choose another.")
                                         .arg(inQuotes(what.project.name())));
    }
    const QString summary = describePublication(file, what, name, tree.pathOf(projectId));
    const Record existing = co_await readNamesake(site, file.kind, name, projectId, stop);
    Step step;
    if (existing.isNull()) {
        step = {{&stream(file.kind)}, name, std::make_shared<Publish>(publishing::publish, intent), summary};
        step.premises << governedBy(projectId, tree.lockOver(projectId));
    } else if (what.overwrite) {
        const QString kept = file.kind == Kind::Workbook
                                 ? Tr::tr("The existing workbook is backed up first. Its description, owner, tabs and "
                                          "hidden sheets are kept.")
                                 : Tr::tr("The existing item is backed up first. Its description and owner are kept.");
        step = overwriteStep(publishing::publish, existing, intent, joinSentences({summary, kept}));
        const QFuture<bool> looking = QtConcurrent::run(holdsAnExtract, file.path);
        const bool bringsAnExtract = co_await looking;
        step.warning = bringsAnExtract ? QString() : extractWarning(existing);
    } else {
        throw Error(Fault::BadInput, nameTaken(file.kind, name));
    }
    co_return makePlan(Tr::tr("Publish %1").arg(inQuotes(name)), {step});
}

} // namespace

void declarePublishing(Catalog& catalog) {
    Operation operation{.command = "publish", .help = Tr::tr("Publish a workbook, data source or flow")};
    operation.canBeVerified = true;
    operation.entries = {{.id = "publish",
                          .text = Tr::tr("Publish…"),
                          .title = Tr::tr("Publish a workbook, data source or flow"),
                          .menu = Menu::Files,
                          .icon = "cloud-arrow-up",
                          .selection = {Kind::Project},
                          .takes = MenuEntry::Takes::Suggestion}};
    const auto file =
        operation.file({.name = input::file,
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
    const auto name = operation.text({.name = input::newName,
                                      .help = Tr::tr("The name to publish it under; the file's name by default"),
                                      .label = Tr::tr("Name"),
                                      .fieldName = "name",
                                      .hint = Tr::tr("The file's name by default")});
    const auto overwrite = operation.flag(
        {.name = "--overwrite",
         .help = Tr::tr("Overwrite an item of the same name, keeping its description, owner, tabs and hidden sheets"),
         .label = Tr::tr("Overwrite an item of the same name"),
         .fieldName = "overwrite"});
    const QString tabsHelp = Tr::tr("Do not show sheets as tabs (new workbooks only)");
    const auto hideTabs =
        operation.flag({.name = "--hide-tabs", .help = tabsHelp, .label = tabsHelp, .fieldName = "hideTabs"});
    const auto hidden = operation.texts({.name = "--hide-sheet",
                                         .help = Tr::tr("Hide this sheet, so that it is not published as a view"),
                                         .label = Tr::tr("Hide sheets"),
                                         .fieldName = "hideSheets",
                                         .hint = Tr::tr("One name on each line"),
                                         .valueName = "SHEET"});
    const auto shown = operation.texts({.name = "--show-sheet",
                                        .help = Tr::tr("Show this sheet, which is now hidden on the server"),
                                        .label = Tr::tr("Show sheets"),
                                        .fieldName = "showSheets",
                                        .hint = Tr::tr("Sheets that are now hidden on the server, one on each line"),
                                        .valueName = "SHEET"});
    const LoginOptions login(operation, LoginOptions::InForm::Asked);
    const QString checkHelp = Tr::tr("Skip Tableau's check of a workbook's connections");
    const auto skipCheck = operation.flag(
        {.name = "--skip-connection-check", .help = checkHelp, .label = checkHelp, .fieldName = "skipConnectionCheck"});
    operation.takeHarms();
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planPublish(site,
                           {in[file], in[project], in[name], in[overwrite], !in[hideTabs], in[hidden], in[shown],
                            in[skipCheck], login.given(in)},
                           stop);
    };
    catalog.operations << operation;
    addPublishSteps(catalog.types);
}

} // namespace tw
