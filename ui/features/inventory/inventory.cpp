#include "ui/features/inventory/inventory.h"

#include "services/core/text.h"

namespace tw {

WorkspaceSpec inventoryWorkspace(Tables& tables, Navigator& navigator, SyncDriver& sync) {
    const QList<ListTab> tabs{{Kind::DatasourceConnection},
                              {Kind::WorkbookConnection},
                              {Kind::CustomView, {"owner"}},
                              {Kind::Usage},
                              {Kind::Permission}};
    return StreamsWorkspace::spec({"inventory", Tr::tr("Inventory"), "boxes", "window.md"}, tabs, tables, navigator,
                                  sync);
}

} // namespace tw
