#include "ui/features/jobs/refreshes.h"

#include "services/cache/status.h"
#include "services/operations/catalog/catalog.h"
#include "services/operations/refreshes/refreshes.h"
#include "services/questions/refreshuse.h"
#include "ui/features/jobs/scheduleeditor.h"
#include "ui/kit/barchart.h"
#include "ui/kit/basics.h"
#include "ui/kit/manual.h"
#include "ui/plans/planform.h"

#include <QLabel>
#include <QVBoxLayout>

namespace tw {
namespace {

/// The server's extract schedules. Unset on Tableau Cloud, where each task has its own times.
using SharedSchedules = std::optional<QList<Choice>>;

SharedSchedules sharedSchedules(Database& database) {
    if (siteSettings(database).value("deployment") == "Cloud" ||
        statusOf(database, stream(Kind::Schedule)).state == StreamState::Unavailable) {
        return std::nullopt;
    }
    Query query = queryOf(Kind::Schedule, {{{field::type}, Filter::Test::Equals, "Extract"}});
    query.sort = field::name;
    QList<Choice> choices;
    for (const Record& each : selectRecords(database, query)) {
        choices.append({each.id(), Tr::tr("%1 (%2)").arg(each.name(), each[field::frequency].toLower())});
    }
    return choices;
}

/// Adds the fields for when a task runs. Returns a function that adds their values to the inputs.
std::function<void(Inputs&)> addWhen(PlanForm& form, const SharedSchedules& schedules, const Timing& initial) {
    setManualPage(&form, "refreshes.md#schedules");
    if (schedules) {
        const auto schedule = form.addChoice("schedule", Tr::tr("Schedule"), *schedules, initial.scheduleId);
        return [schedule](Inputs& inputs) { inputs.set(input::schedule, schedule()); };
    }
    auto* editor = new ScheduleEditor(initial);
    form.body().addWidget(editor);
    if (initial.isKnown()) {
        editor->setFocus();
    }
    return [editor](Inputs& inputs) {
        const TimingWords words = editor->words();
        inputs.set(input::every, words.every).set(input::at, words.at).set(input::onDays, words.days);
        inputs.set(input::until, words.until).set(input::hours, words.hours);
    };
}

QString hourLabel(qsizetype hour) {
    return QString("%1 %2:00")
        .arg(QLocale().dayName(int(hour / 24) + 1, QLocale::ShortFormat))
        .arg(hour % 24, 2, 10, QChar('0'));
}

class LoadChart : public QWidget {
public:
    LoadChart(OpenSite& site, Navigator& navigator)
        : m_caption(plainLabel({}, "muted")),
          m_chart(new BarChart(Qt::Vertical, Tr::tr("Refreshes by hour of the week"), {{Tr::tr("Runs"), "accent"}})),
          m_reloader(site, [this]() -> Reloader::Read {
              return [this](Database& database) -> Reloader::Apply {
                  return [this, load = refreshLoad(database)] { present(load); };
              };
          }) {
        m_chart->setObjectName("load");
        QVBoxLayout* layout = column(nullptr, {m_caption, m_chart});
        layout->setContentsMargins(14, 8, 12, 4);
        column(this, {panel(column(nullptr, {panel(layout, "header")}), "sheet")});
        m_reloader.followVisibilityOf(this);
        connect(m_chart, &BarChart::activated, this, [this, &navigator](qsizetype hour) {
            navigator.go({.page = "tasks",
                          .scope = {{{field::id}, Filter::Test::OneOf, m_load.hours[hour]}},
                          .scopeLabel = Tr::tr("Tasks that run at %1").arg(hourLabel(hour))});
        });
    }

private:
    void present(const RefreshLoad& load) {
        m_load = load;
        QList<BarChart::Bar> bars;
        for (const QStringList& runs : load.hours) {
            bars.append({hourLabel(bars.size()), {runs.size()}});
        }
        m_chart->setBars(bars);
        m_caption->setText(joinSentences(
            {Tr::tr("Scheduled refreshes by hour of the week (%1). Click a bar to see its tasks.").arg(load.timeZone),
             load.leftOut > 0
                 ? Tr::tr("The chart leaves out %Ln monthly or unknown schedule(s).", nullptr, int(load.leftOut))
                 : QString()}));
    }

    QLabel* m_caption;
    BarChart* m_chart;
    RefreshLoad m_load;
    Reloader m_reloader;
};

} // namespace

HandBuiltForms taskForms() {
    return {{"newTask", openNewTask}, {"reschedule", openReschedule}};
}

QWidget* makeLoadChart(OpenSite& site, Navigator& navigator) {
    return new LoadChart(site, navigator);
}

void openNewTask(OpenSite& site, QWidget* parent, const QList<Record>& selected) {
    site.read(parent, sharedSchedules, [&site, parent, selected](const SharedSchedules& schedules) {
        const bool isForSeveral = selected.size() > 1;
        auto* form = new PlanForm(site,
                                  isForSeveral ? Tr::tr("Schedule a refresh of %1").arg(namesOf(selected))
                                               : Tr::tr("Schedule a refresh"),
                                  parent);
        const auto item =
            isForSeveral ? nullptr : form->addItem("item", Tr::tr("Extract"), refreshableKinds, selected.value(0));
        const auto isIncremental = form->addFlag("incremental", Tr::tr("Incremental: add only the new rows"));
        const auto when = addWhen(*form, schedules, {});
        form->openWith(catalog()["task create"], [=] {
            Inputs inputs = Inputs()
                                .set(input::subjects, item ? QList<Record>{item()} : selected)
                                .set(input::incremental, isIncremental());
            when(inputs);
            return inputs;
        });
    });
}

void openReschedule(OpenSite& site, QWidget* parent, const QList<Record>& tasks) {
    site.read(parent, sharedSchedules, [&site, parent, tasks](const SharedSchedules& schedules) {
        auto* form = new PlanForm(site, Tr::tr("Change the schedule of %1").arg(namesOf(tasks)), parent);
        const auto when = addWhen(*form, schedules, Timing::of(tasks.first()));
        form->openWith(catalog()["task update"], [=] {
            Inputs inputs = Inputs().set(input::subjects, tasks);
            when(inputs);
            return inputs;
        });
    });
}

} // namespace tw
