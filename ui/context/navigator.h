#pragma once

#include "services/cache/query.h"
#include "services/domain/record.h"

#include <QObject>

namespace tw {

struct Location {
    /// The id of a `PageSpec`.
    QString page;
    /// A place within the page, such as a tab or a project. If empty, the page stays where it was left.
    QString part;
    ItemRef item;
    QString search;
    /// Only some of the rows, and what to call those.
    QList<Filter> scope;
    QString scopeLabel;

    bool operator==(const Location&) const = default;
};

/// Where the window is and has been.
class Navigator : public QObject {
    Q_OBJECT
public:
    void go(const Location& location);
    /// Opens the item's own page or, for a kind that has none, does as `reveal`.
    void open(const ItemRef& item) { emit openRequested(item); }
    /// Selects the item in the list that holds its kind.
    void reveal(const ItemRef& item) { emit revealRequested(item); }
    /// Notes a move within the current place, such as a selection, which Back then returns to.
    void amend(const Location& location);

    void back() { step(-1); }
    void forward() { step(1); }
    bool canGoBack() const { return m_position > 0; }
    bool canGoForward() const { return m_position + 1 < m_trail.size(); }
    Location current() const { return m_trail.value(m_position); }

signals:
    void moved(const tw::Location& location);
    void openRequested(const tw::ItemRef& item);
    void revealRequested(const tw::ItemRef& item);

private:
    void step(int by);

    QList<Location> m_trail;
    qsizetype m_position = -1;
};

} // namespace tw
