#include "services/operations/common/lockwarning.h"

#include "services/core/text.h"

namespace tw {

QString lockWarning(const ProjectTree& before, const ProjectTree& after, const QString& id) {
    int overwritten = 0;
    QString lock;
    bool released = false;
    for (const QString& each : after.subtree(id)) {
        const QString now = after.lockOver(each);
        if (now != before.lockOver(each)) {
            overwritten += now.isEmpty() ? 0 : 1;
            lock = lock.isEmpty() ? now : lock;
            released = released || now.isEmpty();
        }
    }
    if (overwritten > 0) {
        return Tr::tr("This overwrites permissions: everything in %Ln project(s) takes the permissions of the locked "
                      "project %1. Unlocking or moving back does not restore the old permissions. They are saved in "
                      "the plan history, and Undo restores them.",
                      nullptr, overwritten)
            .arg(inQuotes(after.pathOf(lock)));
    }
    return released ? Tr::tr("Content that was locked keeps its permissions, but its owners may now change them.")
                    : QString();
}

} // namespace tw
