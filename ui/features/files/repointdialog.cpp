#include "ui/features/files/repointdialog.h"

#include "services/operations/catalog/catalog.h"
#include "ui/forms/itempicker.h"
#include "ui/kit/manual.h"
#include "ui/plans/operationform.h"
#include "ui/plans/planform.h"

namespace tw {
namespace {

QList<Record> workbooksOf(const RepointSurvey& survey) {
    QList<Record> items;
    std::ranges::transform(survey.workbooks, std::back_inserter(items), &RepointSurvey::Workbook::item);
    return items;
}

Task<Plan> planWithCommands(Site* site, RepointSurvey survey, RepointOptions options, Inputs inputs,
                            std::stop_token stop) {
    Plan plan = co_await planRepoint(site, survey, options, stop);
    plan.commands = catalog()["repoint"].commandLines(inputs);
    co_return plan;
}

} // namespace

RepointDialog::RepointDialog(OpenSite& site, Record old, TellOwners tellOwners, QWidget* parent)
    : Dialog(tr("Move the workbooks of %1").arg(inQuotes(old.name())), tr("Move…"), parent), m_site(site),
      m_survey{.old = std::move(old)}, m_picker(new ItemPicker(site, {Kind::Datasource}, tr("Type part of its name"))),
      m_summary(plainLabel({}, "muted")), m_table(new TableView(tr("Workbooks"), TableModel::Style::Readable)),
      m_force(new QCheckBox(tr("Also move those that would break, or lose a password"))),
      m_try(addButton("tryCopy", tr("Try as a copy…"))), m_tell(button("tell", tr("Tell owners…"))) {
    setManualPage(this, "files.md");
    m_picker->setObjectName("replacement");
    m_picker->setAccessibleName(tr("Replacement"));
    m_table->setObjectName("survey");
    m_force->setObjectName("force");
    m_table->setEmptyText(tr("Choose the replacement. Each workbook is then checked against its fields."));
    cancelButton().setText(tr("Close"));
    QPushButton* label = button("deprecate", tr("Label it Deprecated…"));
    addForm()->addRow(tr("Replacement"), m_picker);
    body().addWidget(m_summary);
    body().addWidget(m_table, 1);
    body().addLayout(row({m_force, nullptr, plainLabel(tr("Afterwards:"), "muted"), label, m_tell}));
    connect(m_picker, &ItemPicker::picked, this, [this] {
        m_survey.workbooks.clear();
        survey();
    });
    connect(m_table, &TableView::chosen, this, &RepointDialog::updateButtons);
    connect(m_force, &QCheckBox::toggled, this, &RepointDialog::updateButtons);
    onClick(m_try, [this] { tryCopy(); });
    onClick(&mainButton(), [this] { move(); });
    onClick(label, [this] { deprecate(); });
    onClick(m_tell, [this, tell = std::move(tellOwners)] { tell(workbooksOf(m_survey), this); });
    updateButtons();
    m_picker->setFocus();
    enlarge({1040, 600});
}

void RepointDialog::survey() {
    // After a move the same workbooks are looked at again, since their owners are yet to be told.
    const QList<Record> workbooks = workbooksOf(m_survey);
    const QString caveat = workbooks.isEmpty() ? QString() : m_survey.caveat;
    present({.old = m_survey.old});
    m_table->setEmptyText(tr("Reading each workbook, without its extract…"));
    const OnProgress onProgress = [summary = QPointer(m_summary)](qint64 done, qint64 total) {
        if (summary) {
            summary->setText(tr("%L1 of %L2").arg(done).arg(total));
        }
    };
    m_surveying = std::make_unique<QObject>();
    m_site.launcher().start(
        m_surveying.get(),
        [=, site = &m_site, old = m_survey.old, replacement = m_picker->item()](const std::stop_token& stop) {
            return surveyRepoint(site, old, replacement, workbooks, onProgress, stop);
        },
        [this, caveat](RepointSurvey survey) {
            survey.caveat += caveat;
            m_table->setEmptyText(tr("No workbook is known to read it."));
            present(survey);
        },
        [this](const Error& error) {
            m_table->setEmptyText({});
            news().say(Tone::Bad, error.message());
        });
}

void RepointDialog::present(const RepointSurvey& survey) {
    m_survey = survey;
    const Report report = survey.report();
    m_table->setTable(report.table, report.brief);
    m_summary->setText(survey.replacement.isNull() ? QString() : report.summary);
    news().say(Tone::Warning, report.caveat);
    updateButtons();
}

RepointSurvey RepointDialog::chosen() const {
    QStringList ids;
    for (const int row : m_table->selectedRowNumbers()) {
        ids << m_table->cell(row, "id").toString();
    }
    RepointSurvey survey = m_survey;
    survey.workbooks.removeIf([&](const RepointSurvey::Workbook& book) {
        if (!book.readsOld || !ids.isEmpty()) {
            return !book.readsOld || !ids.contains(book.item.id());
        }
        return !m_force->isChecked() && !book.obstacle(survey.replacement.name(), true).isEmpty();
    });
    return survey;
}

void RepointDialog::updateButtons() {
    const int count = int(chosen().workbooks.size());
    mainButton().setText(count == 0 ? tr("Move…") : Tr::tr("Move %Ln workbook(s)…", nullptr, count));
    mainButton().setEnabled(count > 0);
    m_try->setEnabled(count > 0);
    m_tell->setEnabled(!m_survey.workbooks.isEmpty());
}

Inputs RepointDialog::inputsFor(const RepointSurvey& survey) const {
    return Inputs()
        .setItems("OLD", QList{survey.old})
        .setItems("--to", QList{survey.replacement})
        .setItems("--workbook", workbooksOf(survey))
        .setFlag("--force", m_force->isChecked());
}

void RepointDialog::tryCopy() {
    RepointSurvey survey = chosen();
    survey.workbooks.resize(1);
    const Record book = survey.workbooks.first().item;
    auto* form = new PlanForm(m_site, tr("Try %1 as a copy").arg(inQuotes(book.name())), this);
    const auto project = form->addItem("project", tr("Project"), {Kind::Project});
    form->addNote(tr("The copy gets that project's rules, so choose one that few people see. Open it in Tableau, and "
                     "then undo the plan to delete it."));
    form->openWith(catalog()["repoint"],
                   [=, this] { return inputsFor(survey).setItems("--copy-to", asPicked(project())); });
}

void RepointDialog::move() {
    const RepointSurvey survey = chosen();
    PlanDialog* dialog = PlanDialog::openFor(m_site, this,
                                             [site = &m_site, survey, options = RepointOptions{m_force->isChecked()},
                                              inputs = inputsFor(survey)](const std::stop_token& stop) {
                                                 return planWithCommands(site, survey, options, inputs, stop);
                                             });
    connect(dialog, &PlanDialog::applied, this, [this] {
        m_picker->setItem(m_survey.replacement);
        this->survey();
    });
}

void RepointDialog::deprecate() {
    Inputs suggested;
    if (!m_survey.replacement.isNull()) {
        suggested.setTexts("--message", {tr("Use %1 instead.").arg(m_survey.replacement.name())});
    }
    askForInputs(m_site, this, catalog()["label set"], tr("Label %1 Deprecated").arg(inQuotes(m_survey.old.name())),
                 Inputs().setItems("ID", QList{m_survey.old}).setTexts("VALUE", {"deprecated"}), suggested);
}

} // namespace tw
