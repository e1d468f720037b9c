// The plain operations on content: each sets one or two columns.

#include "services/cache/query.h"
#include "services/lineage/lookup.h"
#include "services/operations/common/operation.h"
#include "services/operations/content/edit.h"
#include "services/site/site.h"

namespace tw {
namespace {

const Kinds placedKinds = contentKinds + Kinds{Kind::Project};
const Kinds ownedKinds = placedKinds + Kinds{Kind::CustomView};
// The menus do not offer flows. The commands take them, and say why that cannot be done.
const Kinds describableKinds{Kind::Workbook, Kind::Datasource, Kind::Project};
const Kinds renamableKinds = describableKinds + Kinds{Kind::CustomView};

Operation moveOperation() {
    Operation operation{.command = "move", .help = Tr::tr("Move items to a project")};
    operation.entries = {{.id = "move",
                          .text = Tr::tr("Move…"),
                          .title = Tr::tr("Move %1"),
                          .menu = Menu::Organise,
                          .icon = "folder-symlink",
                          .shortcut = "Ctrl+M",
                          .selection = placedKinds}};
    const auto items = operation.subjects(placedKinds);
    const auto project = operation.item({.name = input::destination,
                                         .help = Tr::tr("The project to move them to"),
                                         .label = Tr::tr("To the project"),
                                         .fieldName = "target",
                                         .required = true,
                                         .kinds = {Kind::Project}});
    operation.planFromCache = [=](Database& database, const Inputs& in) {
        return planEdits(database, in[items], {{field::projectId, in[project].id()}});
    };
    return operation;
}

Operation ownerOperation() {
    Operation operation{.command = "owner", .help = Tr::tr("Change the owner of items")};
    operation.entries = {{.id = "owner",
                          .text = Tr::tr("Change owner…"),
                          .title = Tr::tr("Change the owner of %1"),
                          .menu = Menu::Organise,
                          .icon = "person-gear",
                          .selection = ownedKinds}};
    const auto items = operation.subjects(ownedKinds);
    const auto owner = operation.item({.name = input::destination,
                                       .help = Tr::tr("The new owner"),
                                       .label = Tr::tr("New owner"),
                                       .fieldName = "target",
                                       .required = true,
                                       .kinds = {Kind::User}});
    operation.planFromCache = [=](Database& database, const Inputs& in) {
        return planEdits(database, in[items], {{field::ownerId, in[owner].id()}});
    };
    return operation;
}

Operation renameOperation() {
    Operation operation{.command = "rename", .help = Tr::tr("Rename an item")};
    operation.entries = {{.id = "rename",
                          .text = Tr::tr("Rename…"),
                          .title = Tr::tr("Rename %1"),
                          .menu = Menu::Edit,
                          .icon = "pencil",
                          .selection = renamableKinds,
                          .takes = MenuEntry::Takes::One}};
    const auto items = operation.subjects(ownedKinds);
    const auto name = operation.text({.name = "--to",
                                      .help = Tr::tr("The new name"),
                                      .label = Tr::tr("Name"),
                                      .fieldName = "name",
                                      .required = true,
                                      .initialColumn = field::name});
    operation.planFromCache = [=](Database& database, const Inputs& in) {
        return planEdits(database, in[items], {{field::name, in[name].trimmed()}});
    };
    return operation;
}

Plan planReplacing(Database& database, const QList<Record>& items, const QString& text, const QString& replacement) {
    EditPlanner planner(database);
    QList<Step> steps;
    for (const Record& chosen : items) {
        // One that had the text when it was chosen keeps its step, which finds any later change itself.
        const Record item = chosen.name().contains(text) ? chosen : findRecord(database, chosen.ref());
        if (!item.isNull() && item.name().contains(text)) {
            steps << planner.step(item, {{field::name, item.name().replace(text, replacement).trimmed()}});
        }
    }
    return makePlan(Tr::tr("Replace %1 in names").arg(inQuotes(text)), steps);
}

Task<Plan> planReplacingNow(Site* site, QList<Record> items, QString text, QString replacement, std::stop_token stop) {
    QList<ItemRef> lacking;
    for (const Record& item : std::as_const(items)) {
        lacking << (item.name().contains(text) ? QList<ItemRef>() : QList{item.ref()});
    }
    const Freshened fresh = co_await freshenItems(site, lacking, stop);
    Plan plan = co_await site->ask(planReplacing, items, text, replacement);
    noteFreshness(plan, fresh);
    co_return plan;
}

Operation replaceInNamesOperation() {
    Operation operation{.command = "replace", .help = Tr::tr("Replace a text in the names of items")};
    operation.entries = {{.id = "replaceInNames",
                          .text = Tr::tr("Replace in names…"),
                          .title = Tr::tr("Rename %1"),
                          .menu = Menu::Edit,
                          .selection = renamableKinds}};
    const auto items = operation.subjects(ownedKinds);
    const QString findHelp = Tr::tr("The text to find in the names; letter case must match");
    const auto text = operation.text({.name = "--find",
                                      .help = findHelp,
                                      .label = Tr::tr("Replace"),
                                      .fieldName = "find",
                                      .hint = findHelp,
                                      .required = true});
    const auto replacement = operation.text({.name = "--with",
                                             .help = Tr::tr("The text to replace it with"),
                                             .label = Tr::tr("With"),
                                             .fieldName = "replacement",
                                             .required = true,
                                             .clearFlag = "--with-nothing"});
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planReplacingNow(site, in[items], in[text], in[replacement], stop);
    };
    return operation;
}

Operation describeOperation() {
    Operation operation{.command = "describe", .help = Tr::tr("Set the description of items")};
    operation.entries = {
        {.id = "describe",
         .text = Tr::tr("Edit description…"),
         .title = Tr::tr("Edit the description of %1"),
         .menu = Menu::Edit,
         .selection = describableKinds + assetKinds + Kinds{Kind::LineageNode},
         .fits = [](const Record& item) { return item.kind() != Kind::LineageNode || isTableOrColumn(item); }}};
    operation.inputsFromSelection = [](Database& database, QList<Record> selected) {
        std::ranges::transform(selected, selected.begin(),
                               [&database](const Record& each) { return assetBehind(database, each); });
        return Inputs().set(input::subjects, selected);
    };
    operation.note = Tr::tr(
        "To give many items a different description each, export the table, edit the file, and drop it on the window.");
    const auto items = operation.subjects(placedKinds + assetKinds);
    const auto text = operation.text({.name = "--to",
                                      .help = Tr::tr("The new description"),
                                      .label = Tr::tr("Description"),
                                      .fieldName = "description",
                                      .required = true,
                                      .initialColumn = field::description,
                                      .clearFlag = "--clear"});
    operation.planFromCache = [=](Database& database, const Inputs& in) {
        return planEdits(database, in[items], {{field::description, in[text]}});
    };
    return operation;
}

Operation certifyOperation() {
    Operation operation{.command = "certify", .help = Tr::tr("Certify data sources")};
    operation.entries = {{.id = "certify",
                          .text = Tr::tr("Certify…"),
                          .title = Tr::tr("Certify %1"),
                          .menu = Menu::Edit,
                          .icon = "patch-check-fill",
                          .selection = {Kind::Datasource}}};
    const auto sources = operation.subjects({Kind::Datasource});
    const auto note = operation.text({.name = "--note",
                                      .help = Tr::tr("A note that says why the data source can be trusted"),
                                      .label = Tr::tr("Note"),
                                      .fieldName = "note",
                                      .hint = Tr::tr("Leave empty to keep the current note"),
                                      .clearFlag = "--clear-note"});
    const auto off = operation.flag({.name = "--off",
                                     .help = Tr::tr("Remove the certification"),
                                     .label = Tr::tr("Remove the certification instead"),
                                     .fieldName = "off"});
    operation.planFromCache = [=](Database& database, const Inputs& in) {
        Values values = Values().setFlag(field::isCertified, !in[off]);
        if (in.given(note)) {
            values.set(field::certificationNote, in[note]);
        }
        return planEdits(database, in[sources], values);
    };
    return operation;
}

} // namespace

void declareContent(Catalog& catalog) {
    catalog.operations << moveOperation() << ownerOperation() << renameOperation() << replaceInNamesOperation()
                       << describeOperation() << certifyOperation();
    addEditSteps(catalog.types);
}

} // namespace tw
