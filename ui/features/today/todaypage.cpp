#include "ui/features/today/todaypage.h"

#include "services/core/text.h"
#include "ui/kit/banner.h"
#include "ui/kit/basics.h"
#include "ui/kit/dialog.h"
#include "ui/kit/theme.h"

#include <QScrollArea>

namespace tw {
namespace {

QString whenSeen(const AgendaRow& row) {
    return Tr::tr("Seen %1").arg(relativeTime(parseTime(row.concern.firstSeenAt)));
}

QLabel* severityMark(const AgendaRow& row) {
    QLabel* mark = plainLabel();
    const QIcon icon = row.severity == "high"     ? themeIcon("x-octagon", "bad")
                       : row.severity == "medium" ? themeIcon("exclamation-triangle", "warning")
                                                  : themeIcon("info-circle");
    mark->setPixmap(icon.pixmap(18));
    mark->setAccessibleName(Tr::tr("Severity: %1").arg(row.severity));
    mark->setToolTip(mark->accessibleName());
    return mark;
}

} // namespace

TodayPage::TodayPage(OpenSite& site, const TodayModel& model, const SyncDriver& sync, const PolicyFile& policy,
                     Actions& actions, Navigator& navigator, Selection& selection, QWidget* trends)
    : m_site(site), m_model(model), m_sync(sync), m_policy(policy),
      m_nextSteps(site, actions, navigator, selection, this), m_headline(plainLabel({}, "figure")),
      m_freshness(wrappedLabel({}, "muted")), m_dismissAll(button("dismissAll", tr("Dismiss all…"))),
      m_caveat(new Banner), m_cards(new QVBoxLayout), m_more(button("moreRows", {})) {
    m_cards->setSpacing(6);
    auto* page = new QVBoxLayout;
    page->setContentsMargins(14, 10, 14, 12);
    page->setSpacing(8);
    QHBoxLayout* heading = row({panel(column(nullptr, {m_headline, m_freshness})), m_dismissAll});
    heading->setStretch(0, 1);
    page->addLayout(heading);
    page->addWidget(m_caveat);
    page->addLayout(m_cards);
    page->addWidget(m_more, 0, Qt::AlignLeft);
    page->addSpacing(8);
    page->addWidget(plainLabel(tr("Trends"), "title"));
    page->addWidget(trends, 1);
    auto* scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setWidgetResizable(true);
    scroll->setWidget(panel(page));
    column(this, {scroll});
    setFocusProxy(scroll);

    connect(&model, &TodayModel::changed, this, &TodayPage::showRows);
    connect(&sync, &SyncDriver::changed, this, &TodayPage::showHeading);
    connect(m_more, &QPushButton::clicked, this, [this] {
        m_mostShown += rowsAtATime;
        showRows();
    });
    connect(m_dismissAll, &QPushButton::clicked, this, [this] {
        // By key, so that a row which arrives while the question is open is not dismissed unseen.
        QStringList keys;
        for (const AgendaRow& each : m_model.agenda().rows) {
            keys << (each.concern.type == ConcernType::FollowUp ? QStringList() : QStringList{each.concern.key});
        }
        confirm(
            this,
            tr("Dismiss %Ln row(s) for good? Nothing changes on the site, and the follow-ups of your own plans stay.",
               nullptr, int(keys.size())),
            tr("Dismiss"), [this, keys] { dismissRows({keys}); });
    });
    showRows();
}

void TodayPage::showHeading() {
    const Agenda& agenda = m_model.agenda();
    const bool isWaiting = agenda.rows.isEmpty() && (!m_model.isLoaded() || m_sync.isRunning());
    m_headline->setText(isWaiting ? tr("Looking for what has changed…") : agenda.headline());
    m_freshness->setText(
        joinSentences({forTheWindow(agenda.freshness),
                       agenda.rows.isEmpty() ? tr("This list shows what goes wrong from one sync to the next. Older "
                                                  "problems are under Findings by audit, below.")
                                             : QString()}));
    if (const QString caveat = m_sync.isRunning() ? QString() : agenda.caveat;
        forTheWindow(caveat) != m_caveat->text()) {
        m_caveat->say(Tone::Warning, caveat);
    }
}

void TodayPage::showRows() {
    showHeading();
    const QList<AgendaRow>& rows = m_model.agenda().rows;
    QHash<QString, QWidget*> earlier = std::exchange(m_shown, {});
    for (const AgendaRow& each : rows.mid(0, m_mostShown)) {
        const QString words = QStringList{each.concern.key, each.severity, each.title, each.detail}.join('\n');
        QWidget* card = earlier.contains(words) ? earlier.take(words) : makeCard(each);
        card->findChild<QLabel*>("seen")->setText(whenSeen(each));
        m_cards->removeWidget(card);
        m_cards->insertWidget(int(m_shown.size()), card);
        m_shown[words] = card;
    }
    for (QWidget* gone : std::as_const(earlier)) {
        gone->hide();
        gone->deleteLater();
    }
    m_more->setVisible(rows.size() > m_mostShown);
    m_more->setText(tr("Show more (%L1 are not shown)").arg(rows.size() - m_mostShown));
    m_dismissAll->setVisible(std::ranges::count_if(rows, [](const AgendaRow& each) {
                                 return each.concern.type != ConcernType::FollowUp;
                             }) > 1);
}

QWidget* TodayPage::makeCard(const AgendaRow& shown) {
    QLabel* seen = plainLabel({}, "muted");
    seen->setObjectName("seen");
    QList<QWidget*> buttons;
    for (const NextSteps::Button& step : m_nextSteps.of(shown)) {
        QPushButton* made = button(step.id, step.text);
        connect(made, &QPushButton::clicked, this, step.run);
        buttons << made;
    }
    QHBoxLayout* top = row({wrappedLabel(shown.title, "heading"), seen});
    top->setStretch(0, 1);
    auto* words = new QVBoxLayout;
    words->setSpacing(3);
    words->addLayout(top);
    words->addWidget(wrappedLabel(forTheWindow(shown.detail), "muted"));
    words->addLayout(row(buttons << nullptr << makeDismissButton(shown.concern.key), {0, 2, 0, 0}));
    QHBoxLayout* layout = row({}, {12, 8, 10, 8});
    layout->setSpacing(10);
    layout->addWidget(severityMark(shown), 0, Qt::AlignTop);
    layout->addLayout(words, 1);
    QWidget* card = panel(layout, "card");
    card->setAccessibleName(shown.title);
    return card;
}

QWidget* TodayPage::makeDismissButton(const QString& key) {
    QPushButton* dismissing = button("dismiss", tr("Dismiss"));
    auto* menu = new QMenu(dismissing);
    for (const int days : {1, 7, 30}) {
        menu->addAction(tr("For %Ln day(s)", nullptr, days), this, [this, key, days] { dismissRows({{key}, days}); });
    }
    menu->addAction(tr("For good"), this, [this, key] { dismissRows({{key}}); });
    dismissing->setMenu(menu);
    return dismissing;
}

void TodayPage::dismissRows(const Dismissal& dismissal) {
    const auto write = [dismissal, policy = m_policy.current().value_or(Policy())](Store& store) {
        return dismiss(store, policy, dismissal);
    };
    m_site.run(
        this, [this, write](const std::stop_token&) { return awaited(m_site.cache().write(write)); },
        [this](qsizetype count) { m_site.report(Tone::Plain, tr("Dismissed %Ln row(s).", nullptr, int(count))); });
}

} // namespace tw
