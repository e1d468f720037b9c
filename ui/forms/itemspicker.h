#pragma once

#include "services/site/site.h"

#include <QWidget>

class QListWidget;

namespace tw {

class ItemPicker;

/// An `ItemPicker` above the list of the items that have been picked with it.
class ItemsPicker : public QWidget {
    Q_OBJECT

public:
    ItemsPicker(Site& site, const Kinds& kinds);

    const QList<Record>& items() const { return m_items; }
    ItemPicker& picker() { return *m_picker; }

private:
    void add(const Record& item);

    ItemPicker* m_picker;
    QListWidget* m_list;
    QList<Record> m_items;
};

} // namespace tw
