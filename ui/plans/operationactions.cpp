#include "ui/plans/operationactions.h"

#include "services/core/text.h"
#include "services/engine/undo.h"
#include "services/operations/catalog/catalog.h"
#include "ui/plans/operationform.h"
#include "ui/plans/plandialog.h"

namespace tw {
namespace {

bool needsSelection(const MenuEntry& entry) {
    return !entry.selection.isEmpty() && entry.takes != MenuEntry::Takes::Suggestion;
}

bool selectionFits(const Selection& selection, const MenuEntry& entry) {
    if (!selection.isAll(entry.selection)) {
        return false;
    }
    // With several items selected, `entry.fits` is skipped, so that their records need not be read.
    if (selection.keys().size() > 1) {
        return entry.takes != MenuEntry::Takes::One;
    }
    return entry.fits == nullptr || (!selection.only().isNull() && entry.fits(selection.only()));
}

void runEntry(Selection& selection, QWidget* owner, const MenuEntry& entry,
              const std::function<void(const QList<Record>&)>& open) {
    selection.whenKnown(owner, [&selection, owner, &entry, open] {
        if (selectionFits(selection, entry)) {
            selection.withRecords(owner, open);
        } else if (!needsSelection(entry)) {
            open({});
        }
    });
}

Task<Plan> planUndoOfLatest(Site* site, std::stop_token stop) {
    const QString id = co_await site->ask(latestUndoablePlan, std::cref(catalog().types));
    if (id.isEmpty()) {
        co_return makePlan(Tr::tr("Undo"), {});
    }
    const Inputs inputs = Inputs().set(input::planId, id);
    co_return co_await planOperation(site, catalog()["undo"], inputs, stop);
}

void undoLatest(OpenSite& site, QWidget* owner) {
    PlanDialog::openFor(site, owner, [&site](const std::stop_token& stop) { return planUndoOfLatest(&site, stop); });
}

} // namespace

void addOperationActions(OpenSite& site, Actions& actions, Selection& selection, const HandBuiltForms& forms,
                         QWidget* owner) {
    actions.add(owner, {.id = "undo",
                        .menu = Menu::Undo,
                        .text = Tr::tr("Undo the last plan…"),
                        .icon = "arrow-counterclockwise",
                        .shortcut = QKeySequence::Undo,
                        .run = [&site, owner] { undoLatest(site, owner); },
                        .isEnabled = [&site] { return site.isWritable(); }});
    for (const Operation& operation : catalog().operations) {
        for (const MenuEntry& entry : operation.entries) {
            const auto open = [&site, owner, &operation, &entry,
                               form = forms.value(entry.id)](const QList<Record>& selected) {
                form ? form(site, owner, selected) : openOperation(site, owner, operation, entry, selected);
            };
            const auto fits = [&selection, &entry] { return selectionFits(selection, entry); };
            actions.add(owner, {.id = entry.id,
                                .menu = entry.menu,
                                .text = entry.text,
                                .icon = entry.icon,
                                .shortcut = QKeySequence(entry.shortcut, QKeySequence::PortableText),
                                .run = [&selection, owner, &entry, open] { runEntry(selection, owner, entry, open); },
                                .isEnabled = [&site, &entry,
                                              fits] { return site.isWritable() && (!needsSelection(entry) || fits()); },
                                .contextual = !entry.selection.isEmpty(),
                                .needs = needsSelection(entry) && site.isWritable() ? entry.selection : Kinds(),
                                .fitsSelection = fits,
                                .about = operation.help});
        }
    }
}

} // namespace tw
