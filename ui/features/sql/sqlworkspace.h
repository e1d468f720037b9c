#pragma once

#include "ui/context/opensite.h"
#include "ui/context/workspace.h"
#include "ui/kit/actions.h"
#include "ui/tables/tables.h"

#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

namespace tw {

class Banner;
class TableView;

/// A read-only query over the cache's views, with a list of them.
class SqlWorkspace : public Workspace {
    Q_OBJECT
public:
    SqlWorkspace(OpenSite& site, Tables& tables, Actions& actions);

private:
    QWidget* makeSchema();
    void runOrStop();
    void finish(const QString& summary);

    OpenSite& m_site;
    QPlainTextEdit* m_editor;
    QPushButton* m_run;
    QLabel* m_summary;
    Banner* m_problem;
    TableView* m_result;
    std::optional<std::stop_source> m_running;
};

} // namespace tw
