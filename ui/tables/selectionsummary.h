#pragma once

#include "models/reloader.h"
#include "ui/context/opensite.h"

#include <QScrollArea>

class QFormLayout;
class QLabel;

namespace tw {

/// Totals and the most common values of several selected rows. It is shown in place of the details pane.
class SelectionSummary : public QScrollArea {
    Q_OBJECT

public:
    explicit SelectionSummary(OpenSite& site);

    /// Summarises these rows. With none, it shows a hint to select a row.
    void setRows(const QList<RowKey>& keys);

private:
    using Facts = QList<std::pair<QString, QString>>;

    static Facts factsOf(const QList<Record>& records);
    void present(const Facts& facts);

    QList<RowKey> m_keys;
    QLabel* m_title;
    QFormLayout* m_facts;
    Reloader m_reloader;
};

} // namespace tw
