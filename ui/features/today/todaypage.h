#pragma once

#include "models/syncdriver.h"
#include "models/todaymodel.h"
#include "ui/features/today/nextsteps.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace tw {

class Banner;

/// The page that the window opens on: what needs attention, each with its next steps, above the site's trends.
class TodayPage : public QWidget {
    Q_OBJECT

public:
    TodayPage(OpenSite& site, const TodayModel& model, const SyncDriver& sync, const PolicyFile& policy,
              Actions& actions, Navigator& navigator, Selection& selection, QWidget* trends);

private:
    /// Each row is a card of several widgets, so a long list is shown a part at a time.
    static constexpr qsizetype rowsAtATime = 12;

    void showHeading();
    void showRows();
    QWidget* makeCard(const AgendaRow& row);
    QWidget* makeDismissButton(const QString& key);
    void dismissRows(const Dismissal& dismissal);

    OpenSite& m_site;
    const TodayModel& m_model;
    const SyncDriver& m_sync;
    const PolicyFile& m_policy;
    NextSteps m_nextSteps;
    QLabel* m_headline;
    QLabel* m_freshness;
    QPushButton* m_dismissAll;
    Banner* m_caveat;
    QVBoxLayout* m_cards;
    QPushButton* m_more;
    qsizetype m_mostShown = rowsAtATime;
    /// The cards on show, by what they say. A card that has not changed is kept, and so keeps the keyboard's focus.
    QHash<QString, QWidget*> m_shown;
};

} // namespace tw
