#include "services/operations/publishing/restoresteps.h"

#include "services/core/text.h"
#include "services/operations/common/premises.h"
#include "services/operations/content/edit.h"
#include "services/operations/publishing/publishchange.h"
#include "services/operations/tags/tags.h"

namespace tw {
namespace {

Step republishStep(Database& database, const ItemRef& item, const QString& name, const Backup& backup) {
    const Inventory& saved = backup.inventory;
    const QString project = saved.values[field::projectId];
    PublishIntent intent{.origin = backup.origin(database),
                         .values = {{field::name, name}, {field::projectId, project}},
                         .hiddenSheets = backup.hiddenSheets.value_or(QStringList()),
                         .skipsConnectionCheck = true,
                         .formerViews = saved.views,
                         .formerKeys = saved.keys()};
    for (const QString& key :
         QStringList{field::showTabs, field::description, field::useRemoteQueryAgent, field::encryptExtracts}) {
        if (!saved.values[key].isEmpty()) {
            intent.values.set(key, saved.values[key]);
        }
    }
    const QString place = projectTree(database).pathOf(project);
    Step step{.item = {item.stream},
              .name = name,
              .change = std::make_shared<Publish>(publishing::publish, intent),
              .summary = place.isEmpty() ? Tr::tr("Publish it again from its backup, in the project that it was in.")
                                         : Tr::tr("Publish it again from its backup, in %1.").arg(inQuotes(place)),
              .warning = Tr::tr("The restored item gets a new LUID, and possibly a new URL."),
              .placeholder = item.id};
    Inventory lost{.belongings = saved.belongings};
    lost.belongings.removeIf([](const Belonging& each) { return canBePutBack(each) || each.part == part::reader; });
    for (const Warning& warning : lossWarnings(lost)) {
        step.warning = joinSentences({step.warning, warning.text});
    }
    if (backup.checksum.isEmpty()) {
        step.warning =
            joinSentences({step.warning, Tr::tr("This backup was made by an earlier version of Tabwarden, without the "
                                                "item's tasks, subscriptions, labels and embedded credentials.")});
    }
    if (item.kind() == Kind::Workbook && !backup.hiddenSheets) {
        step.warning += ' ' + Tr::tr("The backup does not record which sheets were hidden, so all of them will show.");
    }
    if (saved.lockId) {
        step.premises << governedBy(project, *saved.lockId);
    }
    return step;
}

QList<Step> columnSteps(Database& database, const ItemRef& item, const QString& name, const Inventory& saved) {
    Values values;
    for (const Field<QString> key : {field::ownerId, field::certificationNote}) {
        if (!saved.values[key].isEmpty()) {
            values.set(key, saved.values[key]);
        }
    }
    if (saved.values[field::isCertified] == "true") {
        values.setFlag(field::isCertified, true);
    }
    QList<Step> steps;
    if (!values.isEmpty()) {
        steps << editOfRemadeStep(database, item, name, values);
    }
    // An older server takes no description with the file. This is a step of its own, so that a colleague's new
    // description does not cost the owner.
    if (const QString text = saved.values[field::description];
        !text.isEmpty() && editableColumns(item.kind()).contains(field::description)) {
        steps << editOfRemadeStep(database, item, name, {{field::description, text}});
    }
    if (!saved.tags.isEmpty()) {
        steps << addTagsStep(item, name, saved.tags);
    }
    return steps;
}

Step reconnectStep(const ItemRef& source, const QString& sourceName, const QString& contentUrl,
                   const Belonging& reader) {
    const PublishIntent intent{.origin = {.workbookId = reader.item.id, .moves = {{contentUrl, sourceName, source.id}}},
                               .skipsConnectionCheck = true};
    Step step = overwriteStep(publishing::repoint, Record(reader.item, reader.name), intent,
                              Tr::tr("Reconnect this workbook to the restored data source %1, if Tableau gives the "
                                     "data source a different URL. The workbook is backed up first.")
                                  .arg(inQuotes(sourceName)));
    step.partOf = source.id;
    return step;
}

} // namespace

QList<Step> restoreSteps(Database& database, const ItemRef& item, const QString& name, const Backup& backup) {
    const Inventory& saved = backup.inventory;
    if (saved.values[field::projectId].isEmpty()) {
        return {};
    }
    QList<Step> steps{republishStep(database, item, name, backup)};
    // The rules come first, since it has the project's defaults until then.
    const QList<Step> rest = putBackSteps(database, item, name, saved);
    const qsizetype rules = saved.ofPart(part::rules).size();
    steps << rest.first(rules) << columnSteps(database, item, name, saved) << rest.sliced(rules);
    for (const Belonging& reader : saved.ofPart(part::reader)) {
        if (!reader.isLost) {
            steps << reconnectStep(item, name, saved.values[field::contentUrl], reader);
        }
    }
    for (qsizetype index = 1; index < steps.size(); ++index) {
        steps[index].needs = {0};
    }
    return steps;
}

QStringList readersLeftBehind(const QString& name, const Backup& backup) {
    QStringList names;
    for (const Belonging& reader : backup.inventory.ofPart(part::reader)) {
        if (reader.isLost) {
            names << inQuotes(reader.name);
        }
    }
    QStringList notes;
    if (!names.isEmpty()) {
        notes << Tr::tr("These items use the data source %1, and Tabwarden cannot reconnect them. Check them in "
                        "Tableau: %2.")
                     .arg(inQuotes(name), names.join(", "));
    }
    if (!backup.inventory.isSureOf(part::reader)) {
        notes << Tr::tr("When the data source %1 was deleted, not everything that used it was known. Tableau may give "
                        "it a different URL, which would break any workbook that uses it and is not listed here.")
                     .arg(inQuotes(name));
    }
    return notes;
}

} // namespace tw
