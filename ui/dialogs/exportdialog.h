#pragma once

#include "services/transfer/viewexport.h"
#include "ui/dialogs/commanddialog.h"
#include "ui/dialogs/dialog.h"
#include "ui/frame/shell.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSpinBox>

namespace tw {

class TableView;

/// Saves one view or many, as data or as pictures, with filters and a preview.
class ExportDialog : public Dialog {
    Q_OBJECT
public:
    /// For views, and workbooks whose views are then offered.
    ExportDialog(Shell& shell, const QList<Record>& items, QWidget* parent);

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
    /// Runs `work(session, what was entered, stop)`.
    template <typename Work, typename OnDone>
    void start(const Work& work, const OnDone& onDone);
    void preview();
    void confirmAndSave();
    void save(const QString& path);

    Shell& m_shell;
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
    QLineEdit* m_file;
    QString m_confirmedFile;
    TableView* m_preview;
    QPushButton* m_previewButton;
};

} // namespace tw
