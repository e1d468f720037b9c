#pragma once

#include "ui/context/navigator.h"
#include "ui/context/opensite.h"
#include "ui/context/page.h"
#include "ui/tables/tables.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>

namespace tw {

class ItemPicker;

/// Users or groups against the capabilities of one item, above the rules that decide.
class ItemAccessPage : public Page {
    Q_OBJECT

public:
    /// With an item, the page is about that one alone. Without, the person chooses.
    ItemAccessPage(OpenSite& site, Tables& tables, Navigator& navigator, const Record& item = {});

    void showLocation(const Location& location) override;

private:
    void setItem(const Record& item);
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
