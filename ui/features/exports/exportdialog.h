#pragma once

#include "services/exports/savedexport.h"
#include "ui/context/opensite.h"
#include "ui/kit/commanddialog.h"
#include "ui/kit/dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSpinBox>

namespace tw {

class TableView;

/// Saves one view or many, as data or as pictures, with filters and a preview.
class ExportDialog : public Dialog {
    Q_OBJECT
public:
    /// `items` are the selected views and workbooks. `views` are those views, and all the views of those workbooks.
    ExportDialog(OpenSite& site, const QList<Record>& items, QList<Record> views, QWidget* parent);

    /// Chooses one of `views`, and fills in filters. `search` is a text that was narrowing the rows on show.
    void startFrom(int view, const QList<ViewFilter>& filters, const QString& search);

private:
    struct FilterRow {
        QComboBox* field;
        QComboBox* value;
    };

    void buildForm();
    void showView();
    bool hasAllViews() const;
    /// Whether it saves into a folder.
    bool isBatch() const;
    QList<Record> chosenViews() const;
    ViewFormat format() const;
    void addFilterRow();
    ViewExport entered() const;
    SavedExport enteredBatch() const;
    CommandLine command() const;
    void showChoices();
    void offerValues(const FilterRow& filter);
    void saveBatch();
    void setBusy(bool busy);
    /// Runs `work(site, entered(), stop)` while the dialog shows that it is busy.
    template <typename Work, typename OnDone>
    void start(const Work& work, const OnDone& onDone);
    void preview();
    void confirmAndSave();
    void save(const QString& path);

    OpenSite& m_site;
    QList<Record> m_items;
    QList<Record> m_views;
    QComboBox* m_view;
    QComboBox* m_format;
    QFormLayout* m_form = nullptr;
    Banner* m_sheetNote;
    QVBoxLayout* m_filterRows;
    QList<FilterRow> m_filters;
    /// By column, from the preview.
    QMap<QString, QStringList> m_values;
    QComboBox* m_each;
    QCheckBox* m_allSheets;
    QLineEdit* m_pattern;
    QLineEdit* m_keepAs;
    QSpinBox* m_maxAge;
    QSpinBox* m_maxRows;
    QCheckBox* m_raw;
    QCheckBox* m_checksFilters;
    QLineEdit* m_file;
    QString m_confirmedFile;
    TableView* m_preview;
    QPushButton* m_previewButton;
};

} // namespace tw
