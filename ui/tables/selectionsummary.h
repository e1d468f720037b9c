#pragma once

#include "models/reloader.h"
#include "ui/context/opensite.h"

#include <QScrollArea>

class QFormLayout;
class QLabel;

namespace tw {

/// What several selected rows have in common and add up to. It stands where the details of one row would.
class SelectionSummary : public QScrollArea {
    Q_OBJECT

public:
    explicit SelectionSummary(OpenSite& site);

    /// With no rows, it says how to get details.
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
