#pragma once

#include "ui/context/opensite.h"
#include "ui/context/page.h"
#include "ui/kit/actions.h"
#include "ui/tables/tables.h"

#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

namespace tw {

class SqlEditor;

/// The page that runs read-only SQL queries on the cache's views, beside a list of those views.
class SqlPage : public WindowPage {
    Q_OBJECT
public:
    SqlPage(OpenSite& site, Tables& tables, Actions& actions, PolicyFile& policy, QSettings& settings);

private:
    QWidget* makeSchema();
    QWidget* makeHistoryButton();
    void runOrStop();

    QSettings& m_settings;
    /// The settings prefix for this site's current query and earlier queries.
    QString m_settingsKey;
    SqlEditor* m_editor;
    QPushButton* m_run;
    ReportView* m_result;
    /// The query whose rows are shown or being read.
    QString m_query;
    bool m_isRunning = false;
};

} // namespace tw
