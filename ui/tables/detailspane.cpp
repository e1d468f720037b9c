#include "ui/tables/detailspane.h"

#include "ui/kit/basics.h"
#include "ui/tables/factsheet.h"
#include "ui/tables/recordview.h"
#include "ui/tables/reportview.h"

namespace tw {

DetailsPane::DetailsPane(OpenSite& site, Tables& tables, Actions& actions, Navigator& navigator, Selection& selection)
    : m_actions(actions), m_selection(selection), m_nothing(wrappedLabel({}, "muted")),
      m_title(wrappedLabel({}, "title")), m_kind(plainLabel({}, "muted")), m_tabs(tabBar("detailsTabs", tr("Details"))),
      m_facts(new FactSheet(site, navigator)), m_related(tables.records()),
      m_report(tables.report(tr("Details"), ReportView::Size::Compact)), m_more(new QToolButton),
      m_reloader(site, [this] { return prepare(); }) {
    m_report->addControl(m_more);
    setObjectName("sheet");

    m_nothing->setAlignment(Qt::AlignCenter);
    m_title->setObjectName("detailsTitle");
    m_related->setObjectName("related");
    QHBoxLayout* kindRow = row({m_kind, nullptr});
    kindRow->setSpacing(0);
    for (const char* id :
         {"tag", "inside", "exportData", "newProject", "editProject", "deleteProject", "rerun", "open"}) {
        m_buttons << actions.buttonFor(id);
        m_buttons.last()->setToolButtonStyle(QStringList{"open", "editProject", "rerun"}.contains(id)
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

    m_reloader.followVisibilityOf(this);
    connect(m_tabs, &QTabBar::currentChanged, this, &DetailsPane::showTab);
    connect(&selection, &Selection::changed, this, &DetailsPane::showButtons);
    connect(&m_related->records().reloader(), &Reloader::loaded, this, [this] {
        const QString caveat = m_related->records().coverage().caveat;
        m_related->setEmptyText(caveat.isEmpty() ? tr("None.") : caveat);
    });
}

void DetailsPane::showSubject(const Subject& subject) {
    if (subject != m_subject) {
        m_subject = subject;
        m_reloader.restart();
    }
}

Reloader::Read DetailsPane::prepare() {
    return [this, subject = m_subject](Database& database) -> Reloader::Apply {
        const auto* item = std::get_if<ItemRef>(&subject);
        const RowKey key = item != nullptr ? keyOf(database, *item) : std::get<RowKey>(subject);
        const Record record = key.stream != nullptr ? recordAt(database, key) : Record();
        QHash<QString, ItemRef> links;
        for (const Column& column : record.isNull() ? Columns() : record.stream().columns) {
            links[column.key] = linkTarget(database, record, column);
        }
        return [=, this] { present(key, record, links); };
    };
}

void DetailsPane::present(const RowKey& key, const Record& record, const QHash<QString, ItemRef>& links) {
    if (record.isNull()) {
        m_nothing->setText(tr("This is no longer on the site."));
        setCurrentIndex(0);
        return;
    }
    m_title->setText(record.name().isEmpty() ? record.stream().singular : shortened(record.name(), 72));
    m_kind->setText(record.stream().fetcher == Fetcher::Lineage ? kindLabel(record[field::kind])
                                                                : record.stream().singular);
    m_facts->setRecord(record, links);
    if (const RowKey before = std::exchange(m_key, key); before != key) {
        makeTabs(record, before.stream == key.stream);
    }
    setCurrentIndex(1);
}

void DetailsPane::makeTabs(const Record& record, bool isSameKind) {
    m_relations = relationsOf(record);
    if (!isSameKind || m_tabs->count() != m_relations.size() + 1) {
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
    showTab();
    showButtons();
}

void DetailsPane::showTab() {
    const int index = m_tabs->currentIndex() - 1;
    m_facts->setVisible(index < 0);
    const bool isReport = index >= 0 && m_relations[index].report;
    m_related->setVisible(index >= 0 && !isReport);
    m_report->setVisible(isReport);
    if (isReport) {
        m_more->removeAction(m_more->defaultAction());
        m_more->setDefaultAction(m_actions.find(m_relations[index].action));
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
    const bool isOurs = m_selection.keys() == QList<RowKey>{m_key} || m_selection.source() == m_related;
    for (QToolButton* each : m_buttons) {
        const QAction* action = each->defaultAction();
        each->setVisible(isOurs && action->isEnabled() &&
                         (action->objectName() != "newProject" || m_selection.isOne(Kind::Project)));
    }
}

} // namespace tw
