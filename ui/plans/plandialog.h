#pragma once

#include "services/engine/plan.h"
#include "services/operations/catalog/followups.h"
#include "services/operations/preview/outline.h"
#include "ui/context/opensite.h"
#include "ui/kit/commanddialog.h"
#include "ui/kit/dialog.h"

#include <QLineEdit>
#include <QProgressBar>

namespace tw {

class AttentionList;
class RuleChangeView;
class StepTree;

/// Previews a plan, applies it when told to, and shows how each step went. Every edit in the window ends here.
class PlanDialog : public Dialog {
    Q_OBJECT

public:
    using Planner = std::function<Task<Plan>(const std::stop_token&)>;

    /// For a plan that is there already.
    static Planner plannerOf(const Plan& plan);
    static PlanDialog* openFor(OpenSite& site, QWidget* parent, const Planner& planner);
    /// Gives a dialog that leads to a plan its "Command line…". `make` may throw, if the dialog is not filled in.
    static void offerCommands(Dialog& dialog, OpenSite& site, const CommandMaker& make);

    /// Closes the form that led to this plan too, once the plan has been applied and this dialog ends.
    void thenClose(QDialog* form);

    /// While steps are under way, this stops the plan instead of closing.
    void reject() override;

signals:
    /// The plan has been applied, however its steps went.
    void applied(const tw::Plan& plan);

private:
    enum class Stage { Planning, Weighing, Previewing, Applying, Ended };
    /// The steps that are to be sent, with their effects.
    struct Chosen {
        Plan plan;
        /// Of each of them in the whole plan.
        QList<qsizetype> indexes;

        QList<PasswordOffer> offers;
    };

    PlanDialog(OpenSite& site, const Planner& planner, QWidget* parent);
    void addTickButtons();
    void showItsCommands();
    void describe(const Plan& whole, const QList<qsizetype>& unticked = {});
    void showLayout();
    /// Works out the effects of the steps that are ticked and in sight.
    void weighChoice();
    void preview(const Chosen& chosen);
    void showSummary();
    /// A tick for each harm, and what stands in the way of the other steps that are held back.
    void showHarms();
    void showPasswords();
    void showPasswordOffers();
    /// Unticks the steps that Tableau would refuse. Returns whether there were any.
    bool leaveOutRefused(const Chosen& chosen);
    void takeOffer(const PasswordOffer& offer, const QString& password);
    void showWarnings();
    void showAccess();
    void updateMainButton();
    void apply();
    void finish(const Plan& plan);
    void showProblem(const Plan& plan);
    /// Closes, unless the plan leaves something to do.
    void showFollowUps(const Plan& plan, const QList<FollowUp>& followUps, const QString& lastNote);
    /// Previews the next plan in this window, and closes when that has been applied.
    void goOnWith(const Planner& planner);
    void fail(const Error& error);
    void end();
    bool hasOneStep() const { return m_whole.steps.size() <= 1; }
    int openSteps() const { return int(std::ranges::count_if(m_chosen.plan.steps, &Step::willBeSent)); }

    OpenSite& m_site;
    Plan m_whole;
    /// Those that are ticked.
    Harms m_allowed;
    /// The names of the passwords that have been entered here.
    QStringList m_entered;
    Chosen m_chosen;
    /// Why some steps started unticked. The steps are those of the whole plan.
    QList<WarningLine> m_refusals;
    std::stop_source m_weighing;
    int m_round = 0;
    Stage m_stage = Stage::Planning;
    /// For a plan that destroys something.
    QString m_textToType;
    std::stop_source m_halt;
    QLabel* m_summary;
    AttentionList* m_attention;
    StepTree* m_steps;
    RuleChangeView* m_rules;
    QWidget* m_tickButtons = nullptr;
    QLineEdit* m_reason;
    QLabel* m_typePrompt;
    QLineEdit* m_typed;
    QWidget* m_typing;
    QProgressBar* m_progress;
    QPushButton* m_commands;
};

} // namespace tw
