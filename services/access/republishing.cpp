#include "services/access/republishing.h"

#include "services/access/capabilities.h"

namespace tw {
namespace {

/// The standing of each of the workbook's views, by the view's name.
QMap<QString, Standing> standingsOfViews(const AccessModel& model, Standings& standings, const QString& workbookId) {
    QMap<QString, Standing> found;
    for (const AccessModel::Item* view : model.within(workbookId).mid(1)) {
        found[view->name] = standings.of(*view);
    }
    return found;
}

void shiftConnect(const AccessModel& model, Standings& standings, const Audience& viewers, const Republication& change,
                  RepublicationShift& shift) {
    const qsizetype connect = capabilityLabels().indexOf(capabilityLabel(Kind::Datasource, "Connect"));
    for (const auto& [oldId, newId] : change.sources.asKeyValueRange()) {
        const AccessModel::Item* old = model.find(oldId);
        const AccessModel::Item* replacement = model.find(newId);
        if (old == nullptr || replacement == nullptr) {
            shift.ofWorkbook.unknown |= viewers.allowed | viewers.unknown;
            continue;
        }
        const Audience before = standings.of(*old)->at(connect);
        const Audience after = standings.of(*replacement)->at(connect);
        const UserSet losers = viewers.allowed & (before.allowed - after.allowed - after.unknown);
        shift.cutOff |= losers;
        shift.ofWorkbook.loses[connect] |= losers;
        shift.ofWorkbook.gains[connect] |= viewers.allowed & (after.allowed - before.allowed - before.unknown);
        const UserSet mayLose =
            (viewers.allowed | viewers.unknown) & ((before.allowed | before.unknown) - after.allowed);
        shift.ofWorkbook.unknown |= mayLose - losers;
    }
}

} // namespace

RepublicationShift republish(AccessModel& model, Standings& standings, const QString& workbookId,
                             const Republication& change, QList<std::shared_ptr<const Rules>>& replaced) {
    const QMap<QString, Standing> before = standingsOfViews(model, standings, workbookId);
    AccessModel::Item workbook = *model.find(workbookId);
    const bool hadTabs = workbook.showTabs == true;
    workbook.showTabs = change.showTabs ? change.showTabs : workbook.showTabs;
    model.addItem(workbook);
    for (const QString& name : change.newViews) {
        if (!before.contains(name)) {
            model.addItem({workbookId + '/' + name, Kind::View, name, workbookId});
        }
    }
    for (const AccessModel::Item* view : model.within(workbookId).mid(1)) {
        // A view starts with its workbook's rules when it is new, and when the tabs are hidden.
        if (change.viewRules.contains(view->name)) {
            replaced << std::exchange(model.rules[view->id], std::make_shared<Rules>(change.viewRules[view->name]));
        } else if (hadTabs || !before.contains(view->name)) {
            const std::shared_ptr<const Rules> inherited = model.rules.value(workbookId);
            replaced << std::exchange(model.rules[view->id], inherited);
        }
    }
    RepublicationShift shift;
    const Standing nobody = std::make_shared<QList<Audience>>(capabilityLabels().size());
    Audience viewers = standings.of(workbook)->first();
    const QMap<QString, Standing> after = standingsOfViews(model, standings, workbookId);
    for (const auto& [name, standing] : after.asKeyValueRange()) {
        const Standing now = change.lostViews.contains(name) ? nobody : standing;
        if (change.showTabs || change.newViews.contains(name) || now == nobody) {
            shift.ofViews.add(before.value(name, nobody), now);
        }
        viewers.allowed |= now->first().allowed;
        viewers.unknown |= now->first().unknown;
    }
    shiftConnect(model, standings, viewers, change, shift);
    return shift;
}

} // namespace tw
