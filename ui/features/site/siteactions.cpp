#include "ui/features/site/siteactions.h"

#include "services/core/text.h"
#include "ui/features/site/doctordialog.h"

namespace tw {

void addSiteActions(OpenSite& site, const Sites& sites, Actions& actions, SyncDriver& sync, QWidget* owner) {
    const auto syncAction = [&](const QString& id, const QString& text, const QKeySequence& shortcut, Depth depth) {
        actions.add(owner, {.id = id,
                            .menu = Menu::Sync,
                            .text = text,
                            .icon = "arrow-repeat",
                            .shortcut = shortcut,
                            .run =
                                [&site, &sync, depth] {
                                    site.session().forgetRefusal();
                                    sync.start(depth);
                                },
                            .isEnabled = [&sync] { return !sync.isRunning(); }});
    };
    syncAction("sync", Tr::tr("Sync now"), Qt::Key_F5, Depth::Normal);
    syncAction("quickSync", Tr::tr("Quick sync"), {}, Depth::Quick);
    syncAction("fullSync", Tr::tr("Full sync"), Qt::SHIFT | Qt::Key_F5, Depth::Full);
    actions.add(owner, {.id = "cancelSync",
                        .menu = Menu::Sync,
                        .text = Tr::tr("Cancel sync"),
                        .icon = "x-lg",
                        .run = [&sync] { sync.cancel(); },
                        .isEnabled = [&sync] { return sync.isRunning(); }});
    QObject::connect(&sync, &SyncDriver::changed, owner, [&sync, &actions, was = false]() mutable {
        if (std::exchange(was, sync.isRunning()) != sync.isRunning()) {
            actions.refresh();
        }
    });

    actions.add(owner, {.id = "doctor",
                        .menu = Menu::Support,
                        .text = Tr::tr("Check reading from this site…"),
                        .icon = "activity",
                        .run = [&site, owner] { showDoctor(site, owner); }});
    actions.add(owner, {.id = "doctorWrites",
                        .menu = Menu::Support,
                        .text = Tr::tr("Check making changes on this site…"),
                        .run = [&site, sites, owner] { askToTryWrites(site, sites, owner); },
                        .isEnabled = [&site] { return site.isWritable(); }});
}

} // namespace tw
