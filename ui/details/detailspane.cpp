#include "ui/details/detailspane.h"

#include "ui/details/factsheet.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/recordview.h"
#include "ui/widgets/reportview.h"

namespace tw {

DetailsPane::DetailsPane(Shell& shell, QWidget* parent)
    : QStackedWidget(parent), m_shell(shell), m_nothing(wrappedLabel(tr("This is no longer on the site."), "muted")),
      m_title(wrappedLabel({}, "title")), m_kind(plainLabel({}, "muted")), m_tabs(tabBar("detailsTabs", tr("Details"))),
      m_facts(new FactSheet(shell)), m_related(new RecordView(shell)),
      m_report(new ReportView(shell, tr("Details"), ReportView::Size::Compact)), m_more(new QToolButton) {
    m_report->addControl(m_more);
    setObjectName("sheet");

    m_nothing->setAlignment(Qt::AlignCenter);
    m_title->setObjectName("detailsTitle");
    m_related->setObjectName("related");
    QHBoxLayout* kindRow = row({m_kind, nullptr});
    kindRow->setSpacing(0);
    for (const char* id : {"tag", "exportData", "newProject", "editProject", "deleteProject", "open"}) {
        m_buttons << shell.actions.buttonFor(id);
        m_buttons.last()->setToolButtonStyle(QByteArray(id) == "open" || QByteArray(id) == "editProject"
                                                 ? Qt::ToolButtonTextBesideIcon
                                                 : Qt::ToolButtonIconOnly);
        kindRow->addWidget(m_buttons.last());
    }
    m_kind->setMinimumHeight(m_buttons.first()->sizeHint().height() + 4);
    QVBoxLayout* heading = column(nullptr, {m_title});
    heading->addLayout(kindRow);
    heading->setContentsMargins(16, 12, 8, 0);
    QVBoxLayout* layout =
        column(nullptr, {panel(heading), panel(row({m_tabs}, {8, 0, 0, 0})), m_facts, m_related, m_report});
    layout->setStretch(4, 1);
    layout->setStretch(2, 1);
    layout->setStretch(3, 1);
    addWidget(m_nothing);
    addWidget(panel(layout));

    m_refreshSoon.setSingleShot(true);
    m_refreshSoon.setInterval(150);
    connect(&m_refreshSoon, &QTimer::timeout, this, &DetailsPane::refresh);
    connect(&shell.site.cache(), &Cache::changed, this, [this] {
        if (!m_refreshSoon.isActive()) {
            m_refreshSoon.start();
        }
    });
    connect(m_tabs, &QTabBar::currentChanged, this, &DetailsPane::showTab);
    connect(&shell.selection, &Selection::changed, this, &DetailsPane::showButtons);
    connect(&m_related->records().reloader(), &Reloader::loaded, this, [this] {
        const QString caveat = m_related->records().coverage().caveat;
        m_related->setEmptyText(caveat.isEmpty() ? tr("None.") : caveat);
    });
}

void DetailsPane::showRecord(const RowKey& key) {
    if (key == m_key) {
        return;
    }
    const Record record = recordAt(m_shell.site.database(), key);
    const bool sameKind = std::exchange(m_key, key).stream == key.stream;
    m_relations = record.isNull() ? QList<Relation>() : relationsOf(record);
    if (!sameKind || m_tabs->count() != m_relations.size() + 1) {
        const QSignalBlocker quiet(m_tabs);
        while (m_tabs->count() > 0) {
            m_tabs->removeTab(0);
        }
        m_tabs->addTab(tr("Details"));
        for (const Relation& relation : m_relations) {
            m_tabs->addTab(relation.title);
        }
        // A tab bar that is out of sight does not tell its layout that it has grown.
        m_tabs->updateGeometry();
    }
    refresh();
    showTab();
    showButtons();
}

void DetailsPane::refresh() {
    if (m_key.stream == nullptr) {
        return;
    }
    const Record record = recordAt(m_shell.site.database(), m_key);
    if (record.isNull()) {
        setCurrentIndex(0);
        return;
    }
    m_title->setText(record.name().isEmpty() ? record.stream().singular : shortened(record.name(), 72));
    m_kind->setText(record.stream().fetcher == Fetcher::Lineage ? kindLabel(record[field::kind])
                                                                : record.stream().singular);
    m_facts->setRecord(record);
    setCurrentIndex(1);
}

void DetailsPane::showTab() {
    const int index = m_tabs->currentIndex() - 1;
    m_facts->setVisible(index < 0);
    const bool isReport = index >= 0 && m_relations[index].report;
    m_related->setVisible(index >= 0 && !isReport);
    m_report->setVisible(isReport);
    if (isReport) {
        m_more->removeAction(m_more->defaultAction());
        m_more->setDefaultAction(m_shell.actions.find(m_relations[index].action));
        m_report->setSource(m_relations[index].report);
    } else if (index >= 0) {
        m_related->setEmptyText({});
        m_related->setAccessibleName(m_relations[index].title);
        m_related->setColumns(m_relations[index].query.streams, m_relations[index].columns);
        m_related->setQuery(m_relations[index].query);
    }
}

void DetailsPane::showButtons() {
    // They act on the selection, so they are here only while that is this record or one of its related rows.
    const bool isOurs = m_shell.selection.keys() == QList<RowKey>{m_key} || m_shell.selection.source() == m_related;
    for (QToolButton* each : m_buttons) {
        const QAction* action = each->defaultAction();
        each->setVisible(isOurs && action->isEnabled() &&
                         (action->objectName() != "newProject" || m_shell.selection.isOne(Kind::Project)));
    }
}

} // namespace tw
