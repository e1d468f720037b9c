#pragma once

#include "services/engine/plan.h"
#include "services/operations/catalog/followups.h"
#include "services/operations/preview/outline.h"
#include "services/operations/preview/verification.h"
#include "ui/context/opensite.h"
#include "ui/kit/commanddialog.h"
#include "ui/kit/dialog.h"

#include <QCheckBox>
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

    /// A planner that returns an existing plan.
    static Planner plannerOf(const Plan& plan);
    static PlanDialog* openFor(OpenSite& site, QWidget* parent, const Planner& planner);
    /// Adds the "Command line…" button to a dialog that leads to a plan. `make` may throw if the dialog is not filled
    /// in.
    static void offerCommands(Dialog& dialog, OpenSite& site, const CommandMaker& make);

    /// Also closes the form that led to this plan, once the plan has been applied and this dialog closes.
    void thenClose(QDialog* form);

    /// While steps are under way, this stops the plan instead of closing.
    void reject() override;

signals:
    /// The plan has been applied, whether or not its steps succeeded.
    void applied(const tw::Plan& plan);

private:
    enum class Stage { Planning, Weighing, Previewing, Applying, Ended };
    /// The steps that are to be sent, with their effects.
    struct Chosen {
        Plan plan;
        /// The index of each chosen step in the whole plan.
        QList<qsizetype> indexes;

        QList<PasswordOffer> offers;
    };

    PlanDialog(OpenSite& site, const Planner& planner, QWidget* parent);
    void addTickButtons();
    void showItsCommands();
    void describe(const Plan& whole, const QList<qsizetype>& unticked = {});
    /// Makes the final plan while a provisional one is shown.
    void finishPlanning(const Planner& makeFinal);
    /// Replaces the provisional plan. The steps that were unticked stay so.
    void takeFinal(const Plan& whole);
    void showLayout();
    /// Works out the effects of the steps that are ticked and not hidden by the filter.
    void weighChoice();
    void preview(const Chosen& chosen);
    void showSummary();
    /// Shows a check box for each risk that can be accepted, and says why any other steps are held back.
    void showHarms();
    void showPasswords();
    void takePassword(const QString& name, const QString& password);
    void showPasswordOffers();
    /// Unticks the steps that Tableau would refuse. Returns whether there were any.
    bool leaveOutRefused(const Chosen& chosen);
    void takeOffer(const PasswordOffer& offer, const QString& password);
    void showWarnings();
    void showAccess();
    void updateMainButton();
    /// First takes a baseline, if the numbers are to be checked.
    void apply();
    void sendSteps();
    /// Compares the views with the baseline, in a line of the result.
    void checkNumbers(const Plan& plan);
    void showNumbers(Banner* line, const QString& planId, const BaselineComparison& comparison);
    void finish(const Plan& plan);
    void showProblem(const Plan& plan);
    /// Shows what is left to do after the plan. If all steps went well and nothing is left, closes the dialog.
    void showFollowUps(const Plan& plan, const QList<FollowUp>& followUps, const QString& lastNote);
    /// Previews the next plan in this window, and closes when that has been applied.
    PlanDialog* goOnWith(const Planner& planner);
    void fail(const Error& error);
    void end();
    bool hasOneStep() const { return m_whole.steps.size() <= 1; }
    int openSteps() const { return int(std::ranges::count_if(m_chosen.plan.steps, &Step::willBeSent)); }

    OpenSite& m_site;
    Plan m_whole;
    /// The risks that the user has accepted.
    Harms m_allowed;
    /// The names of the passwords that have been entered here.
    QStringList m_entered;
    /// The preview opens with the question for its password.
    bool m_asksForPassword = false;
    Chosen m_chosen;
    /// Why some steps started unticked. Their indexes refer to the whole plan.
    QList<WarningLine> m_refusals;
    /// Cancels the weighing of the choice and, later, the taking of the baseline.
    std::stop_source m_weighing;
    int m_round = 0;
    Stage m_stage = Stage::Planning;
    /// The text that the user must type to confirm a destructive plan. Empty for other plans.
    QString m_textToType;
    std::stop_source m_halt;
    QLabel* m_summary;
    AttentionList* m_attention;
    StepTree* m_steps;
    RuleChangeView* m_rules;
    QWidget* m_tickButtons = nullptr;
    QCheckBox* m_checksNumbers;
    /// Set once the baseline has been taken.
    std::optional<Verification> m_verification;
    QLineEdit* m_reason;
    QLabel* m_typePrompt;
    QLineEdit* m_typed;
    QWidget* m_typing;
    QProgressBar* m_progress;
    QPushButton* m_commands;
};

} // namespace tw
