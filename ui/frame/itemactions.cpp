#include "ui/frame/itemactions.h"

#include "services/access/capabilities.h"
#include "services/core/text.h"
#include "services/lineage/lookup.h"
#include "services/operations/webhooks/webhooks.h"
#include "services/sync/rulesync.h"
#include "services/tableau/sitecalls.h"
#include "ui/access/accessworkspace.h"
#include "ui/dialogs/exportdialog.h"
#include "ui/dialogs/savefile.h"
#include "ui/jobs/transferactions.h"
#include "ui/operations/operationactions.h"
#include "ui/widgets/recordview.h"

#include <QDesktopServices>

namespace tw {
namespace {

void testSelectedWebhook(Shell& shell, QWidget* owner) {
    shell.run(
        owner,
        [session = &shell.site.session(), webhook = shell.onlySelected()](const std::stop_token& stop) {
            return testWebhook(session, webhook, stop);
        },
        [&shell](int status) {
            shell.report(status / 100 == 2 ? Tone::Good : Tone::Warning,
                         Tr::tr("Tableau called the address, which answered HTTP %1.").arg(status));
        });
}

} // namespace

void addItemActions(Shell& shell, QWidget* owner) {
    const auto add = [&shell, owner](ActionSpec spec) {
        spec.contextual = true;
        shell.actions.add(owner, spec);
    };
    // Does nothing if the item has just vanished.
    const auto withSelected = [&shell](const std::function<void(const Record&)>& run) {
        return [&shell, run] {
            if (const Record record = shell.onlySelected(); !record.isNull()) {
                run(record);
            }
        };
    };

    add({.id = "open",
         .menu = Menu::Go,
         .text = Tr::tr("Open in Tableau"),
         .icon = "box-arrow-up-right",
         .shortcut = Qt::CTRL | Qt::Key_O,
         .run = withSelected([&shell](const Record& record) {
             QDesktopServices::openUrl(webAddress(shell.site.connection(), record));
         }),
         .isEnabled =
             [&shell] {
                 const Record record = shell.onlySelected();
                 return !record.isNull() && !webAddress(shell.site.connection(), record).isEmpty();
             },
         .startsGroup = true});
    add({.id = "exportData",
         .menu = Menu::Operate,
         .text = Tr::tr("Export views…"),
         .icon = "download",
         .shortcut = Qt::CTRL | Qt::Key_E,
         .run = [&shell, owner] { (new ExportDialog(shell, shell.selected(), owner))->open(); },
         .isEnabled = [&shell] { return shell.selection.isAll({Kind::View, Kind::Workbook}); }});
    add({.id = "showLineage",
         .menu = Menu::Go,
         .text = Tr::tr("Show lineage"),
         .icon = "diagram-3",
         .shortcut = Qt::CTRL | Qt::Key_L,
         .run =
             withSelected([&shell](const Record& record) { shell.navigator.go({"lineage", "graph", record.ref()}); }),
         .isEnabled = [&shell] {
             return shell.selection.keys().size() == 1 && hasLineage(*shell.selection.keys().first().stream);
         }});
    add({.id = "showAccess",
         .menu = Menu::Go,
         .text = Tr::tr("Show access"),
         .icon = "shield-lock",
         .shortcut = Qt::CTRL | Qt::SHIFT | Qt::Key_A,
         .run = withSelected(
             [&shell](const Record& record) { shell.navigator.go(AccessWorkspace::placeFor(record.ref()).value()); }),
         .isEnabled = [&shell] {
             return shell.selection.keys().size() == 1 &&
                    AccessWorkspace::placeFor({shell.selection.keys().first().stream});
         }});
    addOperationActions(shell, owner);
    add({.id = "readRules",
         .menu = Menu::Access,
         .text = Tr::tr("Read rules again"),
         .run = withSelected([&shell, owner](const Record& item) { readRulesAgain(shell, owner, item); }),
         .isEnabled = [&shell] { return shell.selection.keys().size() == 1 && shell.selection.isAll(securedKinds()); },
         .startsGroup = true});
    add({.id = "testWebhook",
         .menu = Menu::Operate,
         .text = Tr::tr("Test webhook"),
         .icon = "play-fill",
         .run = [&shell, owner] { testSelectedWebhook(shell, owner); },
         .isEnabled = [&shell] { return shell.selection.isOne(Kind::Webhook); }});
    addTransferActions(shell, owner);
}

void readRulesAgain(Shell& shell, QWidget* owner, const Record& item) {
    if (!item.isNull()) {
        shell.run(
            owner,
            [site = &shell.site, item](const std::stop_token& stop) { return refreshRules(site, item.ref(), stop); },
            [&shell, item] {
                shell.report(Tone::Good, Tr::tr("The rules of %1 are up to date.").arg(inQuotes(item.name())));
            });
    }
}

} // namespace tw
