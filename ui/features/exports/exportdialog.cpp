#include "ui/features/exports/exportdialog.h"

#include "services/core/text.h"
#include "services/transfer/filesink.h"
#include "ui/features/exports/savedexportspage.h"
#include "ui/forms/taskdialog.h"
#include "ui/kit/manual.h"
#include "ui/kit/savefile.h"
#include "ui/kit/tableview.h"
#include "ui/kit/theme.h"

#include <QDir>
#include <QFile>
#include <QFileDialog>
#include <QFileInfo>
#include <QStandardPaths>

namespace tw {
namespace {

constexpr int previewRows = 50;
/// Of several views, the preview reads this many, to offer their columns and values.
constexpr int previewedViews = 5;

QComboBox* typedChoice(const QString& objectName, const QString& accessibleName, const QString& placeholder) {
    auto* box = new QComboBox;
    box->setObjectName(objectName);
    box->setAccessibleName(accessibleName);
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    // Completion would change the letter case of what was typed, which matters to Tableau.
    box->setCompleter(nullptr);
    box->lineEdit()->setPlaceholderText(placeholder);
    return box;
}

/// What has been typed stays.
void offerChoices(QComboBox* box, const QStringList& choices) {
    const QSignalBlocker quiet(box);
    const QString typed = box->currentText();
    box->clear();
    box->addItems(choices);
    box->setCurrentText(typed);
}

QSpinBox* spinBox(const QString& objectName, int most, const QString& zeroText, const QString& suffix) {
    auto* box = new QSpinBox;
    box->setObjectName(objectName);
    box->setRange(0, most);
    box->setSpecialValueText(zeroText);
    box->setSuffix(suffix);
    box->setMinimumWidth(170);
    return box;
}

} // namespace

ExportDialog::ExportDialog(OpenSite& site, const QList<Record>& items, QList<Record> views, QWidget* parent)
    : Dialog(tr("Export views"), tr("Save"), parent), m_site(site), m_items(items), m_views(std::move(views)),
      m_view(new QComboBox), m_format(new QComboBox), m_sheetNote(new Banner), m_filterRows(new QVBoxLayout),
      m_each(typedChoice("each", tr("A file for each"), tr("Optional: a field, such as Region"))),
      m_allSheets(new QCheckBox(tr("A file for each sheet of a dashboard"))),
      m_pattern(lineEdit("pattern", tr("Optional, such as {workbook}/{view} {date}"))),
      m_keepAs(lineEdit("keepAs", tr("Optional: a name, to run it again from Content > Saved exports"))),
      m_maxAge(spinBox("maxAge", ViewExport::longestMaxAge, tr("Tableau's default"), tr(" min"))),
      m_maxRows(spinBox("maxRows", 1'000'000'000, tr("All rows"), tr(" rows"))),
      m_raw(new QCheckBox(
          tr("Save the data exactly as Tableau sends it, even cells that a spreadsheet would run as formulas"))),
      m_checksFilters(new QCheckBox(tr("Save nothing if Tableau ignores a filter"))), m_file(lineEdit("file")),
      m_preview(new TableView(tr("Preview"), TableModel::Style::Exact)),
      m_previewButton(addButton("preview", tr("Preview"))) {
    setManualPage(this, "view-data.md#export");
    for (const Record& view : m_views) {
        m_view->addItem(itemIcon(view.stream().icon), view[field::workbookName] + " › " + view.name(), view.id());
    }
    if (m_views.size() > 1) {
        m_view->addItem(itemIcon("collection"),
                        Tr::tr("All %Ln view(s), each in its own file", nullptr, int(m_views.size())));
    }
    m_view->setCurrentIndex(items.size() > 1 ? m_view->count() - 1
                                             : std::max(0, m_view->findData(items.value(0)[field::defaultViewId])));
    m_format->setObjectName("format");
    m_format->addItems({tr("Data (CSV)"), tr("PDF"), tr("Picture (PNG)"), tr("Crosstab (Excel)"), tr("Data (JSON)")});
    buildForm();
    enlarge({820, 760});
    m_view->setFocus();
    if (m_views.isEmpty()) {
        setBusy(true);
        news().say(Tone::Warning, tr("This workbook has no views that you have permission to see."));
        return;
    }
    showView();
    connect(m_view, &QComboBox::currentIndexChanged, this, &ExportDialog::showView);
    connect(m_format, &QComboBox::currentIndexChanged, this, &ExportDialog::showView);
    connect(m_each, &QComboBox::currentTextChanged, this, &ExportDialog::showChoices);
    connect(m_allSheets, &QCheckBox::toggled, this, &ExportDialog::showChoices);
    connect(m_keepAs, &QLineEdit::textChanged, this, &ExportDialog::showChoices);
    onClick(m_previewButton, [this] { preview(); });
    onClick(&mainButton(), [this] { confirmAndSave(); });
    offerCommands(*this, [this] { return m_site.withProfile({command()}); });
}

void ExportDialog::startFrom(int view, const QList<ViewFilter>& filters, const QString& search) {
    m_view->setCurrentIndex(view);
    for (const ViewFilter& filter : filters) {
        const FilterRow last = m_filters.last();
        last.field->setCurrentText(filter.field);
        last.value->setCurrentText(filter.value.isEmpty() ? "Null" : filter.value);
    }
    if (!search.isEmpty()) {
        news().say(Tone::Plain, tr("Tableau cannot search a view, so the export is not limited to the rows that hold "
                                   "%1. Add a filter here, or select and copy those rows instead.")
                                    .arg(inQuotes(search)));
    }
}

void ExportDialog::buildForm() {
    m_view->setObjectName("view");
    m_view->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_maxRows->setAccessibleName(tr("Row limit"));
    m_maxAge->setAccessibleName(tr("Cache age"));
    m_maxAge->setToolTip(tr("The oldest result that Tableau may return from its own cache"));
    m_preview->setEmptyText(
        tr("Preview shows the first %1 rows, and lets you choose fields and values from lists.").arg(previewRows));
    QAction* browse = m_file->addAction(themeIcon("folder"), QLineEdit::TrailingPosition);
    browse->setText(tr("Choose a file"));
    connect(browse, &QAction::triggered, this, [this] {
        m_confirmedFile = isBatch() ? QFileDialog::getExistingDirectory(this, tr("Folder"), m_file->text())
                                    : QFileDialog::getSaveFileName(this, tr("Save as"), m_file->text(),
                                                                   "*." + viewFormatSuffixes[int(format())]);
        m_file->setText(m_confirmedFile.isEmpty() ? m_file->text() : m_confirmedFile);
    });
    addFilterRow();
    QFormLayout* form = m_form = addForm();
    form->addRow(tr("View"), m_view);
    form->addRow(tr("Format"), m_format);
    form->addRow(tr("Filters"), m_filterRows);
    m_checksFilters->setObjectName("checksFilters");
    m_checksFilters->setChecked(true);
    form->addRow(QString(), m_checksFilters);
    form->addRow(tr("Row limit"), row({m_maxRows, plainLabel(tr("   Cache age")), m_maxAge, nullptr}));
    m_allSheets->setObjectName("allSheets");
    m_pattern->setToolTip(tr("Use {view}, {workbook}, {project}, {value}, {sheet} and {date}, and / for folders. Files "
                             "with these names replace those of an earlier run."));
    form->addRow(tr("A file for each"), m_each);
    form->addRow(QString(), m_allSheets);
    form->addRow(tr("File"), m_file);
    form->addRow(tr("File names"), m_pattern);
    form->addRow(QString(), m_raw);
    form->addRow(tr("Keep as"), m_keepAs);
    body().addWidget(m_sheetNote);
    body().addWidget(m_preview, 1);
}

void ExportDialog::showView() {
    m_preview->setTable({});
    setBusy(false);
    showChoices();
}

void ExportDialog::showChoices() {
    const Record view = m_views.value(m_view->currentIndex());
    const bool isData = ViewExport{.format = format()}.isData();
    m_allSheets->setEnabled(isData);
    m_pattern->setEnabled(isBatch());
    const QString dataNote =
        hasAllViews()
            ? tr("For a dashboard, Tableau exports the data of only one sheet, unless you ask for a file for each.")
            : oneSheetNote(view);
    m_sheetNote->say(Tone::Warning, isData && !m_allSheets->isChecked() ? dataNote : QString());
    m_maxRows->setEnabled(isData);
    m_raw->setEnabled(format() == ViewFormat::Csv);
    qobject_cast<QLabel*>(m_form->labelForField(m_file))->setText(isBatch() ? tr("Folder") : tr("File"));
    if (!m_file->isModified() && m_confirmedFile.isEmpty()) {
        const QString name =
            safeFileName(view[field::workbookName] + " - " + view.name()) + '.' + viewFormatSuffixes[int(format())];
        m_file->setText(QDir::toNativeSeparators(isBatch() ? usualFolder().path() : usualFolder().filePath(name)));
    } else if (const QString suffix = QFileInfo(m_file->text()).suffix();
               !isBatch() && viewFormatSuffixes.contains(suffix.toLower())) {
        m_file->setText(m_file->text().chopped(suffix.size()) + viewFormatSuffixes[int(format())]);
        m_file->setModified(true);
    }
}

bool ExportDialog::hasAllViews() const {
    return m_view->currentIndex() == m_views.size();
}

bool ExportDialog::isBatch() const {
    return hasAllViews() || !m_each->currentText().trimmed().isEmpty() ||
           (m_allSheets->isEnabled() && m_allSheets->isChecked()) || !m_keepAs->text().trimmed().isEmpty();
}

QList<Record> ExportDialog::chosenViews() const {
    return hasAllViews() ? m_views : m_views.mid(m_view->currentIndex(), 1);
}

ViewFormat ExportDialog::format() const {
    return ViewFormat(m_format->currentIndex());
}

void ExportDialog::addFilterRow() {
    const QString number = QString::number(m_filters.size());
    const FilterRow added{typedChoice("field" + number, tr("Filter field"), tr("Field")),
                          typedChoice("value" + number, tr("Filter value"),
                                      tr("One value (for more, repeat the field on the next row)"))};
    offerChoices(added.field, m_values.keys());
    added.field->setFixedWidth(220);
    connect(added.field, &QComboBox::currentTextChanged, this, [this, added] { offerValues(added); });
    m_filterRows->addLayout(row({added.field, plainLabel("="), added.value}));
    if (!m_filters.isEmpty()) {
        setTabOrder(m_filters.last().value, added.field);
        setTabOrder(added.field, added.value);
    }
    m_filters << added;
    connect(added.value, &QComboBox::currentTextChanged, this, &ExportDialog::addFilterRow, Qt::SingleShotConnection);
}

void ExportDialog::offerValues(const FilterRow& filter) {
    offerChoices(filter.value, m_values.value(filter.field->currentText().trimmed()));
}

ViewExport ExportDialog::entered() const {
    ViewExport what{.view = m_views.value(m_view->currentIndex()),
                    .raw = m_raw->isEnabled() && m_raw->isChecked(),
                    .format = format(),
                    .checksFilters = m_checksFilters->isChecked()};
    for (const FilterRow& filter : m_filters) {
        const QString field = filter.field->currentText().trimmed();
        if (field.isEmpty() != filter.value->currentText().trimmed().isEmpty()) {
            throw Error(Fault::BadInput,
                        tr("A filter needs both a field and a value. Fill in the missing one, or clear the filter."));
        }
        if (!field.isEmpty()) {
            what.filters.append({field, filter.value->currentText()});
        }
    }
    if (m_maxAge->value() > 0) {
        what.maxAge = m_maxAge->value();
    }
    if (m_maxRows->value() > 0) {
        what.maxRows = m_maxRows->value();
    }
    return what;
}

SavedExport ExportDialog::enteredBatch() const {
    SavedExport saved{
        m_keepAs->text().trimmed(),
        {entered(), m_file->text().trimmed(), m_pattern->text().trimmed(), m_each->currentText().trimmed()}};
    ViewBatch& batch = saved.batch;
    batch.what.allSheets = m_allSheets->isEnabled() && m_allSheets->isChecked();
    // Filters on the field that has a file for each value choose those values.
    for (const ViewFilter& filter : std::as_const(batch.what.filters)) {
        batch.eachValues << (filter.field == batch.each ? QStringList{filter.value} : QStringList());
    }
    batch.what.filters.removeIf([&batch](const ViewFilter& filter) { return filter.field == batch.each; });
    batch.check();
    saved.areWorkbooks = hasAllViews() && std::ranges::count(m_items, Kind::Workbook, &Record::kind) == m_items.size();
    saved.ids = idsOf(saved.areWorkbooks ? m_items : chosenViews());
    return saved;
}

CommandLine ExportDialog::command() const {
    return isBatch()
               ? enteredBatch().commandLine()
               : ViewBatch{entered(), m_file->text().trimmed()}.withOptions({"export view", idsOf(chosenViews())});
}

void ExportDialog::setBusy(bool busy) {
    m_previewButton->setEnabled(!busy);
    mainButton().setEnabled(!busy);
    m_view->setEnabled(!busy);
}

template <typename Work, typename OnDone>
void ExportDialog::start(const Work& work, const OnDone& onDone) {
    const auto fail = [this](const Error& error) {
        setBusy(false);
        news().say(Tone::Bad, error.message());
    };
    ViewExport what = entered();
    what.onProgress = [self = QPointer(this)](qint64 rows) {
        if (self) {
            self->news().say(Tone::Plain, Tr::tr("%Ln row(s) so far…", nullptr, int(rows)));
        }
    };
    setBusy(true);
    news().say(Tone::Plain, tr("Waiting for Tableau to run the view…"));
    m_site.launcher().start(
        this, [site = &m_site, what, work](const std::stop_token& stop) { return work(site, what, stop); },
        [this, onDone](const auto& result) {
            setBusy(false);
            onDone(result);
        },
        fail);
}

void ExportDialog::preview() {
    const auto read = [views = chosenViews().mid(0, previewedViews)](Site* site, const ViewExport& what,
                                                                     const std::stop_token& stop) {
        return previewViews(site, what, views, previewRows, stop);
    };
    start(read, [this](const ViewPreview& preview) {
        m_preview->setTable(preview.table);
        m_preview->setEmptyText(tr("No rows."));
        // A filtered preview must not take away the values that an earlier one offered.
        for (const auto& [field, values] : preview.values.asKeyValueRange()) {
            (m_values[field] << values).removeDuplicates();
        }
        offerChoices(m_each, m_values.keys());
        for (const FilterRow& filter : std::as_const(m_filters)) {
            offerChoices(filter.field, m_values.keys());
            offerValues(filter);
        }
        const int rows = int(preview.table.rows.size());
        const QString count = preview.table.truncated
                                  ? Tr::tr("Only the first %Ln row(s) is(are) shown.", nullptr, rows)
                                  : Tr::tr("The preview is complete: %Ln row(s).", nullptr, rows);
        news().say(preview.notes.isEmpty() ? Tone::Plain : Tone::Warning,
                   joinSentences(
                       {hasAllViews() ? tr("These rows are of %1.").arg(inQuotes(m_views.first().name())) : QString(),
                        preview.notes.isEmpty() ? count : preview.notes.join(' ')}));
    });
}

void ExportDialog::confirmAndSave() {
    // Validate the form now, so that any error comes before the question about replacing the file.
    entered();
    const QString path = m_file->text().trimmed();
    if (path.isEmpty()) {
        news().say(Tone::Bad, tr("Enter the file or folder to save to."));
    } else if (isBatch()) {
        saveBatch();
    } else if (QFile::exists(path) && path != m_confirmedFile) {
        confirm(this,
                tr("%1 already exists. Do you want to replace it? It is replaced only once the export is complete.")
                    .arg(path),
                tr("Replace"), [this, path] { save(path); });
    } else {
        save(path);
    }
}

void ExportDialog::saveBatch() {
    const SavedExport saved = enteredBatch();
    if (saved.name.isEmpty()) {
        TaskDialog::run(
            m_site, parentWidget(), tr("Exporting %1").arg(namesOf(chosenViews())), saved.batch.folder,
            [site = &m_site, saved, views = chosenViews()](const OnProgress& onProgress, const std::stop_token& stop) {
                return exportViews(site, saved.batch, views, onProgress, stop);
            });
        accept();
        return;
    }
    const auto keepAndRun = [this, saved] {
        m_site.run(
            this,
            [this, saved](const std::stop_token&) {
                return awaited(m_site.cache().write([saved](Store& store) { saveExport(store, saved); }));
            },
            [this, saved] {
                runAndOpenFolder(m_site, parentWidget(), saved);
                accept();
            });
    };
    m_site.read(
        this, [name = saved.name](Database& database) { return hasSavedExport(database, name); },
        [this, saved, keepAndRun](bool isTaken) {
            isTaken ? confirm(this,
                              tr("There is already a saved export named %1. Do you want to replace it?")
                                  .arg(inQuotes(saved.name)),
                              tr("Replace"), keepAndRun)
                    : keepAndRun();
        });
}

void ExportDialog::save(const QString& path) {
    start([path](Site* site, const ViewExport& what,
                 const std::stop_token& stop) { return exportView(site, what, path, stop); },
          [this, path](const SavedFile& saved) {
              const QString text = saved.rowCount.isNull()
                                       ? tr("Saved %1.").arg(path)
                                       : Tr::tr("Saved %Ln row(s) to %1.", nullptr, saved.rowCount.toInt()).arg(path);
              m_site.report(
                  saved.notes.isEmpty() ? Tone::Good : Tone::Warning,
                  joinSentences({text,
                                 saved.truncated
                                     ? tr("The view has more rows, which were left out because of the row limit.")
                                     : QString(),
                                 saved.notes}));
              accept();
          });
}

} // namespace tw
