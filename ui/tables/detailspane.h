#pragma once

#include "ui/context/opensite.h"
#include "ui/tables/relations.h"
#include "ui/tables/tables.h"

#include <QLabel>
#include <QStackedWidget>
#include <QTabBar>

#include <variant>

namespace tw {

class FactSheet;
class RecordView;

/// One record: its name, what can be done with it, its fields, and tabs for what belongs with it.
class DetailsPane : public QStackedWidget {
    Q_OBJECT
public:
    using Subject = std::variant<RowKey, ItemRef>;

    DetailsPane(OpenSite& site, Tables& tables, Actions& actions, Navigator& navigator, Selection& selection);

    void showSubject(const Subject& subject);

private:
    Reloader::Read prepare();
    void present(const RowKey& key, const Record& record, const QHash<QString, ItemRef>& links);
    void makeTabs(const Record& record, bool isSameKind);
    void showTab();
    void showButtons();

    Actions& m_actions;
    Selection& m_selection;
    Subject m_subject;
    /// Of the record on show.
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
    Reloader m_reloader;
};

} // namespace tw
