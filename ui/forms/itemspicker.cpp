#include "ui/forms/itemspicker.h"

#include "ui/forms/itempicker.h"
#include "ui/kit/basics.h"
#include "ui/kit/theme.h"

#include <QListWidget>
#include <QVBoxLayout>

namespace tw {

ItemsPicker::ItemsPicker(Site& site, const Kinds& kinds)
    : m_picker(new ItemPicker(site, kinds, tr("Type part of a name to add an item"))), m_list(new QListWidget) {
    m_list->setAccessibleName(tr("Chosen items"));
    m_list->setToolTip(tr("To remove an item from this list, double-click it or press Enter."));
    m_list->setFixedHeight(4 * (fontMetrics().height() + 6));
    m_list->hide();
    column(this, {m_picker, m_list})->setSpacing(4);
    setFocusProxy(m_picker);
    // Queued, since the picker's completer sets its text after the signal.
    connect(m_picker, &ItemPicker::picked, this, [this] { add(m_picker->item()); }, Qt::QueuedConnection);
    connect(m_list, &QListWidget::itemActivated, this, [this](QListWidgetItem* row) {
        m_items.removeAt(m_list->row(row));
        delete row;
        m_list->setVisible(!m_items.isEmpty());
    });
}

void ItemsPicker::add(const Record& item) {
    if (!item.isNull() && !idsOf(m_items).contains(item.id())) {
        m_items << item;
        m_list->addItem(new QListWidgetItem(itemIcon(item.stream().icon), item.name()));
        m_list->show();
    }
    m_picker->setItem({});
}

} // namespace tw
