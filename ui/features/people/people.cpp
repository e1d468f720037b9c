#include "ui/features/people/people.h"

#include "services/cache/pastedusers.h"
#include "services/operations/catalog/catalog.h"
#include "services/retiring/reclaiming.h"
#include "ui/kit/banner.h"
#include "ui/kit/formdialog.h"
#include "ui/kit/manual.h"
#include "ui/plans/planform.h"

#include <QPushButton>
#include <QToolButton>

namespace tw {
namespace {

void askForPastedUsers(OpenSite& site, Navigator& navigator, QWidget* parent) {
    auto* form = new FormDialog(Tr::tr("Find a list of users"), parent, Tr::tr("Show"));
    setManualPage(form, "people.md");
    const auto lines =
        form->addLines("list", Tr::tr("Users"), Tr::tr("Paste user names, email addresses or full names"));
    form->addNote(Tr::tr("The list of users then shows only these. Select them all to change their site role, add them "
                         "to a group, email them or offboard them."));
    form->onClick(&form->mainButton(), [&site, &navigator, form, lines] {
        site.read(
            form, [text = lines().join('\n')](Database& database) { return usersInPastedList(database, text); },
            [&site, &navigator, form](const PastedUsers& users) {
                if (users.found.isEmpty()) {
                    form->news().say(Tone::Bad,
                                     users.unmatched.isEmpty() ? Tr::tr("Paste a list first.") : users.problem());
                    return;
                }
                form->accept();
                navigator.go({.page = "people",
                              .scope = {{{field::id}, Filter::Test::OneOf, idsOf(users.found)}},
                              .scopeLabel = Tr::tr("%Ln pasted user(s)", nullptr, int(users.found.size()))});
                if (!users.unmatched.isEmpty()) {
                    site.report(Tone::Warning, users.problem());
                }
            });
    });
    form->open();
}

} // namespace

void addPeopleActions(OpenSite& site, Actions& actions, Navigator& navigator, QWidget* owner) {
    actions.add(owner, {.id = "pasteUsers",

                        .text = Tr::tr("Paste a list…"),
                        .icon = "clipboard-check",
                        .run = [&site, &navigator, owner] { askForPastedUsers(site, navigator, owner); },
                        .about = Tr::tr("Find many users at once from a pasted list of names or email addresses"),
                        .place = Tr::tr("Users")});
}

QWidget* makeWarnedPage(OpenSite& site, Tables& tables) {
    ReportView* warned = tables.report(Tr::tr("Warned users"));
    TableView* table = &warned->table();
    table->setObjectName("warned");
    warned->setSource(reclaimingsReport);
    warned->footer().addActionButtons({"reclaimStart", "reclaimFinish"});
    QToolButton* giveBack =
        warned->footer().addButton("giveBack", Tr::tr("Give the licence back…"), "arrow-counterclockwise");
    giveBack->setEnabled(false);
    const auto cell = [table](const char* key) { return table->selectedCell(key).toString(); };
    QObject::connect(table, &TableView::chosen, giveBack, [=, &site] {
        giveBack->setEnabled(site.isWritable() && table->selectedRowNumbers().size() == 1 &&
                             cell("state") == "reclaimed");
    });
    QObject::connect(giveBack, &QToolButton::clicked, table, [=, &site] {
        const Inputs inputs = Inputs().set(input::planId, cell("plan_id")).set(input::onlyIds, {cell("id")});
        PlanDialog::openFor(site, table, plannerFor(site, catalog()["undo"], inputs));
    });
    return warned;
}

} // namespace tw
