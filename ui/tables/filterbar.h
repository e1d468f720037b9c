#pragma once

#include "services/cache/query.h"
#include "services/site/site.h"
#include "ui/context/opensite.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QSettings>

namespace tw {

class SavedFilters;

/// Text to look for, and a drop-down for each thing that the rows can be told apart by.
class FilterBar : public QWidget {
    Q_OBJECT
public:
    FilterBar(OpenSite& site, QSettings& settings);

    /// Offers what fits these streams, and clears all.
    void setStreams(const QList<const Stream*>& streams);
    void setSearch(const QString& text) { m_search->setText(text); }
    void clear();
    bool isFiltering() const;
    /// What is typed and chosen, for `restore`.
    QVariantMap state() const;
    void restore(const QVariantMap& state);

    /// Narrows a query over the streams.
    Query narrowed(Query query) const;

signals:
    void changed();
    /// Down or Enter was pressed in the text.
    void rowsWanted();

protected:
    bool event(QEvent* event) override;

private:
    class Facet;
    QComboBox* addBox(QComboBox* box, const QString& name);

    QLineEdit* m_search;
    QComboBox* m_kind;
    QList<Facet*> m_facets;
    QComboBox* m_date;
    QString m_dateKey;
    SavedFilters* m_saved;
    /// The text, and beside or under it the boxes.
    QBoxLayout* m_rows;
    QBoxLayout* m_boxes;
};

} // namespace tw
