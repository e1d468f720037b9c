#pragma once

#include "services/site/site.h"

#include <QWidget>

class QLabel;
class QListWidget;

namespace tw {

class ItemPicker;

/// An `ItemPicker` above the list of the items that have been picked with it. A whole list of users can be pasted into
/// it.
class ItemsPicker : public QWidget {
    Q_OBJECT

public:
    ItemsPicker(Site& site, const Kinds& kinds);

    const QList<Record>& items() const { return m_items; }

    ItemPicker& picker() { return *m_picker; }

private:
    void add(const QList<Record>& items);
    void addPasted(Site& site, const QString& text);

    ItemPicker* m_picker;
    QListWidget* m_list;
    QLabel* m_problem;
    QList<Record> m_items;
};

} // namespace tw
