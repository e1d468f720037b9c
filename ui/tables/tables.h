#pragma once

#include "models/policyfile.h"
#include "models/syncdriver.h"
#include "ui/context/navigator.h"
#include "ui/context/selection.h"
#include "ui/kit/actions.h"
#include "ui/kit/splitter.h"
#include "ui/tables/reportview.h"

namespace tw {

class Browser;
class DetailsPane;
class QuestionPage;
class RecordView;
struct Question;

/// Creates the tables of one open site. Each is already connected to the selection, the context menu, the links and the
/// saved layout, so features need not deal with those.
class Tables {
public:
    Tables(OpenSite& site, Actions& actions, Navigator& navigator, Selection& selection, SyncDriver& sync,
           PolicyFile& policy, QSettings& settings)
        : m_site(site), m_actions(actions), m_navigator(navigator), m_selection(selection), m_sync(sync),
          m_policy(policy), m_settings(settings) {}

    RecordView* records();
    ReportView* report(const QString& name, ReportView::Size size = ReportView::Size::Full);
    /// The default page of a question.
    QuestionPage* page(const Question& question);
    Browser* browser();
    /// A footer with the usual buttons, for a table that is not in a `Browser` or `ReportView`.
    TableFooter* footer(QWidget* table);
    DetailsPane* details();
    Splitter* splitter(const QString& name, Qt::Orientation orientation = Qt::Horizontal);

    /// Registers copying, exporting and choosing the columns of the table in use, for as long as `owner` lasts.
    void addActions(QWidget* owner);

private:
    OpenSite& m_site;
    Actions& m_actions;
    Navigator& m_navigator;
    Selection& m_selection;
    SyncDriver& m_sync;
    PolicyFile& m_policy;
    QSettings& m_settings;
};

} // namespace tw
