#include "ui/features/documents/repointdialog.h"

#include "services/operations/catalog/catalog.h"
#include "services/stewardship/duplicates.h"
#include "ui/forms/itempicker.h"
#include "ui/kit/manual.h"
#include "ui/plans/operationform.h"
#include "ui/plans/planform.h"

namespace tw {

RepointDialog::RepointDialog(OpenSite& site, Record old, TellOwners tellOwners, QWidget* parent)
    : Dialog(tr("Replace the data source %1").arg(inQuotes(old.name())), tr("Replace…"), parent), m_site(site),
      m_old(std::move(old)), m_picker(new ItemPicker(site, {Kind::Datasource}, tr("Type part of its name"))),
      m_summary(plainLabel({}, "muted")), m_table(new TableView(tr("Workbooks"), TableModel::Style::Readable)),
      m_suggestions(new TableView(tr("Suggested replacements"), TableModel::Style::Readable)),
      m_try(addButton("tryCopy", tr("Try as a copy…"))), m_tell(button("tell", tr("Email owners…"))) {
    setManualPage(this, "files.md");
    m_picker->setObjectName("replacement");
    m_picker->setAccessibleName(tr("Replacement"));
    m_table->setObjectName("survey");
    m_suggestions->setObjectName("suggestions");
    cancelButton().setText(tr("Close"));
    QPushButton* label = button("deprecate", tr("Label the old one Deprecated…"));
    addForm()->addRow(tr("Replacement"), m_picker);
    body().addWidget(m_summary);
    body().addWidget(m_table, 1);
    body().addWidget(m_suggestions, 1);
    body().addLayout(row({nullptr, plainLabel(tr("Afterwards:"), "muted"), label, m_tell}));
    connect(m_picker, &ItemPicker::picked, this, [this] { setReplacement(m_picker->item()); });
    connect(m_suggestions, &QTableView::activated, this, [this](const QModelIndex& index) {
        m_site.read(
            this,
            [id = m_suggestions->cell(index, field::id).toString()](Database& database) {
                return findRecord(database, {Kind::Datasource, id});
            },
            [this](const Record& source) { setReplacement(source); });
    });
    connect(m_table, &TableView::chosen, this, &RepointDialog::updateButtons);
    onClick(m_try, [this] { tryCopy(); });
    onClick(&mainButton(), [this] { move(); });
    onClick(label, [this] { deprecate(); });
    onClick(m_tell, [this, tell = std::move(tellOwners)] {
        tell(m_workbooks, tr("%1 replaces %2.").arg(inQuotes(m_replacement.name()), inQuotes(m_old.name())), this);
    });
    updateButtons();
    m_picker->setFocus();
    enlarge({1040, 600});
}

void RepointDialog::setReplacement(const Record& replacement) {
    m_workbooks.clear();
    m_replacement = replacement;
    m_suggestions->setVisible(replacement.isNull());
    m_table->setVisible(!replacement.isNull());
    if (replacement.isNull()) {
        suggest();
    } else {
        m_picker->setItem(m_replacement);
        survey();
    }
}

void RepointDialog::suggest() {
    m_summary->setText(
        tr("Type a name above, or double-click a suggestion. Each workbook is then checked against that data source."));
    m_site.read(
        this, [id = m_old.id()](Database& database) { return replacementsReport(database, id); },
        [this](const Report& report) {
            m_suggestions->setEmptyText(report.summary);
            m_suggestions->setTable(report.table, report.brief);
        });
}

void RepointDialog::survey() {
    m_plan = {};
    m_table->setTable({}, {});
    m_summary->clear();
    news().clear();
    updateButtons();
    m_table->setEmptyText(tr("Reading each workbook, without its extract…"));
    const OnProgress onProgress = [summary = QPointer(m_summary)](qint64 done, qint64 total) {
        if (summary) {
            summary->setText(tr("%L1 of %L2").arg(done).arg(total));
        }
    };
    m_surveying = std::make_unique<QObject>();
    m_site.launcher().start(
        m_surveying.get(),
        [site = &m_site, inputs = inputsFor({}), onProgress](const std::stop_token& stop) {
            return planOperation(site, catalog()["repoint"], inputs, stop, onProgress);
        },
        [this](const Plan& plan) { present(plan); },
        [this](const Error& error) {
            m_table->setEmptyText({});
            news().say(Tone::Bad, error.message());
        });
}

void RepointDialog::present(const Plan& plan) {
    QStringList ids = idsOf(m_workbooks);
    std::ranges::transform(plan.steps, std::back_inserter(ids), &Step::subjectId);
    ids.removeDuplicates();
    m_site.read(
        m_surveying.get(),
        [plan, ids, name = m_old.name()](Database& database) {
            return std::pair(
                repointReport(database, plan, ids, name),
                selectRecords(database, queryOf(Kind::Workbook, {{{field::id}, Filter::Test::OneOf, ids}})));
        },
        [this, plan](const std::pair<Report, QList<Record>>& found) {
            const Report& report = found.first;
            m_plan = plan;
            m_workbooks = found.second;
            m_table->setEmptyText(tr("No workbook is known to use this data source."));
            m_table->setTable(report.table, report.brief);
            m_summary->setText(forTheWindow(report.summary));
            news().say(Tone::Warning, report.caveat);
            updateButtons();
        });
}

QList<Record> RepointDialog::chosen() const {
    QStringList ids;
    for (const int row : m_table->selectedRowNumbers()) {
        ids << m_table->cell(row, "id").toString();
    }
    QList<Record> workbooks;
    for (const Step& step : m_plan.steps) {
        if (ids.isEmpty() || ids.contains(step.item.id)) {
            workbooks << Record(step.item, step.name);
        }
    }
    return workbooks;
}

void RepointDialog::updateButtons() {
    const int count = int(chosen().size());
    // Blocked workbooks are in the preview too, where their risks can be accepted.
    const int moved =
        m_table->selectedRowNumbers().isEmpty() ? int(std::ranges::count_if(m_plan.steps, &Step::willBeSent)) : count;
    mainButton().setText(moved == 0 ? tr("Replace…") : Tr::tr("Replace in %Ln workbook(s)…", nullptr, moved));
    mainButton().setEnabled(count > 0);
    m_try->setEnabled(count > 0);
    m_tell->setEnabled(!m_workbooks.isEmpty());
}

Inputs RepointDialog::inputsFor(const QList<Record>& workbooks) const {
    return Inputs()
        .set(input::oldSource, m_old)
        .set(input::destination, m_replacement)
        .set(input::workbooks, workbooks);
}

void RepointDialog::tryCopy() {
    const auto ready = std::ranges::find_if(m_plan.steps, &Step::willBeSent);
    const Record book = m_table->selectedRowNumbers().isEmpty() && ready != m_plan.steps.end()
                            ? Record(ready->item, ready->name)
                            : chosen().first();
    auto* form = new PlanForm(m_site, tr("Try %1 as a copy").arg(inQuotes(book.name())), this);
    const auto project = form->addItem("project", tr("Project"), {Kind::Project});
    form->addNote(tr("The copy gets the permissions of this project, so choose one that few people can see. Check the "
                     "copy in Tableau, and then undo the plan to delete it."));
    form->openWith(catalog()["repoint"],
                   [=, this] { return inputsFor({book}).set(input::copyTo, asPicked(project())); });
}

void RepointDialog::move() {
    const QList<Record> workbooks = chosen();
    // The plan for all of them is there already, and each step is compared with Tableau again before it is sent.
    const PlanDialog::Planner planner = workbooks.size() == m_plan.steps.size()
                                            ? PlanDialog::plannerOf(m_plan)
                                            : plannerFor(m_site, catalog()["repoint"], inputsFor(workbooks));
    const PlanDialog* dialog = PlanDialog::openFor(m_site, this, planner);
    connect(dialog, &PlanDialog::applied, this, [this, dialog] {
        // The plan can still be undone from its result, so the workbooks are looked at again when that closes.
        connect(dialog, &QDialog::finished, this, [this] {
            m_picker->setItem(m_replacement);
            survey();
        });
    });
}

void RepointDialog::deprecate() {
    Inputs suggested;
    if (!m_replacement.isNull()) {
        suggested.set(input::message, tr("Use %1 instead.").arg(m_replacement.name()));
    }
    askForInputs(m_site, this, catalog()["label set"], tr("Label %1 Deprecated").arg(inQuotes(m_old.name())),
                 Inputs().set(input::subject, m_old).set(input::label, "deprecated"), suggested);
}

} // namespace tw
