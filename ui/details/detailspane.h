#pragma once

#include "ui/details/relations.h"
#include "ui/frame/shell.h"

#include <QLabel>
#include <QStackedWidget>
#include <QTabBar>

namespace tw {

class FactSheet;
class RecordView;
class ReportView;

/// One record: its name, what can be done with it, its fields, and tabs for what belongs with it.
class DetailsPane : public QStackedWidget {
    Q_OBJECT
public:
    explicit DetailsPane(Shell& shell, QWidget* parent = nullptr);

    void showRecord(const RowKey& key);

private:
    void refresh();
    void showTab();
    void showButtons();

    Shell& m_shell;
    RowKey m_key;
    QList<Relation> m_relations;
    QLabel* m_nothing;
    QLabel* m_title;
    QLabel* m_kind;
    QList<QToolButton*> m_buttons;
    QTabBar* m_tabs;
    FactSheet* m_facts;
    RecordView* m_related;
    ReportView* m_report;
    QToolButton* m_more;
    QTimer m_refreshSoon;
};

} // namespace tw
