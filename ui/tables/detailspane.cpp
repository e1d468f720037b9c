#include "ui/tables/detailspane.h"

#include "ui/kit/basics.h"
#include "ui/tables/factsheet.h"
#include "ui/tables/reportview.h"

namespace tw {

DetailsPane::DetailsPane(OpenSite& site, Actions& actions, Navigator& navigator, Selection& selection)
    : m_selection(selection), m_nothing(wrappedLabel({}, "muted")), m_title(wrappedLabel({}, "title")),
      m_kind(plainLabel({}, "muted")), m_facts(new FactSheet(site, navigator)),
      m_reloader(site, [this] { return prepare(); }) {
    setObjectName("sheet");
    m_nothing->setAlignment(Qt::AlignCenter);
    m_title->setObjectName("detailsTitle");
    m_buttons = {actions.buttonFor("openPage"), actions.buttonFor("open")};
    m_buttons.last()->setToolButtonStyle(Qt::ToolButtonIconOnly);
    m_kind->setMinimumSize(1, m_buttons.first()->sizeHint().height() + 4);
    QVBoxLayout* heading = column(nullptr, {m_title});
    heading->addLayout(row({m_kind, nullptr, m_buttons.first(), m_buttons.last()}));
    heading->setContentsMargins(16, 12, 8, 0);
    m_heading = panel(heading);
    QVBoxLayout* layout = column(nullptr, {m_heading, m_facts});
    layout->setStretch(1, 1);
    addWidget(m_nothing);
    addWidget(panel(layout));

    m_reloader.followVisibilityOf(this);
    connect(&selection, &Selection::changed, this, &DetailsPane::showButtons);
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
    emit shown(record);
    if (record.isNull()) {
        m_nothing->setText(tr("This item is no longer on the site."));
        setCurrentIndex(0);
        return;
    }
    m_title->setText(record.name().isEmpty()
                         ? record.stream().singular
                         : shortened(record.kind() == Kind::User ? personName(record) : record.name(), 72));
    m_kind->setText(record.stream().fetcher == Fetcher::Lineage ? kindLabel(record[field::kind])
                                                                : record.stream().singular);
    m_facts->setRecord(record, links);
    m_key = key;
    showButtons();
    setCurrentIndex(1);
}

void DetailsPane::showButtons() {
    // The buttons act on the selection, so they are shown only while that is this record.
    for (QToolButton* each : std::as_const(m_buttons)) {
        each->setVisible(m_selection.keys() == QList<RowKey>{m_key} && each->defaultAction()->isEnabled());
    }
}

} // namespace tw
