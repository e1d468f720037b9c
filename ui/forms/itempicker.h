#pragma once

#include "models/reloader.h"
#include "services/cache/query.h"

#include <QAction>
#include <QLineEdit>
#include <QStandardItemModel>

namespace tw {

/// A field that offers items of some streams as their name is typed.
class ItemPicker : public QLineEdit {
    Q_OBJECT

public:
    ItemPicker(Site& site, const Kinds& kinds, const QString& placeholder, QWidget* parent = nullptr);

    /// Shows it as the choice, without a signal.
    void setItem(const Record& record);
    /// Null until one is chosen, and again once the text is changed.
    const Record& item() const { return m_item; }

signals:
    void picked(const tw::ItemRef& item);

protected:
    void focusInEvent(QFocusEvent* event) override;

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
