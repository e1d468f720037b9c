#include "ui/dialogs/plandialog.h"

#include "services/core/text.h"
#include "services/engine/journal.h"
#include "services/operations/catalog/catalog.h"
#include "services/operations/preview/preview.h"
#include "ui/dialogs/commanddialog.h"
#include "ui/dialogs/savefile.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/dataview.h"

#include <QLocale>

namespace tw {
namespace {

constexpr qsizetype mostNamed = 2000;
constexpr qsizetype mostWarnings = 3;
constexpr qsizetype mostTyped = 40;

Task<Plan> ready(Plan plan) {
    co_return plan;
}

QString briefly(const std::optional<AccessChange>& change) {
    if (!change) {
        return {};
    }
    if (change->isEmpty()) {
        return change->unsure ? Tr::tr("Unknown") : Tr::tr("Same");
    }
    return QString("+%L1  −%L2").arg(change->gainsAny.size()).arg(change->losesAny.size());
}

QVariantList rowOf(const Step& step, bool ticked = true) {
    return {ticked,      ticked ? statusName(step.status) : "left_out",      kindName(step.item.kind()),
            step.name,   step.reason.isEmpty() ? step.summary : step.reason, briefly(step.access),
            step.warning};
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

QString warningsOf(const Plan& plan) {
    QStringList warnings = plan.notes;
    for (const Step& step : plan.steps) {
        warnings << step.warning;
    }
    warnings.removeAll(QString());
    warnings.removeDuplicates();
    if (warnings.size() > std::max(mostWarnings, plan.notes.size())) {
        const auto count = std::ranges::count_if(plan.steps, [](const Step& step) { return !step.warning.isEmpty(); });
        warnings = plan.notes + QStringList{Tr::tr("%L1 steps have a warning. Select one to read it.").arg(count)};
    }
    return warnings.size() > 2 * mostWarnings ? someOf(warnings, mostWarnings) : warnings.join(' ');
}

} // namespace

PlanDialog::PlanDialog(Shell& shell, const Planner& planner, QWidget* parent)
    : Dialog(tr("Preview"), tr("Apply"), parent), m_shell(shell), m_summary(wrappedLabel(tr("Checking with Tableau…"))),
      m_steps(new TableView(tr("Steps"), TableModel::Style::Readable)), m_effects(new QPlainTextEdit),
      m_warning(new Banner), m_typePrompt(wrappedLabel()), m_typed(lineEdit("typedName")),
      m_progress(new QProgressBar) {
    setMinimumWidth(600);
    m_summary->setObjectName("summary");
    m_steps->setObjectName("steps");
    m_effects->setObjectName("effects");
    m_effects->setAccessibleName(tr("Who gains and loses access"));
    m_effects->setReadOnly(true);
    m_effects->setTabChangesFocus(true);
    m_effects->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_effects->setFixedHeight(124);
    m_typed->setAccessibleName(tr("Type the text to confirm"));
    m_progress->setTextVisible(false);
    body().setSpacing(10);
    QPushButton* save = button("exportSteps", tr("Export…"));
    m_stepTools = panel(row({m_steps->makeFilter(), save}));
    QHBoxLayout* top = row({m_summary, m_stepTools});
    top->setStretch(0, 1);
    body().addLayout(top);
    m_stepTools->hide();
    for (QWidget* each : QList<QWidget*>{m_steps, m_effects, m_warning, m_typePrompt, m_typed, m_progress}) {
        body().addWidget(each);
        each->hide();
    }
    onClick(save, [this] { askToExport(m_shell, this, *m_steps); });
    offerPlanCommands(*this, shell, [this, planner] { return m_plan.id.isEmpty() ? planner : plannerOf(m_plan); });
    updateMainButton();
    connect(m_typed, &QLineEdit::textChanged, this, &PlanDialog::updateMainButton);
    connect(&mainButton(), &QPushButton::clicked, this, &PlanDialog::apply);
    connect(&m_steps->rows(), &TableModel::ticked, this, &PlanDialog::previewTicked);
    connect(m_steps->selectionModel(), &QItemSelectionModel::selectionChanged, this, &PlanDialog::showEffects);
    shell.site.launcher().start(
        this, planner,
        [this](const Plan& plan) {
            m_whole = plan;
            if (!plan.confirmation.isEmpty() && !plan.steps.isEmpty()) {
                askToType(plan.confirmation);
            }
            previewTicked();
        },
        [this](const Error& error) { fail(error); });
}

PlanDialog::Planner PlanDialog::plannerOf(const Plan& plan) {
    return [plan](const std::stop_token&) { return ready(plan); };
}

PlanDialog* PlanDialog::openFor(Shell& shell, QWidget* parent, const Planner& planner) {
    auto* dialog = new PlanDialog(shell, planner, parent);
    dialog->open();
    return dialog;
}

PlanDialog* PlanDialog::openFor(Shell& shell, QWidget* parent, const std::function<Plan(Database&)>& make) {
    return openFor(shell, parent, [cache = &shell.site.cache(), make](const std::stop_token& stop) {
        return awaited(cache->read(make, stop));
    });
}

void PlanDialog::askToType(const QString& text) {
    m_textToType = text.simplified().left(mostTyped).trimmed();
    m_typePrompt->setText(tr("To go on, type: %1").arg(m_textToType));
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

void PlanDialog::previewTicked() {
    if (m_stage > Stage::Previewing) {
        return;
    }
    QSet<qsizetype> unticked;
    m_rows.clear();
    for (int row = 0; row < m_whole.steps.size(); ++row) {
        const bool needsUnticked =
            std::ranges::any_of(m_whole.steps[row].needs, [&](qsizetype need) { return unticked.contains(need); });
        if (needsUnticked || m_steps->rows().cell(row, TableModel::tickKey) == false) {
            unticked << row;
        } else {
            m_rows << row;
        }
    }
    m_stage = m_stage == Stage::Planning ? m_stage : Stage::Weighing;
    updateMainButton();
    m_shell.site.launcher().start(
        this,
        [cache = &m_shell.site.cache(), plan = withoutSteps(m_whole, unticked)](const std::stop_token& stop) {
            return awaited(cache->read([plan](Database& database) { return previewPlan(database, plan); }, stop));
        },
        [this, generation = ++m_generation](const Plan& plan) {
            if (generation == m_generation) {
                m_plan = plan;
                preview();
            }
        },
        [this](const Error& error) { fail(error); });
}

void PlanDialog::preview() {
    const bool isFirst = std::exchange(m_stage, Stage::Previewing) == Stage::Planning;
    setHeading(m_plan.title);
    showWarnings();
    showSteps();
    if (m_whole.steps.size() == 1) {
        const Step& step = m_plan.steps.first();
        m_summary->setText(
            joinSentences({step.summary.contains(inQuotes(step.name))
                               ? step.summary
                               : tr("%1 %2: %3").arg(step.item.stream->singular, inQuotes(step.name), step.summary),
                           step.reason}));
    } else {
        m_summary->setText(m_plan.steps.isEmpty()
                               ? tr("There is nothing to do.")
                               : tr("%1. Each is compared with Tableau first, and skipped if it is already so.")
                                     .arg(countOf(m_plan.steps.size(), tr("step"), tr("steps"))));
    }
    showEffects();
    updateMainButton();
    if (isFirst) {
        m_typePrompt->setVisible(!m_textToType.isEmpty());
        m_typed->setVisible(!m_textToType.isEmpty());
        (m_textToType.isEmpty() ? static_cast<QWidget*>(&mainButton()) : m_typed)->setFocus();
    }
    if (isFirst && m_whole.steps.size() > 1) {
        m_steps->show();
        m_stepTools->show();
        setMinimumSize(800, 540);
        resize(980, 620);
        move(parentWidget()->window()->geometry().center() - rect().center());
    }
}

void PlanDialog::showWarnings() {
    QSet<QString> clashing;
    for (const Step& step : m_plan.steps) {
        if (step.clashes && m_whole.steps.size() > 1) {
            clashing << step.item.id;
        }
    }
    if (clashing.isEmpty()) {
        m_warning->say(m_textToType.isEmpty() ? Tone::Warning : Tone::Bad, warningsOf(m_plan));
        return;
    }
    m_warning->say(Tone::Bad,
                   tr("Tableau will refuse %1, because the name is taken there.")
                       .arg(countOf(clashing.size(), tr("item"), tr("items"))),
                   tr("Leave those out"), [this, clashing] {
                       for (int row = 0; row < m_whole.steps.size(); ++row) {
                           if (clashing.contains(m_whole.steps[row].item.id)) {
                               m_steps->rows().setRow(row, rowOf(m_whole.steps[row], false));
                           }
                       }
                       previewTicked();
                   });
}

void PlanDialog::showSteps() {
    Table table{{TableModel::tickKey, "status", "kind", "name", "detail", "access", "warning"}};
    for (const Step& step : m_whole.steps) {
        table.rows << rowOf(step, false);
    }
    for (qsizetype index = 0; index < m_plan.steps.size(); ++index) {
        table.rows[m_rows[index]] = rowOf(m_plan.steps[index]);
    }
    QStringList shown = table.keys;
    shown.removeIf([&](const QString& key) {
        // A plan from the journal goes on as it was.
        return key == TableModel::tickKey
                   ? isJournalled(m_shell.site.database(), m_whole.id)
                   : std::ranges::all_of(table.rows, [at = table.keys.indexOf(key)](const QVariantList& row) {
                         return row[at].toString().isEmpty();
                     });
    });
    m_steps->setTable(table, shown);
}

void PlanDialog::showEffects() {
    const QModelIndexList selected = m_steps->selectionModel()->selectedRows();
    const qsizetype index = m_whole.steps.size() == 1
                                ? 0
                                : (selected.size() == 1 ? m_rows.indexOf(m_steps->sourceRow(selected.first())) : -1);
    QStringList lines;
    const auto describe = [&](const QString& wording, const std::optional<AccessChange>& change) {
        if (change) {
            lines << wording.arg(change->describe());
            for (const auto& [label, ids] :
                 {std::pair(tr("Lose: %1"), change->losesAny), std::pair(tr("Gain: %1"), change->gainsAny)}) {
                lines << (ids.isEmpty() ? QString()
                                        : label.arg(namesOfUsers(m_shell.site.database(), m_plan, ids, mostNamed)));
            }
        }
    };
    if (index < 0 || index >= m_plan.steps.size()) {
        describe(tr("All steps together: %1"), m_plan.access);
    } else {
        const Step& step = m_plan.steps[index];
        lines << (m_whole.steps.size() == 1
                      ? QString()
                      : joinSentences({step.name + ':', step.reason, step.summary, step.warning}));
        describe("%1", step.access);
        describe(tr("In its views: %1"), step.viewAccess);
    }
    lines.removeAll(QString());
    m_effects->setPlainText(lines.join('\n'));
    m_effects->setPlaceholderText(tr("Select a step to read all of it."));
    m_effects->setFixedHeight(m_whole.steps.size() == 1 && lines.size() == 1 ? 40 : 124);
    m_effects->setVisible(!lines.isEmpty() || m_whole.steps.size() > 1);
}

void PlanDialog::updateMainButton() {
    mainButton().setEnabled(m_stage == Stage::Previewing && !m_plan.steps.isEmpty() &&
                            m_typed->text().trimmed() == m_textToType);
}

void PlanDialog::apply() {
    m_stage = Stage::Applying;
    updateMainButton();
    m_typed->setEnabled(false);
    m_steps->setColumnHidden(0, true);
    cancelButton().setText(tr("Stop"));
    const bool isSingle = m_plan.steps.size() == 1;
    m_progress->setRange(0, isSingle ? 0 : int(m_plan.steps.size()));
    m_progress->setValue(0);
    m_progress->show();
    const QPointer self(this);
    const ApplyOptions options{m_halt.get_token(),
                               [self](qsizetype index, const Step& step) {
                                   if (self) {
                                       self->m_steps->rows().setRow(self->m_rows[index], rowOf(step));
                                       self->m_progress->setValue(self->m_progress->value() + 1);
                                   }
                               },
                               [self, isSingle](qint64 done, qint64 total) {
                                   if (self && isSingle) {
                                       self->m_progress->setRange(0, int(total >> 10));
                                       self->m_progress->setValue(int(done >> 10));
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
    const bool hasNews = plan.notes.size() > m_plan.notes.size();
    m_plan = plan;
    emit applied(plan);
    const auto wentWell = [](const Step& step) {
        return step.status == StepStatus::Done || step.status == StepStatus::Skipped;
    };
    if (std::ranges::all_of(plan.steps, wentWell)) {
        m_shell.report(hasNews ? Tone::Warning : Tone::Good, joinSentences({tr("%1: %2.").arg(plan.title, tally(plan)),
                                                                            hasNews ? plan.notes.last() : QString()}));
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
