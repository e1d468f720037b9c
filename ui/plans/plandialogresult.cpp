// What the plan's window shows once the plan has been applied: first what is still wrong, and then the next step.

#include "services/core/text.h"
#include "services/operations/catalog/catalog.h"
#include "services/operations/preview/outcome.h"
#include "ui/kit/banner.h"
#include "ui/plans/attentionlist.h"
#include "ui/plans/plandialog.h"
#include "ui/plans/planform.h"
#include "ui/plans/steptree.h"

#include <QLineEdit>
#include <QProgressBar>

namespace tw {

void PlanDialog::finish(const Plan& plan) {
    const QString lastNote = plan.notes.size() > m_chosen.plan.notes.size() ? plan.notes.last() : QString();
    m_chosen.plan = plan;
    // A step can change after it was reported, as when its trial refresh fails.
    for (qsizetype index = 0; index < plan.steps.size(); ++index) {
        m_steps->steps().noteProgress(m_chosen.indexes[index], plan.steps[index]);
    }
    emit applied(plan);
    const auto show = [this, plan, lastNote](const QList<FollowUp>& followUps) {
        end();
        m_steps->steps().showOutcome();
        showProblem(plan);
        showFollowUps(plan, followUps, lastNote);
    };
    m_site.read(
        this, [plan](Database& database) { return followUpsOf(database, plan); }, show,
        [show](const Error& error) {
            show({{.text = tr("Could not check whether the plan has left anything to do. %1").arg(error.message())}});
        });
}

void PlanDialog::showProblem(const Plan& plan) {
    const QString problem = describeProblem(plan);
    if (problem.isEmpty()) {
        return;
    }
    const auto next = [this, inputs = Inputs().set(input::planId, plan.id)](const char* command) {
        goOnWith(plannerFor(m_site, catalog()[command], inputs));
    };
    const QString resume = hasFailedTrial(plan) ? tr("Try another password…") : tr("Resume…");
    Banner* line =
        m_attention->addLine(Tone::Bad, problem, std::ranges::any_of(plan.steps, &Step::isOpen) ? resume : QString(),
                             [next] { next("resume"); });
    // Undo cannot bring back the previous password, so it is not offered after a wrong one.
    if (std::ranges::any_of(plan.steps, &Step::mayHaveTakenEffect) && !hasFailedTrial(plan)) {
        QPushButton* undo = button("undoApplied", tr("Undo…"));
        line->addButton(undo);
        connect(undo, &QPushButton::clicked, this, [next] { next("undo"); });
    }
}

void PlanDialog::showFollowUps(const Plan& plan, const QList<FollowUp>& followUps, const QString& lastNote) {
    for (const FollowUp& followUp : followUps) {
        m_attention->addLine(followUp.isProblem ? Tone::Warning : Tone::Plain, followUp.text, followUp.button,
                             [this, make = followUp.plan] {
                                 goOnWith(
                                     [site = &m_site, make](const std::stop_token& stop) { return make(site, stop); });
                             });
    }
    if (!std::ranges::all_of(plan.steps, &Step::wentWell)) {
        return;
    }
    const bool isGood = plan.recordLast ? !plan.fallsShort : lastNote.isEmpty();
    const QString tally = plan.steps.isEmpty() ? QString() : tr("%1: %2.").arg(plan.title, tallyOf(plan));
    if (followUps.isEmpty()) {
        m_site.report(isGood ? Tone::Good : Tone::Warning, joinSentences({tally, lastNote}));
        accept();
    } else {
        m_summary->setText(joinSentences({sentenceCase(tallyOf(plan)) + '.', lastNote}));
        m_summary->show();
    }
}

void PlanDialog::goOnWith(const Planner& planner) {
    openFor(m_site, this, planner)->thenClose(this);
}

void PlanDialog::fail(const Error& error) {
    const bool wasApplied = m_stage == Stage::Applying;
    end();
    if (!wasApplied && !isWindow()) {
        cancelButton().setText(tr("Back"));
    }
    news().say(Tone::Bad, error.message());
}

void PlanDialog::end() {
    m_summary->setVisible(m_stage != Stage::Planning && hasOneStep());
    m_stage = Stage::Ended;
    m_progress->hide();
    m_typing->hide();
    m_reason->hide();
    m_commands->hide();
    m_attention->clear();
    m_attention->setEnabled(true);
    news().clear();
    mainButton().hide();
    cancelButton().setText(tr("Close"));
    cancelButton().setFocus();
}

} // namespace tw
