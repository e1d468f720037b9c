#pragma once

#include "services/site.h"

#include <QComboBox>
#include <QLineEdit>

namespace tw {

/// Text to look for, and a drop-down for each thing that the rows can be told apart by.
class FilterBar : public QWidget {
    Q_OBJECT
public:
    explicit FilterBar(Site& site, QWidget* parent = nullptr);

    /// Offers what fits these streams, and clears all.
    void setStreams(const QList<const Stream*>& streams);
    void setSearch(const QString& text) { m_search->setText(text); }
    void clear();
    bool isFiltering() const;

    /// Narrows a query over the streams.
    Query narrowed(Query query) const;

signals:
    void changed();

private:
    class Facet;
    QComboBox* addBox(QComboBox* box, const QString& name);

    Site& m_site;
    QLineEdit* m_search;
    QComboBox* m_kind;
    QList<Facet*> m_facets;
    QComboBox* m_date;
    QString m_dateKey;
};

} // namespace tw
