#pragma once

#include "ui/context/page.h"
#include "ui/tables/tables.h"

#include <QLabel>
#include <QPushButton>
#include <QStackedWidget>
#include <QTreeWidget>

namespace tw {

/// The saved questions, the examples and the reports that have a page, with the answer to the chosen one.
class QuestionsPage : public WindowPage {
    Q_OBJECT

public:
    QuestionsPage(OpenSite& site, Tables& tables, Navigator& navigator, PolicyFile& policy);

    void showLocation(const Location& location) override;

private:
    void list();
    void showSection(const QString& section);
    void showList(const SavedQuestion& question);
    void showQuery(const SavedQuestion& question);
    /// Shows the table for an answer from SQL or for an error. It is made on first use, so that the page opens sooner.
    ReportView& showResult();
    void remove();

    OpenSite& m_site;
    Tables& m_tables;
    PolicyFile& m_policy;
    QString m_section;
    /// The saved or example question that is shown.
    SavedQuestion m_shown;
    QTreeWidget* m_list;
    QLabel* m_title;
    QLabel* m_about;
    QPushButton* m_remove;
    QPushButton* m_command;
    QStackedWidget* m_pages;
    Browser* m_browser;
    QWidget* m_blank;
    ReportView* m_result = nullptr;
    QHash<QString, QWidget*> m_reports;
};

/// Registers an action for each saved question, example and report, so that the palette and the side bar can open it.
/// `showSaved` is called with the actions of the saved questions, now and whenever they change.
void addQuestionActions(Actions& actions, Navigator& navigator, PolicyFile& policy, QWidget* owner,
                        const std::function<void(const QList<QAction*>&)>& showSaved);

} // namespace tw
