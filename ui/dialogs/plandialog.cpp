#include "ui/dialogs/plandialog.h"

#include "services/core/text.h"
#include "services/plans/executor.h"
#include "ui/widgets/dataview.h"

namespace tw {
namespace {

QVariantList rowOf(const Step& step) {
    return {statusName(step.status), step.item.stream->kind, step.name,
            step.reason.isEmpty() ? step.summary : step.reason};
}

/// "3 done, 1 failed".
QString tally(const Plan& plan) {
    QMap<StepStatus, int> counts;
    for (const Step& step : plan.steps) {
        ++counts[step.status];
    }
    QStringList parts;
    for (const auto& [status, count] : counts.asKeyValueRange()) {
        parts << QLocale().toString(count) + ' ' +
                     (status == StepStatus::Planned ? Tr::tr("not started") : statusName(status));
    }
    return parts.join(", ");
}

} // namespace

PlanDialog::PlanDialog(Shell& shell, const Planner& planner, QWidget* parent)
    : Dialog(tr("Preview"), tr("Apply"), parent), m_shell(shell), m_summary(wrappedLabel(tr("Checking with Tableau…"))),
      m_steps(new TableView(tr("Steps"), TableModel::Style::Readable)), m_warning(new Banner),
      m_typePrompt(wrappedLabel()), m_typed(lineEdit("typedName")), m_progress(new QProgressBar) {
    setMinimumWidth(600);
    m_summary->setObjectName("summary");
    m_typed->setAccessibleName(tr("Type the name to confirm"));
    m_progress->setTextVisible(false);
    body().setSpacing(10);
    for (QWidget* each : QList<QWidget*>{m_summary, m_steps, m_warning, m_typePrompt, m_typed, m_progress}) {
        body().addWidget(each);
        each->setVisible(each == m_summary);
    }
    updateMainButton();
    connect(m_typed, &QLineEdit::textChanged, this, &PlanDialog::updateMainButton);
    connect(&mainButton(), &QPushButton::clicked, this, &PlanDialog::apply);
    shell.site.launcher().start(
        this, planner, [this](const Plan& plan) { preview(plan); }, [this](const Error& error) { fail(error); });
}

void PlanDialog::askToType(const QString& name) {
    m_nameToType = name.trimmed();
    m_typePrompt->setText(tr("To go on, type its name: %1").arg(m_nameToType));
    mainButton().setText(tr("Delete"));
    restyle(&mainButton(), "kind", "danger");
}

void PlanDialog::reject() {
    if (m_stage == Stage::Applying && m_halt.request_stop()) {
        news().say(Tone::Plain, tr("Stopping after the steps under way. Closing now leaves their outcome unknown."));
        cancelButton().setText(tr("Close now"));
    } else {
        Dialog::reject();
    }
}

void PlanDialog::preview(const Plan& plan) {
    m_plan = plan;
    m_stage = Stage::Previewing;
    setHeading(plan.title);
    Table table{{"status", "kind", "name", "detail"}};
    QStringList warnings;
    for (const Step& step : plan.steps) {
        table.rows << rowOf(step);
        warnings << step.warning;
    }
    warnings.removeDuplicates();
    m_warning->say(m_nameToType.isEmpty() ? Tone::Warning : Tone::Bad, warnings.join(' ').trimmed());
    m_steps->setTable(table);
    if (plan.steps.size() == 1) {
        m_summary->setText(
            tr("%1 %2: %3")
                .arg(plan.steps[0].item.stream->singular, inQuotes(plan.steps[0].name), plan.steps[0].summary));
        if (plan.steps[0].summary.contains(inQuotes(plan.steps[0].name))) {
            m_summary->setText(plan.steps[0].summary);
        }
    } else {
        m_summary->setText(tr("%L1 steps. Each is compared with Tableau first, and skipped if it is already so.")
                               .arg(plan.steps.size()));
        m_steps->show();
        resize(820, 480);
        move(parentWidget()->window()->geometry().center() - rect().center());
    }
    m_typePrompt->setVisible(!m_nameToType.isEmpty());
    m_typed->setVisible(!m_nameToType.isEmpty());
    updateMainButton();
    (m_nameToType.isEmpty() ? static_cast<QWidget*>(&mainButton()) : m_typed)->setFocus();
}

void PlanDialog::updateMainButton() {
    mainButton().setEnabled(m_stage == Stage::Previewing && m_typed->text().trimmed() == m_nameToType);
}

void PlanDialog::apply() {
    m_stage = Stage::Applying;
    updateMainButton();
    m_typed->setEnabled(false);
    cancelButton().setText(tr("Stop"));
    m_progress->setRange(0, m_plan.steps.size() == 1 ? 0 : int(m_plan.steps.size()));
    m_progress->setValue(0);
    m_progress->show();
    const ApplyOptions options{m_halt.get_token(), [self = QPointer(this)](qsizetype index, const Step& step) {
                                   if (self) {
                                       self->m_steps->rows().setRow(int(index), rowOf(step));
                                       self->m_progress->setValue(self->m_progress->value() + 1);
                                   }
                               }};
    m_shell.site.launcher().start(
        this,
        [site = &m_shell.site, plan = m_plan, options](const std::stop_token& stop) {
            return applyPlan(site, plan, options, stop);
        },
        [this](const Plan& plan) { finish(plan); }, [this](const Error& error) { fail(error); });
}

void PlanDialog::finish(const Plan& plan) {
    emit applied(plan);
    const auto wentWell = [](const Step& step) {
        return step.status == StepStatus::Done || step.status == StepStatus::Skipped;
    };
    if (std::ranges::all_of(plan.steps, wentWell)) {
        m_shell.report(Tone::Good, tr("%1: %2.").arg(plan.title, tally(plan)));
        accept();
        return;
    }
    const Step& first = *std::ranges::find_if_not(plan.steps, wentWell);
    fail({Fault::Refused, (plan.steps.size() == 1 ? first.reason : tally(plan) + ". " + first.reason).trimmed()});
    if (first.status == StepStatus::Planned && plan.steps.size() == 1) {
        accept();
    }
}

void PlanDialog::fail(const Error& error) {
    m_summary->setVisible(m_stage != Stage::Planning);
    m_stage = Stage::Ended;
    m_progress->hide();
    m_warning->clear();
    mainButton().hide();
    cancelButton().setText(tr("Close"));
    news().say(Tone::Bad, error.message());
}

} // namespace tw
