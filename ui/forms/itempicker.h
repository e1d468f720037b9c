#pragma once

#include "models/reloader.h"
#include "services/cache/query.h"

#include <QAction>
#include <QLineEdit>
#include <QStandardItemModel>

namespace tw {

/// A field that suggests items of the given kinds as the user types a name.
class ItemPicker : public QLineEdit {
    Q_OBJECT

public:
    ItemPicker(Site& site, const Kinds& kinds, const QString& placeholder, QWidget* parent = nullptr);

    /// Makes the record the chosen item, without emitting `picked`.
    void setItem(const Record& record);
    /// The chosen item. Null until one is chosen, and again once the user edits the text.
    const Record& item() const { return m_item; }

signals:
    void picked(const tw::ItemRef& item);

protected:
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void offer(const QList<Record>& records);

    Record m_item;
    QList<Record> m_offered;
    QStandardItemModel m_choices;
    QCompleter* m_completer;
    QAction* m_icon;
    Reloader m_reloader;
};

} // namespace tw
