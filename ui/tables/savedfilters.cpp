#include "ui/tables/savedfilters.h"

#include "services/core/text.h"
#include "ui/kit/formdialog.h"
#include "ui/kit/theme.h"
#include "ui/tables/filterbar.h"

#include <QMenu>

namespace tw {

SavedFilters::SavedFilters(QSettings& settings, QString profileId, FilterBar& filters)
    : m_settings(settings), m_profileId(std::move(profileId)), m_filters(filters) {
    setObjectName("savedFilters");
    setAccessibleName(tr("Saved filters"));
    setToolTip(accessibleName());
    setIcon(themeIcon("bookmark"));
    setPopupMode(InstantPopup);
    setMenu(new QMenu(this));
    connect(menu(), &QMenu::aboutToShow, this, &SavedFilters::fillMenu);
}

void SavedFilters::fillMenu() {
    menu()->clear();
    const QVariantMap saved = m_settings.value(m_key).toMap();
    for (const auto& [name, state] : saved.asKeyValueRange()) {
        menu()->addAction(withoutMnemonics(name), this, [this, chosen = state.toMap()] { m_filters.restore(chosen); });
    }
    menu()->addSeparator();
    menu()->addAction(tr("Save these filters…"), this, &SavedFilters::askForName)->setEnabled(m_filters.isFiltering());
    menu()->addAction(tr("Clear the filters"), &m_filters, &FilterBar::clear)->setEnabled(m_filters.isFiltering());
    for (const QString& name : saved.keys(m_filters.state())) {
        menu()->addAction(withoutMnemonics(tr("Forget %1").arg(inQuotes(name))), this,
                          [this, name] { store(name, {}); });
    }
}

void SavedFilters::askForName() {
    auto* form = new FormDialog(tr("Save these filters"), this, tr("Save"));
    const auto name = form->addText("name", tr("Name"));
    form->openToRun([this, name] {
        if (name().trimmed().isEmpty()) {
            throw Error(Fault::BadInput, tr("Give them a name."));
        }
        store(name().simplified(), m_filters.state());
    });
}

void SavedFilters::store(const QString& name, const QVariantMap& state) {
    QVariantMap saved = m_settings.value(m_key).toMap();
    saved[name] = state;
    saved.removeIf([](const QVariantMap::iterator& each) { return each.value().toMap().isEmpty(); });
    m_settings.setValue(m_key, saved);
}

} // namespace tw
