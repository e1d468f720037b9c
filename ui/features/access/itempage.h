#pragma once

#include "ui/context/navigator.h"
#include "ui/context/opensite.h"
#include "ui/tables/tables.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QWidget>

namespace tw {

class ItemPicker;

/// Users or groups against the capabilities of one item, above the rules that decide.
class ItemPage : public QWidget {
    Q_OBJECT

public:
    ItemPage(OpenSite& site, Tables& tables, Navigator& navigator);

    void setItem(const Record& item);
    /// Unless one has been chosen, or is being typed.
    void suggestItem(const Record& item);

private:
    void showReason();
    void setSources();

    OpenSite& m_site;
    Navigator& m_navigator;
    Record m_item;
    ItemPicker* m_picker;
    QComboBox* m_subjects;
    QCheckBox* m_everybody;
    QCheckBox* m_inside;
    ReportView* m_grid;
    QLabel* m_reason;
    ReportView* m_rules;
};

} // namespace tw
