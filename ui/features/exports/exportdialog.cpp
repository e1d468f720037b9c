#include "ui/features/exports/exportdialog.h"

#include "services/core/text.h"
#include "services/transfer/filesink.h"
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
    : Dialog(tr("Export views"), tr("Save"), parent), m_site(site), m_views(std::move(views)), m_view(new QComboBox),
      m_format(new QComboBox), m_sheetNote(new Banner), m_filterRows(new QVBoxLayout),
      m_maxAge(spinBox("maxAge", ViewExport::longestMaxAge, tr("Tableau's default"), tr(" min"))),
      m_maxRows(spinBox("maxRows", 1'000'000'000, tr("All rows"), tr(" rows"))),
      m_raw(new QCheckBox(
          tr("Save the data exactly as Tableau sends it, even cells that a spreadsheet would run as formulas"))),
      m_checksFilters(new QCheckBox(tr("Save nothing if Tableau ignores a filter"))), m_file(lineEdit("file")),
      m_preview(new TableView(tr("Preview"), TableModel::Style::Exact)),
      m_previewButton(addButton("preview", tr("Preview"))) {
    setManualPage(this, "window.md#exporting-views");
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
    m_format->addItems({tr("Data (CSV)"), tr("PDF"), tr("Picture (PNG)"), tr("Crosstab (Excel)")});
    buildForm();
    enlarge({780, 620});
    m_view->setFocus();
    if (m_views.isEmpty()) {
        setBusy(true);
        news().say(Tone::Warning, tr("This workbook has no views that you have permission to see."));
        return;
    }
    showView();
    connect(m_view, &QComboBox::currentIndexChanged, this, &ExportDialog::showView);
    connect(m_format, &QComboBox::currentIndexChanged, this, &ExportDialog::showView);
    onClick(m_previewButton, [this] { preview(); });
    onClick(&mainButton(), [this] { confirmAndSave(); });
    offerCommands(*this, [this] { return m_site.withProfile({command()}); });
}

void ExportDialog::buildForm() {
    m_view->setObjectName("view");
    m_view->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_maxRows->setAccessibleName(tr("Row limit"));
    m_maxAge->setAccessibleName(tr("Cache age"));
    m_maxAge->setToolTip(tr("The oldest result that Tableau may return from its own cache"));
    m_preview->setEmptyText(
        tr("Preview shows the first %1 rows. Tableau may count that as a visit to the view.").arg(previewRows));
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
    form->addRow(tr("File"), m_file);
    form->addRow(QString(), m_raw);
    body().addWidget(m_sheetNote);
    body().addWidget(m_preview, 1);
}

void ExportDialog::showView() {
    const Record view = m_views.value(m_view->currentIndex());
    const bool isData = format() == ViewFormat::Csv;
    const QString dataNote =
        isBatch() ? tr("For a dashboard, Tableau exports the data of only one sheet.") : oneSheetNote(view);
    m_sheetNote->say(Tone::Warning, isData ? dataNote : QString());
    m_preview->setTable({});
    m_maxRows->setEnabled(isData);
    m_raw->setEnabled(isData);
    setBusy(false);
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

bool ExportDialog::isBatch() const {
    return m_view->currentIndex() == m_views.size();
}

ViewFormat ExportDialog::format() const {
    return ViewFormat(m_format->currentIndex());
}

void ExportDialog::addFilterRow() {
    const QString number = QString::number(m_filters.size());
    const FilterRow added{new QComboBox,
                          lineEdit("value" + number, tr("One value (for more, repeat the field on the next row)"))};
    added.field->setObjectName("field" + number);
    added.field->setAccessibleName(tr("Filter field"));
    added.field->setEditable(true);
    added.field->addItems(m_fields);
    added.field->setCurrentIndex(-1);
    added.field->lineEdit()->setPlaceholderText(tr("Field"));
    added.field->setFixedWidth(220);
    added.value->setAccessibleName(tr("Filter value"));
    m_filterRows->addLayout(row({added.field, plainLabel("="), added.value}));
    if (!m_filters.isEmpty()) {
        setTabOrder(m_filters.last().value, added.field);
        setTabOrder(added.field, added.value);
    }
    m_filters << added;
    connect(added.value, &QLineEdit::textChanged, this, &ExportDialog::addFilterRow, Qt::SingleShotConnection);
}

ViewExport ExportDialog::entered() const {
    ViewExport what{.view = m_views.value(m_view->currentIndex()),
                    .raw = m_raw->isChecked(),
                    .format = format(),
                    .checksFilters = m_checksFilters->isChecked()};
    for (const FilterRow& filter : m_filters) {
        const QString field = filter.field->currentText().trimmed();
        if (field.isEmpty() != filter.value->text().trimmed().isEmpty()) {
            throw Error(Fault::BadInput,
                        tr("A filter needs both a field and a value. Fill in the missing one, or clear the filter."));
        }
        if (!field.isEmpty()) {
            what.filters.append({field, filter.value->text()});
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

CommandLine ExportDialog::command() const {
    const ViewExport what = entered();
    CommandLine line{isBatch() ? "export views" : "export view",
                     isBatch() ? idsOf(m_views) : QStringList{what.view.id()},
                     {{"--output", m_file->text().trimmed()}, {"--as", viewFormatSuffixes[int(what.format)]}}};
    for (const ViewFilter& filter : what.filters) {
        line.options.append({"--filter", filter.field + '=' + filter.value});
    }
    if (what.maxAge) {
        line.options.append({"--max-age", QString::number(*what.maxAge)});
    }
    if (what.maxRows && what.format == ViewFormat::Csv) {
        line.options.append({"--max-rows", QString::number(*what.maxRows)});
    }
    line.addFlag("--raw", what.raw).addFlag("--unchecked-filters", !what.checksFilters);
    return line;
}

void ExportDialog::setBusy(bool busy) {
    m_previewButton->setEnabled(!busy && !isBatch() && format() == ViewFormat::Csv);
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
        this,
        [session = &m_site.session(), what, work](const std::stop_token& stop) { return work(session, what, stop); },
        [this, onDone](const auto& result) {
            setBusy(false);
            onDone(result);
        },
        fail);
}

void ExportDialog::preview() {
    const auto read = [](Session* session, ViewExport what, const std::stop_token& stop) {
        what.maxRows = std::min<qint64>(what.maxRows.value_or(previewRows), previewRows);
        return previewViewData(session, what, stop);
    };
    start(read, [this](const ViewData& data) {
        Table table{data.header};
        for (const QStringList& cells : data.rows) {
            table.rows << QVariantList(cells.begin(), cells.end());
        }
        m_preview->setTable(table);
        m_preview->setEmptyText(tr("No rows."));
        m_fields = data.header;
        for (const FilterRow& filter : m_filters) {
            const QString typed = filter.field->currentText();
            filter.field->clear();
            filter.field->addItems(m_fields);
            filter.field->setCurrentText(typed);
        }
        const QString count = data.truncated
                                  ? Tr::tr("Only the first %Ln row(s) is(are) shown.", nullptr, int(data.rowCount))
                                  : Tr::tr("The preview is complete: %Ln row(s).", nullptr, int(data.rowCount));
        news().say(data.notes.isEmpty() ? Tone::Plain : Tone::Warning,
                   data.notes.isEmpty() ? count : data.notes.join(' '));
    });
}

void ExportDialog::confirmAndSave() {
    // Validate the form now, so that any error comes before the question about replacing the file.
    entered();
    const QString path = m_file->text().trimmed();
    if (path.isEmpty()) {
        news().say(Tone::Bad, tr("Enter the file or folder to save to."));
    } else if (!isBatch() && QFile::exists(path) && path != m_confirmedFile) {
        confirm(this,
                tr("%1 already exists. Do you want to replace it? It is replaced only once the export is complete.")
                    .arg(path),
                tr("Replace"), [this, path] { save(path); });
    } else {
        save(path);
    }
}

void ExportDialog::save(const QString& path) {
    if (isBatch()) {

        TaskDialog::run(m_site, parentWidget(), tr("Exporting %1").arg(namesOf(m_views)), path,
                        [session = &m_site.session(), what = entered(), views = m_views,
                         path](const OnProgress& onProgress, const std::stop_token& stop) {
                            return exportViews(session, what, views, path, onProgress, stop);
                        });
        accept();
        return;
    }
    start([path](Session* session, const ViewExport& what,
                 const std::stop_token& stop) { return exportView(session, what, path, stop); },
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
