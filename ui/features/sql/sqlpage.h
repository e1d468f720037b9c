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

/// A read-only query over the cache's views, with a list of them.
class SqlPage : public Page {
    Q_OBJECT
public:
    SqlPage(OpenSite& site, Tables& tables, Actions& actions, PolicyFile& policy, QSettings& settings);

private:
    QWidget* makeSchema();
    QWidget* makeHistoryButton();
    void runOrStop();

    QSettings& m_settings;
    /// Where the text and the history of this site's console are kept.
    QString m_settingsKey;
    SqlEditor* m_editor;
    QPushButton* m_run;
    ReportView* m_result;
    /// The one whose rows are on show, or on their way.
    QString m_query;
    bool m_isRunning = false;
};

} // namespace tw
