#pragma once

#include "models/reloader.h"
#include "services/engine/plan.h"
#include "services/inputs/inputs.h"
#include "ui/tables/tables.h"

namespace tw {

class Banner;
class StepTree;

/// The plan history: the plans that were applied, latest first, above the steps of the selected one.
class JournalPage : public QWidget {
    Q_OBJECT

public:
    JournalPage(OpenSite& site, Tables& tables, Actions& actions, Navigator& navigator);

private:
    void addActions();
    void showPlans(const Table& plans);
    void showChosenPlan();
    Reloader::Read prepareSteps();
    /// The numbers of the selected steps that can be undone.
    QStringList stepsToUndo() const;
    bool canUndo(qsizetype step) const;
    void undo(const QStringList& only);
    void resume();
    void preview(const QString& command, Inputs inputs);

    OpenSite& m_site;
    Actions& m_actions;
    TableView* m_plans;
    Banner* m_problem;
    StepTree* m_steps;
    QString m_planId;
    QString m_latestId;
    QSet<qsizetype> m_undone;
    Reloader m_plansReloader;
    Reloader m_stepsReloader;
};

} // namespace tw
