#pragma once

#include "ui/frame/workspace.h"

#include <QCheckBox>
#include <QStackedWidget>
#include <QTabBar>

namespace tw {

class GraphPage;
class ItemPicker;
class ReportView;

/// The graph and the reports about one item; and the calculations and the GraphQL console, which are about the site.
class LineageWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit LineageWorkspace(Shell& shell);

    static std::optional<Location> locate(const Record& record);
    void showLocation(const Location& location) override;

private:
    void addPage(const QString& section, const QString& title, QWidget* page);
    QWidget* makeRetirementPage();
    QWidget* makeCatalogue();
    void setItem(const ItemRef& item);
    void setSources();

    Shell& m_shell;
    ItemRef m_item;
    QStringList m_sections;
    QTabBar* m_tabs;
    QStackedWidget* m_pages;
    ItemPicker* m_picker;
    GraphPage* m_graph;
    ReportView* m_impact;
    ReportView* m_upstream;
    ReportView* m_retire;
    ReportView* m_certify;
    QCheckBox* m_withParts;
};

} // namespace tw
