#include "services/core/text.h"
#include "services/plans/journal.h"
#include "services/plans/undo.h"
#include "ui/dialogs/plandialog.h"
#include "ui/frame/editactions.h"

namespace tw {

void addHistoryActions(Shell& shell, QWidget* owner) {
    shell.actions.add(owner, {.id = "undo",
                              .text = Tr::tr("Undo the last plan…"),
                              .icon = "arrow-counterclockwise",
                              .shortcut = QKeySequence::Undo,
                              .run =
                                  [&shell, owner] {
                                      PlanDialog::openFor(shell, owner, [](Database& database) {
                                          const QString id = latestUndoablePlan(database);
                                          return id.isEmpty() ? makePlan(Tr::tr("Undo"), {}) : planUndo(database, id);
                                      });
                                  },
                              .isEnabled = [&shell] { return shell.isWritable(); }});
    const auto onPlan = [&shell, owner](Plan (*make)(Database&, const QString&)) {
        return [&shell, owner, make](const QList<Record>& steps) {
            PlanDialog::openFor(shell, owner, [make, id = steps.first().text("plan_id")](Database& database) {
                return make(database, id);
            });
        };
    };
    addEdit(shell, owner, {.id = "undoPlan", .text = Tr::tr("Undo this plan…"), .icon = "arrow-counterclockwise"},
            {"step"}, onPlan(planUndo));
    addEdit(shell, owner, {.id = "resumePlan", .text = Tr::tr("Resume this plan…"), .icon = "play-fill"}, {"step"},
            onPlan(loadPlan));
}

} // namespace tw
