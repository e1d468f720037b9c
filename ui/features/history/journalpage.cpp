#include "ui/features/history/journalpage.h"

#include "services/core/text.h"
#include "services/engine/journal.h"
#include "services/operations/catalog/catalog.h"
#include "services/operations/preview/outcome.h"
#include "ui/kit/banner.h"
#include "ui/kit/basics.h"
#include "ui/plans/planform.h"
#include "ui/plans/steptree.h"

namespace tw {
namespace {

/// The status among the plan's steps that needs the most attention.
StepStatus worstStatus(const PlanSummary& plan) {
    for (const StepStatus status :
         {StepStatus::Failed, StepStatus::Unknown, StepStatus::Conflict, StepStatus::Planned}) {
        if (plan.counts.contains(status)) {
            return status;
        }
    }
    return plan.mayLackSteps ? StepStatus::Unknown : StepStatus::Done;
}

QString outcomeInBrief(Database& database, const PlanSummary& plan) {
    try {
        // Only the steps themselves tell which of several failed ones were never sent.
        if (plan.counts.value(StepStatus::Failed) > 1) {
            return tallyOf(loadPlan(database, catalog().types, plan.id));
        }
    } catch (const Error& error) {
        // A plan of a newer Tabwarden is still listed. Selecting it says why it cannot be read.
        if (error.fault() == Fault::Cancelled) {
            throw;
        }
    }
    return tallyOf(plan.counts, plan.started);
}

Table plansTable(Database& database) {
    Table table{Columns()
                    .hidden("id")
                    .identifies()
                    .text("plan", Tr::tr("Plan"))
                    .time("applied_at", Tr::tr("When"))
                    .text("tally", Tr::tr("Outcome"))
                    .tonedBy("status")
                    .state("status", Tr::tr("Status"))
                    .text("items", Tr::tr("Items"))
                    .text("author", Tr::tr("By"))
                    .text("reason", Tr::tr("Reason"))};
    for (const PlanSummary& plan : summarizePlans(database, catalog().types)) {
        QString tally = outcomeInBrief(database, plan);
        if (plan.mayLackSteps) {
            tally = Tr::tr("%1; may have left something out").arg(tally);
        }
        if (plan.undone > 0) {
            tally = Tr::tr("%1; %Ln undone", nullptr, plan.undone).arg(tally);
        }
        table.rows.append({plan.id, plan.title, plan.appliedAt, tally, statusName(worstStatus(plan)), plan.names,
                           orNull(plan.author), orNull(plan.reason)});
    }
    return table;
}

} // namespace

JournalPage::JournalPage(OpenSite& site, Tables& tables, Actions& actions, Navigator& navigator)
    : m_site(site), m_actions(actions), m_plans(new TableView(tr("Plans"), TableModel::Style::Readable)),
      m_problem(new Banner), m_steps(new StepTree(site)),
      m_plansReloader(site,
                      [this]() -> Reloader::Read {
                          return [this](Database& database) -> Reloader::Apply {
                              return [this, plans = plansTable(database)] { showPlans(plans); };
                          };
                      }),
      m_stepsReloader(site, [this] { return prepareSteps(); }) {
    addActions();
    m_plans->setObjectName("plans");
    m_plans->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    m_plans->setSelectionMode(QAbstractItemView::SingleSelection);
    m_plans->setEmptyText(tr("Every change that you make with Tabwarden is listed here."));
    QLineEdit* filter = m_plans->makeFilter();
    filter->setPlaceholderText(tr("Plan or item"));
    TableFooter* footer = tables.footer(m_plans);
    footer->addActionButtons({"undoPlan", "undoItems", "resumePlan"});
    footer->findChild<QWidget*>("moreActionsButton")->hide();
    filter->setMaximumWidth(QWIDGETSIZE_MAX);
    m_steps->setContentsMargins(8, 6, 10, 8);
    QVBoxLayout* upper = column(nullptr, {panel(row({filter}, {10, 8, 10, 6})), m_plans});
    upper->setStretch(1, 1);
    QVBoxLayout* lower = column(nullptr, {m_problem, m_steps});
    lower->setStretch(1, 1);
    column(
        this,
        {tables.splitter("journal", Qt::Vertical)->withPanes(panel(upper, "sheet"), panel(lower, "sheet"), {230, 440}),
         panel(column(nullptr, {footer}), "sheet")})
        ->setStretch(0, 1);
    setFocusProxy(m_plans);
    for (Reloader* reloader : {&m_plansReloader, &m_stepsReloader}) {
        reloader->followVisibilityOf(this);
        connect(reloader, &Reloader::failed, this,
                [this](const QString& message) { m_problem->say(Tone::Bad, message); });
    }
    connect(m_plans, &TableView::chosen, this, &JournalPage::showChosenPlan);
    connect(m_steps, &StepTree::chosen, &actions, &Actions::refresh);
    connect(m_steps, &StepTree::activated, &navigator, &Navigator::open);
}

void JournalPage::addActions() {
    const auto anyStep = [this](const std::function<bool(qsizetype)>& test) {
        return isVisible() && m_site.isWritable() && std::ranges::any_of(m_steps->steps().allSteps(), test);
    };
    m_actions.add(this,
                  {.id = "undoPlan",
                   .menu = Menu::Undo,
                   .text = tr("Undo this plan…"),
                   .icon = "arrow-counterclockwise",
                   .run = [this] { undo({}); },
                   .isEnabled = [this, anyStep] { return anyStep([this](qsizetype step) { return canUndo(step); }); }});
    m_actions.add(this,
                  {.id = "undoItems",
                   .menu = Menu::Undo,
                   .text = tr("Undo selected steps…"),
                   .icon = "arrow-counterclockwise",
                   .run = [this] { undo(stepsToUndo()); },
                   .isEnabled = [this] { return isVisible() && m_site.isWritable() && !stepsToUndo().isEmpty(); }});
    m_actions.add(this, {.id = "resumePlan",
                         .menu = Menu::Undo,
                         .text = tr("Resume this plan…"),
                         .icon = "play-fill",
                         .run = [this] { resume(); },
                         .isEnabled =
                             [this, anyStep] {
                                 return anyStep(
                                     [this](qsizetype step) { return m_steps->steps().plan().steps[step].isOpen(); });
                             }});
}

void JournalPage::showPlans(const Table& plans) {
    const QString latest = plans.rows.value(0).value(0).toString();
    m_plans->setTable(plans, {"plan", "applied_at", "tally", "author", "reason"});
    m_steps->setVisible(!plans.rows.isEmpty());
    // Select a new plan when it appears, so that Undo does not act on an earlier one that has scrolled out of sight.
    if (std::exchange(m_latestId, latest) != latest || !m_plans->selectionModel()->hasSelection()) {
        m_plans->selectRowWith("id", latest);
    }
}

void JournalPage::showChosenPlan() {
    const QString id = m_plans->selectedCell("id").toString();
    if (std::exchange(m_planId, id) != id) {
        m_steps->steps().setPlan({}, {});
        m_stepsReloader.restart();
    }
}

Reloader::Read JournalPage::prepareSteps() {
    return [this, id = m_planId](Database& database) -> Reloader::Apply {
        const Plan plan = id.isEmpty() ? Plan() : loadPlan(database, catalog().types, id);
        return [this, plan, words = wordsForSteps(database, plan), undone = undoneSteps(database, id)] {
            m_problem->clear();
            m_undone = undone;
            m_steps->steps().setPlan(plan, words, undone);
            m_actions.refresh();
        };
    };
}

bool JournalPage::canUndo(qsizetype step) const {
    const Step& journalled = m_steps->steps().plan().steps[step];
    return journalled.mayHaveTakenEffect() && !journalled.item.id.isEmpty() && !m_undone.contains(step);
}

QStringList JournalPage::stepsToUndo() const {
    QStringList numbers;
    for (const qsizetype step : m_steps->selectedSteps()) {
        if (canUndo(step)) {
            numbers << QString::number(step + 1);
        }
    }
    return numbers;
}

void JournalPage::undo(const QStringList& only) {
    preview("undo", Inputs().set(input::onlySteps, only));
}

void JournalPage::resume() {
    preview("resume", {});
}

void JournalPage::preview(const QString& command, Inputs inputs) {
    PlanDialog::openFor(m_site, this, plannerFor(m_site, catalog()[command], inputs.set(input::planId, m_planId)));
}

} // namespace tw
