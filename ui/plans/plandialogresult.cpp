// What the plan's window shows once the plan has been applied: first what is still wrong, and then the next step.

#include "services/core/text.h"
#include "services/operations/catalog/catalog.h"
#include "services/operations/preview/outcome.h"
#include "ui/forms/comparisondialog.h"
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
        checkNumbers(plan);
        showFollowUps(plan, followUps, lastNote);
    };
    m_site.read(
        this, [plan](Database& database) { return followUpsOf(database, plan); }, show,
        [show](const Error& error) {
            show({{.text = tr("Could not check whether the plan has left anything to do. %1").arg(error.message())}});
        });
}

void PlanDialog::showProblem(const Plan& plan) {
    const bool blamesPassword = hasFailedTrial(plan) && !m_halt.stop_requested();
    const QString problem = hasFailedTrial(plan) && !blamesPassword
                                ? tr("You stopped the plan before its trial refresh had ended. Only the item of that "
                                     "trial holds the new password, and the others were not changed.")
                                : describeProblem(plan);
    if (problem.isEmpty()) {
        return;
    }
    const auto next = [this, inputs = Inputs().set(input::planId, plan.id)](const char* command) {
        return goOnWith(plannerFor(m_site, catalog()[command], inputs));
    };
    const QString resume = blamesPassword ? tr("Try another password…") : tr("Resume…");
    Banner* line =
        m_attention->addLine(Tone::Bad, problem, std::ranges::any_of(plan.steps, &Step::isOpen) ? resume : QString(),
                             [next, blamesPassword] { next("resume")->m_asksForPassword = blamesPassword; });
    // Undo cannot bring back the previous password, so it is not offered after a wrong one.
    if (std::ranges::any_of(plan.steps, &Step::mayHaveTakenEffect) && !hasFailedTrial(plan)) {
        QPushButton* undo = button("undoApplied", tr("Undo…"));
        line->addButton(undo);
        connect(undo, &QPushButton::clicked, this, [next] { next("undo"); });
    }
}

void PlanDialog::checkNumbers(const Plan& plan) {
    if (!m_verification) {
        return;
    }
    if (m_verification->baseline.isEmpty()) {
        m_attention->addLine(
            Tone::Warning, joinSentences({tr("No view was found that the plan can affect, so no numbers were checked."),
                                          m_verification->doubt}));
        return;
    }
    Banner* line = m_attention->addLine(Tone::Plain, tr("Checking the numbers…"));
    const auto waiting = connect(&m_site.progress(), &Progress::changed, line,
                                 [line](const QString& text) { line->say(Tone::Plain, text); });
    const OnProgress onProgress = [shown = QPointer(line)](qint64 done, qint64 total) {
        if (shown) {
            shown->say(Tone::Plain, tr("Compared %L1 of %L2 views.").arg(done).arg(total));
        }
    };
    m_site.launcher().start(
        line,
        [site = &m_site, verification = *m_verification, onProgress](const std::stop_token& stop) {
            return endVerification(site, verification, onProgress, stop);
        },
        [this, line, waiting, planId = plan.id](const BaselineComparison& comparison) {
            disconnect(waiting);
            showNumbers(line, planId, comparison);
        },
        [line, waiting](const Error& error) {
            disconnect(waiting);
            line->say(Tone::Warning,
                      tr("The numbers could not be checked. %1 You can try again under Content > Baselines.")
                          .arg(error.message()));
        });
}

void PlanDialog::showNumbers(Banner* line, const QString& planId, const BaselineComparison& comparison) {
    const QStringList changed = comparison.changedViews();
    const QString doubt = m_verification.value_or(Verification()).doubt;
    const auto undo = [this, planId] {
        goOnWith(plannerFor(m_site, catalog()["undo"], Inputs().set(input::planId, planId)));
    };
    const auto open = [this, comparison, changed, undo] {
        auto* dialog = new ComparisonDialog(m_site, tr("The numbers before and after"), this);
        dialog->openInPlace();
        dialog->present(comparison);
        if (!changed.isEmpty()) {
            dialog->offerUndo(undo);
        }
    };
    if (changed.isEmpty()) {
        line->say(comparison.hasUnproven() || !doubt.isEmpty() ? Tone::Warning : Tone::Good,
                  joinSentences({comparison.report().summary, doubt}), tr("See the views"), open);
        return;
    }
    line->say(Tone::Bad, joinSentences({tr("The numbers have changed in %1.").arg(someOf(changed, 3)), doubt}),
              tr("See the differences"), open);
    QPushButton* undoing = button("undoChanged", tr("Undo…"));
    line->addButton(undoing);
    connect(undoing, &QPushButton::clicked, this, undo);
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
    if (followUps.isEmpty() && !m_verification) {
        m_site.report(isGood ? Tone::Good : Tone::Warning, joinSentences({tally, lastNote}));
        accept();
    } else {
        m_summary->setText(joinSentences({sentenceCase(tallyOf(plan)) + '.', lastNote}));
        m_summary->show();
    }
}

PlanDialog* PlanDialog::goOnWith(const Planner& planner) {
    PlanDialog* next = openFor(m_site, this, planner);
    next->thenClose(this);
    return next;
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
    m_steps->steps().noteEnd();
    m_progress->hide();
    m_typing->hide();
    m_reason->hide();
    m_checksNumbers->hide();
    m_commands->hide();
    m_attention->clear();
    m_attention->setEnabled(true);
    news().clear();
    mainButton().hide();
    cancelButton().setText(tr("Close"));
    cancelButton().setFocus();
}

} // namespace tw
