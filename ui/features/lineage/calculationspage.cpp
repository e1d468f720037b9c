#include "ui/features/lineage/calculationspage.h"

#include "services/core/text.h"
#include "services/lineage/catalogue.h"
#include "ui/forms/exportform.h"
#include "ui/kit/savefile.h"
#include "ui/tables/browser.h"
#include "ui/tables/recordview.h"

namespace tw {

QWidget* makeCalculationsPage(OpenSite& site, Tables& tables, Actions& actions) {
    Browser* browser = tables.browser();
    browser->setStreams(streams({Kind::Formula}));
    browser->setQuery({.streams = streams({Kind::Formula}), .sort = "name"});
    browser->setNothingText(Tr::tr("No calculated fields are known yet. Tabwarden finds them when it syncs lineage, or "
                                   "when you choose Site > Sync > Read the site's files."));
    const auto saveTo = [&site, browser](const QString& path) {
        const auto write = [query = browser->view().records().query()](Database& database, const ExportWish& wish) {
            return exportCatalogue(database, query, wish.path);
        };
        saveRows(site, browser, {.caveat = browser->view().caveat(), .write = write}, {path});
    };
    actions.add(browser,
                {.id = "exportCatalogue",
                 .menu = Menu::Table,
                 .text = Tr::tr("Export as a web page…"),
                 .icon = "filetype-html",
                 .run = [=] { askWhereToSave(browser, Tr::tr("Calculations"), {Tr::tr("HTML (*.html)")}, saveTo); },
                 .isEnabled = [browser] { return browser->isVisible(); },
                 .contextual = true});
    browser->footer().addActionButtons({"exportCatalogue"});
    return browser;
}

} // namespace tw
