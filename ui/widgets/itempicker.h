#pragma once

#include "models/reloader.h"
#include "services/cache/query.h"

#include <QLineEdit>
#include <QStandardItemModel>

namespace tw {

/// A field that offers items of some streams as their name is typed.
class ItemPicker : public QLineEdit {
    Q_OBJECT

public:
    ItemPicker(Site& site, const QStringList& streamNames, const QString& placeholder, QWidget* parent = nullptr);

    /// Shows it as the choice, without a signal.
    void setItem(const Record& record);

signals:
    void picked(const tw::ItemRef& item);

protected:
    void focusInEvent(QFocusEvent* event) override;

private:
    void offer(const QList<Record>& records);

    QList<Record> m_offered;
    QStandardItemModel m_choices;
    QCompleter* m_completer;
    QAction* m_icon;
    Reloader m_reloader;
};

} // namespace tw
