#pragma once

#include "services/plans/projects.h"
#include "ui/dialogs/dialog.h"
#include "ui/frame/shell.h"

#include <QProgressBar>

namespace tw {

class TableView;

/// Previews a plan, applies it when told to, and shows how each step went. Every edit in the window ends here.
class PlanDialog : public Dialog {
    Q_OBJECT
public:
    using Planner = std::function<Task<Plan>(const std::stop_token&)>;

    PlanDialog(Shell& shell, const Planner& planner, QWidget* parent);

    /// Makes this a destructive plan, which can be applied only after typing the name.
    void askToType(const QString& name);
    /// While steps are under way, this stops the plan instead of closing.
    void reject() override;

signals:
    /// The plan has been applied, however its steps went.
    void applied(const tw::Plan& plan);

private:
    void preview(const Plan& plan);
    void updateMainButton();
    void apply();
    void finish(const Plan& plan);
    void fail(const Error& error);

    enum class Stage { Planning, Previewing, Applying, Ended };

    Shell& m_shell;
    Plan m_plan;
    Stage m_stage = Stage::Planning;
    QString m_nameToType;
    std::stop_source m_halt;
    QLabel* m_summary;
    TableView* m_steps;
    Banner* m_warning;
    QLabel* m_typePrompt;
    QLineEdit* m_typed;
    QProgressBar* m_progress;
};

} // namespace tw
