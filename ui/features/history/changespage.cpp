#include "ui/features/history/changespage.h"

#include "ui/kit/basics.h"
#include "ui/tables/browser.h"
#include "ui/tables/filterbar.h"

namespace tw {

ChangesPage::ChangesPage(Tables& tables)
    : m_browser(tables.browser()), m_own(new QCheckBox(tr("Include the changes of my plans"))),
      m_related(new QCheckBox(tr("List related changes too, such as the views of a deleted workbook"))) {
    m_own->setObjectName("ownChanges");
    m_own->setChecked(true);
    m_related->setObjectName("relatedChanges");
    column(this, {panel(row({m_own, m_related, nullptr}, {12, 8, 10, 0}), "sheet"), m_browser})->setStretch(1, 1);
    setFocusProxy(m_browser);
    m_browser->setStreams(streams({Kind::Change}));
    // A saved question could not hold these two choices.
    m_browser->filters().saveButton().hide();
    m_browser->footer().addActionButtons({"putBack"});
    m_browser->setNothingText(tr("No changes yet. They are listed here from the second sync on."));
    for (const QCheckBox* choice : {m_own, m_related}) {
        connect(choice, &QCheckBox::toggled, this, &ChangesPage::applyChoices);
    }
    applyChoices();
}

void ChangesPage::showLocation(const Location& location) {
    m_browser->setScope(location.scope, location.scopeLabel);
    if (location.part == "others") {
        m_own->setChecked(false);
    }
}

void ChangesPage::applyChoices() {
    Query query{.streams = streams({Kind::Change}), .descending = true};
    if (!m_own->isChecked()) {
        query.filters.append({{field::planId}, Filter::Test::IsNull});
    }
    if (!m_related->isChecked()) {
        query.filters.append({{"part_of"}, Filter::Test::IsNull});
    }
    m_browser->setQuery(query);
}

} // namespace tw
