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

/// A grid of what each user or group can do with one item, above the permission rules that decide it.
class ItemAccessPage : public WindowPage {
    Q_OBJECT

public:
    /// If `item` is given, the page shows only that item. Otherwise the user chooses one.
    ItemAccessPage(OpenSite& site, Tables& tables, Navigator& navigator, const Record& item = {});

    void showLocation(const Location& location) override;

private:
    void setItem(const Record& item);
    void showReason();
    void offerCapabilities();
    void setSources();

    OpenSite& m_site;
    Navigator& m_navigator;
    Record m_item;
    ItemPicker* m_picker;
    QComboBox* m_subjects;
    QComboBox* m_capability;
    QCheckBox* m_everybody;
    QCheckBox* m_inside;
    ReportView* m_grid;
    QLabel* m_reason;
    ReportView* m_rules;
};

} // namespace tw
