#include "ui/window/inventory.h"

#include "services/core/text.h"
#include "ui/features/connections/logins.h"
#include "ui/features/questions/totalspage.h"

namespace tw {

WorkspaceSpec inventoryWorkspace(OpenSite& site, Tables& tables, Navigator& navigator, SyncDriver& sync) {
    const QStringList login{"changePassword", "moveLogin"};
    const QList<ListTab> tabs{
        {.page = [&] { return makeLoginsPage(site, tables); }, .section = "logins", .title = Tr::tr("Logins")},
        {.page = [&] { return makeTotalsPage(site, tables); }, .section = "totals", .title = Tr::tr("Totals")},
        {.kind = Kind::DatasourceConnection, .buttons = login, .title = Tr::tr("In sources")},
        {.kind = Kind::WorkbookConnection, .buttons = login, .title = Tr::tr("In workbooks")},
        {Kind::VirtualConnection, {"changePassword"}},
        {Kind::Label, {"setLabel", "removeLabel"}},
        {Kind::CustomView, {"owner"}},
        {Kind::PulseMetric},
        {Kind::Collection},
        {Kind::BinnedItem},
        {Kind::File, {"inside", "readFiles"}},
        {Kind::Usage},
        {Kind::Permission}};
    return StreamsWorkspace::spec({"inventory", Tr::tr("Inventory"), "boxes", "passwords.md"}, tabs, tables, navigator,
                                  sync);
}

} // namespace tw
