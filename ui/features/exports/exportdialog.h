#pragma once

#include "services/exports/viewexport.h"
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

private:
    struct FilterRow {
        QComboBox* field;
        QLineEdit* value;
    };

    void buildForm();
    void showView();
    bool isBatch() const;
    ViewFormat format() const;
    void addFilterRow();
    ViewExport entered() const;
    CommandLine command() const;
    void setBusy(bool busy);
    /// Runs `work(session, entered(), stop)` while the dialog shows that it is busy.
    template <typename Work, typename OnDone>
    void start(const Work& work, const OnDone& onDone);
    void preview();
    void confirmAndSave();
    void save(const QString& path);

    OpenSite& m_site;
    QList<Record> m_views;
    QComboBox* m_view;
    QComboBox* m_format;
    QFormLayout* m_form = nullptr;
    Banner* m_sheetNote;
    QVBoxLayout* m_filterRows;
    QList<FilterRow> m_filters;
    QStringList m_fields;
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
