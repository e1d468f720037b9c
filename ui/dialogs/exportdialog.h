#pragma once

#include "services/transfer/viewexport.h"
#include "ui/dialogs/dialog.h"
#include "ui/frame/shell.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSpinBox>

namespace tw {

class TableView;

/// Saves a view's data as CSV, with filters and a preview.
class ExportDialog : public Dialog {
    Q_OBJECT
public:
    /// For a view, or a workbook whose views are then offered.
    ExportDialog(Shell& shell, const Record& item, QWidget* parent);

private:
    struct FilterRow {
        QComboBox* field;
        QLineEdit* value;
    };

    void buildForm();
    void showView();
    void addFilterRow();
    ViewExport entered() const;
    void setBusy(bool busy);
    /// With no path, for a preview.
    void start(const QString& path, const std::function<void(const ViewData&)>& onDone);
    void preview();
    void confirmAndSave();
    void save(const QString& path);

    Shell& m_shell;
    QList<Record> m_views;
    QComboBox* m_view;
    Banner* m_sheetNote;
    QVBoxLayout* m_filterRows;
    QList<FilterRow> m_filters;
    QStringList m_fields;
    QSpinBox* m_maxAge;
    QSpinBox* m_maxRows;
    QCheckBox* m_raw;
    QLineEdit* m_file;
    QString m_confirmedFile;
    TableView* m_preview;
    QPushButton* m_previewButton;
};

} // namespace tw
