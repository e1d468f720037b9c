#include "ui/features/history/history.h"

#include "services/core/text.h"
#include "ui/features/history/journalpage.h"

namespace tw {

WorkspaceSpec historyWorkspace(OpenSite& site, Actions& actions, Tables& tables, Navigator& navigator,
                               SyncDriver& sync) {
    const QList<ListTab> tabs{
        {.kind = Kind::Step, .page = [&] { return new JournalPage(site, tables, actions, navigator); }},
        {.kind = Kind::Change,
         .nothingText =
             Tr::tr("No changes yet. From the second sync on, what was added, changed or removed is kept here.")},
        {Kind::ActivityEvent}};
    return StreamsWorkspace::spec({"history", Tr::tr("History"), "clock-history", "changing.md#undo"}, tabs, tables,
                                  navigator, sync);
}

} // namespace tw
