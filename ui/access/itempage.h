#pragma once

#include "ui/frame/shell.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QWidget>

namespace tw {

class ItemPicker;
class ReportView;

/// Users or groups against the capabilities of one item, above the rules that decide.
class ItemPage : public QWidget {
    Q_OBJECT

public:
    explicit ItemPage(Shell& shell);

    void setItem(const Record& item);
    /// Unless one has been chosen, or is being typed.
    void suggestItem(const Record& item);

private:
    void setSources();
    void editRules();

    Shell& m_shell;
    Record m_item;
    ItemPicker* m_picker;
    QComboBox* m_subjects;
    QCheckBox* m_everybody;
    ReportView* m_grid;
    QLabel* m_reason;
    ReportView* m_rules;
};

} // namespace tw
