#pragma once

#include "services/engine/plan.h"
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

    /// For a plan that is there already.
    static Planner plannerOf(const Plan& plan);
    static PlanDialog* openFor(Shell& shell, QWidget* parent, const Planner& planner);
    /// Opens one for a plan that is made from the cache alone.
    static PlanDialog* openFor(Shell& shell, QWidget* parent, const std::function<Plan(Database&)>& make);

    /// While steps are under way, this stops the plan instead of closing.
    void reject() override;

signals:
    /// The plan has been applied, however its steps went.
    void applied(const tw::Plan& plan);

private:
    PlanDialog(Shell& shell, const Planner& planner, QWidget* parent);

    /// Makes this a destructive plan, which can be applied only after typing the text.
    void askToType(const QString& text);
    /// Works out the effects of the steps that are ticked.
    void previewTicked();
    void preview();
    void showSteps();
    void showWarnings();
    void showEffects();
    void updateMainButton();
    void apply();
    void finish(const Plan& plan);
    void fail(const Error& error);

    enum class Stage { Planning, Weighing, Previewing, Applying, Ended };

    Shell& m_shell;
    Plan m_whole;
    /// The ticked steps of the whole, and the row of each.
    Plan m_plan;
    QList<int> m_rows;
    int m_generation = 0;
    Stage m_stage = Stage::Planning;
    QString m_textToType;
    std::stop_source m_halt;
    QLabel* m_summary;
    TableView* m_steps;
    QPlainTextEdit* m_effects;
    Banner* m_warning;
    QLabel* m_typePrompt;
    QLineEdit* m_typed;
    QProgressBar* m_progress;
    QWidget* m_stepTools = nullptr;
};

} // namespace tw
