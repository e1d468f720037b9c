#include "ui/plans/plandialog.h"

#include "services/core/text.h"
#include "services/engine/change.h"
#include "services/engine/journal.h"
#include "services/operations/catalog/catalog.h"
#include "services/operations/preview/preview.h"
#include "ui/kit/basics.h"
#include "ui/kit/manual.h"
#include "ui/kit/sitemark.h"
#include "ui/plans/attentionlist.h"
#include "ui/plans/passworddialog.h"
#include "ui/plans/rulechangeview.h"
#include "ui/plans/steptree.h"

namespace tw {
namespace {

constexpr qsizetype mostTyped = 40;

Task<Plan> ready(Plan plan) {
    co_return plan;
}

} // namespace

PlanDialog::PlanDialog(OpenSite& site, const Planner& planner, QWidget* parent)
    : Dialog(tr("Preview"), tr("Apply"), parent), m_site(site), m_summary(wrappedLabel(tr("Checking with Tableau…"))),
      m_attention(new AttentionList), m_steps(new StepTree(site)), m_rules(new RuleChangeView),
      m_checksNumbers(new QCheckBox(tr("Check the numbers before and after"))),
      m_reason(lineEdit("planReason", tr("Reason for this change, kept in the plan history (optional)"))),
      m_typePrompt(wrappedLabel()), m_typed(lineEdit("typedName")),
      m_typing(panel(column(nullptr, {m_typePrompt, m_typed}))), m_progress(new QProgressBar),
      m_commands(addCommandButton(*this)) {
    setMinimumWidth(620);
    setManualPage(this, "changing.md");
    addToHeading(siteChip(tr("On %1").arg(shortened(site.profile().name, 30)), site.profile().colour));
    m_summary->setObjectName("summary");
    m_checksNumbers->setObjectName("checksNumbers");
    m_checksNumbers->setToolTip(
        tr("Reads the data of each view that the plan can affect, applies the plan, and a minute later compares."));
    m_typed->setAccessibleName(tr("Type the text to confirm"));
    m_reason->setAccessibleName(tr("Reason"));
    m_typing->layout()->setSpacing(4);
    m_progress->setTextVisible(false);
    addTickButtons();

    body().setSpacing(8);
    body().addWidget(m_summary);
    for (QWidget* each :
         QList<QWidget*>{m_rules, m_attention, m_steps, m_checksNumbers, m_reason, m_typing, m_progress}) {
        body().addWidget(each);
        each->hide();
    }
    onClick(m_commands, [this] { showItsCommands(); });
    updateMainButton();

    connect(m_typed, &QLineEdit::textChanged, this, &PlanDialog::updateMainButton);
    connect(&mainButton(), &QPushButton::clicked, this, &PlanDialog::apply);
    connect(&m_steps->steps(), &PlanModel::choiceChanged, this, &PlanDialog::weighChoice);
    connect(&site.progress(), &Progress::changed, this, [this](const QString& text) {
        if (m_stage == Stage::Planning && m_whole.id.isEmpty()) {
            m_summary->setText(text);
        }
    });
    site.launcher().start(
        this, planner, [this](const Plan& plan) { describe(plan); }, [this](const Error& error) { fail(error); });
}

PlanDialog::Planner PlanDialog::plannerOf(const Plan& plan) {
    return [plan](const std::stop_token&) { return ready(plan); };
}

PlanDialog* PlanDialog::openFor(OpenSite& site, QWidget* parent, const Planner& planner) {
    auto* dialog = new PlanDialog(site, planner, parent);
    dialog->openInPlace();
    return dialog;
}

void PlanDialog::thenClose(QDialog* form) {
    connect(this, &PlanDialog::applied, form,
            [this, form] { connect(this, &QDialog::finished, form, &QDialog::accept); });
}

void PlanDialog::offerCommands(Dialog& dialog, OpenSite& site, const CommandMaker& make) {
    dialog.onClick(addCommandButton(dialog),
                   [&dialog, &site, make] { showCommands(&dialog, site.withProfile(make()), true); });
}

void PlanDialog::showItsCommands() {
    m_site.read(
        this, [plan = m_chosen.plan](Database& database) { return commandsFor(database, plan); },
        [this](QList<CommandLine> commands) {
            for (CommandLine& command : commands) {
                const auto operation = std::ranges::find(catalog().operations, command.command, &Operation::command);
                command.addFlag("--verify", m_checksNumbers->isChecked() && operation != catalog().operations.end() &&
                                                operation->canBeVerified);
                command.addOption("--reason", m_reason->text().trimmed());
            }
            showCommands(this, m_site.withProfile(commands), true);
        },
        [this](const Error& error) { news().say(Tone::Bad, error.message()); });
}

void PlanDialog::addTickButtons() {
    QPushButton* all = button("tickAll", tr("Tick all"));
    QPushButton* none = button("tickNone", tr("Untick all"));
    QPushButton* selected = button("tickSelected", tr("Tick only selected"));
    QPushButton* others = button("untickSelected", tr("Exclude selected"));
    m_tickButtons = panel(row({all, none, selected, others}));
    m_steps->addTool(m_tickButtons);
    PlanModel* steps = &m_steps->steps();
    connect(all, &QPushButton::clicked, this, [steps] { steps->setTicked(steps->shownSteps(), true); });
    connect(none, &QPushButton::clicked, this, [steps] { steps->setTicked(steps->shownSteps(), false); });
    connect(others, &QPushButton::clicked, this, [this, steps] { steps->setTicked(m_steps->selectedSteps(), false); });
    connect(selected, &QPushButton::clicked, this, [this, steps] {
        steps->setTicked(steps->shownSteps(), false);
        steps->setTicked(m_steps->selectedSteps(), true);
    });
    connect(m_steps, &StepTree::chosen, this, [this, selected, others] {
        selected->setEnabled(!m_steps->selectedSteps().isEmpty());
        others->setEnabled(selected->isEnabled());
    });
}

void PlanDialog::describe(const Plan& whole, const QList<qsizetype>& unticked) {
    m_site.read(
        this,
        [whole](Database& database) {
            return std::pair(wordsForSteps(database, whole), isJournalled(database, whole.id));
        },
        [this, whole, unticked](const std::pair<QList<StepWords>, bool>& found) {
            m_whole = whole;
            m_stage = Stage::Planning;
            // A plan that is resumed from the plan history keeps its steps, so they cannot be ticked.
            const bool isNew = !found.second;
            m_steps->steps().setTickable(isNew);
            m_steps->steps().setPlan(m_whole, found.first);
            if (!unticked.isEmpty()) {
                m_steps->steps().setTicked(unticked, false);
            }
            m_steps->setFilterEnabled(isNew);
            m_tickButtons->setVisible(isNew);
            weighChoice();
            if (m_whole.makeFinal) {
                finishPlanning(m_whole.makeFinal);
            }
        },
        [this](const Error& error) { fail(error); });
}

void PlanDialog::weighChoice() {
    if (m_stage > Stage::Previewing) {
        return;
    }
    m_stage = m_stage == Stage::Planning ? m_stage : Stage::Weighing;
    updateMainButton();
    const auto weigh = [whole = withHarmsAllowed(m_whole, m_allowed),
                        leftOut = m_steps->steps().leftOut()](Database& database) {
        Chosen chosen;
        chosen.plan = previewPlan(database, withoutSteps(whole, leftOut, &chosen.indexes));
        if (const int count = int(whole.steps.size() - chosen.plan.steps.size()); count > 0) {
            chosen.plan.title = Tr::tr("%1 (%Ln step(s) left out)", nullptr, count).arg(whole.title);
        }
        if (whole.recordLast && !chosen.plan.recordLast) {
            chosen.plan.notes << Tr::tr("Since steps are left out, the review stays open and gets no evidence yet.");
        }
        chosen.offers = passwordOffersFor(database, chosen.plan);
        return chosen;
    };
    m_weighing.request_stop();
    const int round = ++m_round;
    m_weighing = m_site.read(
        this, weigh,
        [this, round](const Chosen& chosen) {
            if (round == m_round) {
                preview(chosen);
            }
        },
        [this, round](const Error& error) {
            if (round == m_round) {
                fail(error);
            }
        });
}

void PlanDialog::preview(const Chosen& chosen) {
    if (m_stage == Stage::Planning && leaveOutRefused(chosen)) {
        return;
    }
    m_chosen = chosen;
    QHash<qsizetype, Step> steps;
    for (qsizetype index = 0; index < chosen.indexes.size(); ++index) {
        steps[chosen.indexes[index]] = chosen.plan.steps[index];
    }
    m_steps->steps().updateSteps(steps);
    const bool isFirst = std::exchange(m_stage, Stage::Previewing) == Stage::Planning;
    if (isFirst) {
        m_textToType =
            m_whole.steps.isEmpty() ? QString() : m_whole.confirmation.simplified().left(mostTyped).trimmed();
    }
    setHeading(chosen.plan.title);
    m_checksNumbers->setVisible(canChangeNumbers(chosen.plan));
    m_attention->clear();
    showHarms();
    showPasswords();
    showPasswordOffers();
    showWarnings();
    showAccess();
    showSummary();
    updateMainButton();
    if (isFirst) {
        showLayout();
        m_checksNumbers->setChecked(m_checksNumbers->isChecked() ||
                                    BaselineStore(m_site.cache().path()).has(baselineNameOf(chosen.plan)));
    }
    if (const QStringList missing = missingSecrets(chosen.plan);
        std::exchange(m_asksForPassword, false) && missing.size() == 1) {
        askForPassword(m_attention, missing.first(),
                       [this, name = missing.first()](const QString& password) { takePassword(name, password); });
    }
}

void PlanDialog::showLayout() {

    m_reason->setVisible(!m_whole.steps.isEmpty());
    if (!m_textToType.isEmpty()) {
        m_typePrompt->setText(tr("To confirm, type: %1").arg(m_textToType));
        restyle(&mainButton(), "kind", "danger");
        m_typing->show();
    }
    (m_textToType.isEmpty() ? static_cast<QWidget*>(&mainButton()) : m_typed)->setFocus();
    if (!hasOneStep()) {
        // Not before, or a preview of one step would keep the height of the form that led to it.
        body().setStretchFactor(m_steps, 1);
        m_steps->show();
        enlarge({1100, 800});
        // A window manager that is still placing the dialog would otherwise give it back its first size.
        window()->setMinimumWidth(std::min(window()->width(), 920));
        m_steps->setMinimumHeight(window()->height() / 4);
        m_attention->setTallest(window()->height() * 2 / 5);
        // The table of permissions is shown for the selected step.
        if (!m_steps->steps().wordsOf(0).rules.rows.isEmpty()) {
            m_steps->select({0});
        }
    } else if (!m_whole.steps.isEmpty() && !m_steps->steps().wordsOf(0).rules.rows.isEmpty()) {
        window()->setMinimumWidth(800);
        m_rules->setRules(m_steps->steps().wordsOf(0).rules);
    }
}

void PlanDialog::showSummary() {
    if (m_whole.steps.size() == 1) {
        const Step& step = m_chosen.plan.steps.first();
        const StepWords& words = m_steps->steps().wordsOf(0);
        const QString summary = words.rules.rows.isEmpty() ? step.summary : words.change;
        const QString name =
            step.item.kind() == Kind::Project && !words.project.isEmpty() ? words.project + '/' + step.name : step.name;
        const QString what = summary.contains(inQuotes(step.name))
                                 ? summary
                                 : tr("%1 %2: %3").arg(step.item.stream->singular, inQuotes(name), summary);
        m_summary->setText(forTheWindow(joinSentences({what, step.isHeldBack ? QString() : step.reason})));
        return;
    }
    const int warned = int(std::ranges::count_if(
        m_chosen.plan.steps, [](const Step& step) { return step.willBeSent() && !step.warning.isEmpty(); }));
    const int held = int(std::ranges::count_if(m_chosen.plan.steps, &Step::isHeldBack));
    const int closed =
        int(std::ranges::count_if(m_whole.steps, [](const Step& step) { return !step.isOpen() && !step.isHeldBack; }));
    const QString nothing = held > 0             ? QString()
                            : m_whole.recordLast ? tr("Nothing has to change in Tableau. Apply to finish.")
                                                 : tr("There is nothing to do.");
    const int hidden = int(m_steps->steps().tickedButHidden());
    m_summary->setText(joinSentences(
        {openSteps() == 0 ? nothing : Tr::tr("%Ln step(s).", nullptr, openSteps()),
         held > 0 ? Tr::tr("%Ln step(s) is(are) held back.", nullptr, held) : QString(),
         closed > 0 && openSteps() > 0
             ? Tr::tr("The list also shows %Ln step(s) that will not be sent.", nullptr, closed)
             : QString(),
         warned > 0 ? Tr::tr("%Ln step(s) has(have) a warning.", nullptr, warned) : QString(),
         hidden > 0 ? Tr::tr("The filter hides %Ln more step(s), which will not be sent.", nullptr, hidden) : QString(),
         openSteps() > 0 && hidden == 0
             ? tr("Each step is checked against Tableau first, and skipped if no change is needed.")
             : QString()}));
}

void PlanDialog::updateMainButton() {
    m_commands->setEnabled(!m_chosen.plan.id.isEmpty());
    const bool onlyRecords = m_whole.steps.isEmpty() && m_whole.recordLast && !m_whole.fallsShort;
    mainButton().setEnabled(m_stage == Stage::Previewing && !m_whole.makeFinal && (openSteps() > 0 || onlyRecords) &&
                            missingSecrets(m_chosen.plan).isEmpty() && m_typed->text().trimmed() == m_textToType);
    mainButton().setText(hasOneStep() || openSteps() == 0 ? tr("Apply")
                                                          : Tr::tr("Apply %Ln step(s)", nullptr, openSteps()));
}

void PlanDialog::reject() {
    if (m_stage == Stage::Applying && m_halt.request_stop()) {
        m_weighing.request_stop();
        news().say(
            Tone::Plain,
            tr("Stopping once the running steps have finished. If you close now, their outcome will be unknown."));
        cancelButton().setText(tr("Close now"));
    } else {
        Dialog::reject();
    }
}

void PlanDialog::apply() {
    m_stage = Stage::Applying;
    updateMainButton();
    m_chosen.plan.reason = m_reason->text().trimmed();
    m_reason->setEnabled(false);
    m_typed->setEnabled(false);
    m_attention->setEnabled(false);
    m_tickButtons->hide();
    m_steps->steps().freezeChoice();
    cancelButton().setText(tr("Stop"));
    m_checksNumbers->setEnabled(false);
    if (!m_checksNumbers->isChecked() || m_checksNumbers->isHidden()) {
        sendSteps();
        return;
    }
    news().say(Tone::Plain, tr("Reading the numbers before anything is changed…"));
    m_progress->setRange(0, 0);
    m_progress->show();
    const OnProgress onProgress = [bar = QPointer(m_progress)](qint64 done, qint64 total) {
        if (bar) {
            bar->setRange(0, int(total));
            bar->setValue(int(done));
        }
    };
    m_weighing = m_site.launcher().start(
        this,
        [site = &m_site, plan = m_chosen.plan, onProgress](const std::stop_token& stop) {
            return beginVerification(site, plan, onProgress, stop);
        },
        [this](const Verification& verification) {
            m_verification = verification;
            news().clear();
            sendSteps();
        },
        [this](const Error& error) {
            fail(error.withMessage(
                tr("Nothing was changed, because the numbers could not be read first. %1").arg(error.message())));
        });
}

void PlanDialog::sendSteps() {
    const bool isSingle = m_chosen.plan.steps.size() == 1;
    m_progress->setRange(0, isSingle ? 0 : int(std::ranges::count_if(m_chosen.plan.steps, &Step::isOpen)));
    m_progress->setValue(0);
    m_progress->show();
    const QPointer self(this);
    const auto onStep = [self](qsizetype index, const Step& step) {
        if (self) {
            self->m_steps->steps().noteProgress(self->m_chosen.indexes[index], step);
            self->m_progress->setValue(self->m_progress->value() + 1);
        }
    };
    const auto onStart = [self](qsizetype index) {
        if (self) {
            self->m_steps->steps().noteStart(self->m_chosen.indexes[index]);
        }
    };
    const auto onBytes = [self, isSingle](qint64 done, qint64 total) {
        if (self && isSingle) {
            self->m_progress->setRange(0, int(total >> 10));
            self->m_progress->setValue(int(done >> 10));
        }
    };
    m_site.launcher().start(
        this,
        [site = &m_site, plan = m_chosen.plan,
         options = ApplyOptions{.halt = m_halt.get_token(), .onStep = onStep, .onBytes = onBytes, .onStart = onStart}](
            const std::stop_token& stop) { return applyPlan(site, plan, options, stop); },
        [this](const Plan& plan) { finish(plan); }, [this](const Error& error) { fail(error); });
}

} // namespace tw
