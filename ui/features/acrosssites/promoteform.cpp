#include "ui/features/acrosssites/promoteform.h"

#include "services/operations/catalog/catalog.h"
#include "services/transfer/serverdocument.h"
#include "ui/kit/formdialog.h"
#include "ui/kit/manual.h"
#include "ui/plans/operationform.h"

namespace tw {
namespace {

void askHow(OpenSite& target, QWidget* parent, const Sites& sites, const KnownSite& from, const QList<Record>& items) {
    if (!target.isWritable()) {
        target.report(Tone::Warning, Tr::tr("This profile is read-only, so nothing can be promoted to it."));
        return;
    }
    KnownSite readOnly = from;
    readOnly.profile.connection.readOnly = true;
    Inputs inputs;
    inputs.set(input::subjects, items)
        .set(input::fromSite, from.profile.name)
        .setOtherSite({from.profile.name,
                       [sites, readOnly](const std::stop_token& stop) { return sites.connect(readOnly, stop); }});
    setManualPage(askForInputs(target, parent, catalog()["promote"],
                               Tr::tr("Promote %1 from %2").arg(namesOf(items), from.profile.name), inputs),
                  "sites.md");
}

void askWhere(OpenSite& open, const Sites& sites, QList<KnownSite> others, const QList<Record>& items,
              QWidget* parent) {
    const KnownSite from = knownSiteOf(open);
    others.removeAll(from);
    if (others.isEmpty()) {
        open.report(Tone::Warning, Tr::tr("There is no other site yet. Add one from the Site menu."));
        return;
    }
    QList<Choice> choices;
    for (const KnownSite& site : std::as_const(others)) {
        choices.append({QString::number(choices.size()), site.profile.name});
    }
    auto* form = new FormDialog(Tr::tr("Promote %1").arg(namesOf(items)), parent, Tr::tr("Switch to that site…"));
    setManualPage(form, "sites.md");
    const auto chosen = form->addChoice("site", Tr::tr("Target site"), choices);
    form->addNote(Tr::tr(
        "The window switches to the target site. You preview and apply the plan there, and can undo it there later."));
    form->openToRun([=] { promoteTo(sites, from, items, others[chosen().toInt()]); });
}

} // namespace

void promoteTo(const Sites& sites, const KnownSite& from, const QList<Record>& items, const KnownSite& to) {
    sites.open(to, [=](OpenSite& target, Navigator&, QWidget* parent) { askHow(target, parent, sites, from, items); });
}

void addPromoteAction(OpenSite& site, const Sites& sites, Actions& actions, Selection& selection, QWidget* owner) {
    const auto open = [&site, sites, owner](const QList<Record>& items) {
        site.read(
            owner, [all = sites.all](Database&) { return all(); },
            [=, &site](const QList<KnownSite>& all) { askWhere(site, sites, all, items, owner); });
    };
    actions.add(owner, {.id = "promote",
                        .menu = Menu::Share,
                        .text = Tr::tr("Promote to another site…"),
                        .icon = "send",
                        .run = [&selection, owner, open] { selection.withRecords(owner, open); },
                        .isEnabled = [&selection] { return selection.isAll(documentKinds); },
                        .contextual = true,
                        .needs = documentKinds});
}

} // namespace tw
