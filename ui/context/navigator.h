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
    /// Filters that limit the page to some of its rows. `scopeLabel` describes those rows to the user.
    QList<Filter> scope;
    QString scopeLabel;

    bool operator==(const Location&) const = default;
};

/// The window's current location, and its history for Back and Forward.
class Navigator : public QObject {
    Q_OBJECT
public:
    void go(const Location& location);
    /// Opens the item's own page. For a kind that has no such page, this is the same as `reveal`.
    void open(const ItemRef& item) { emit openRequested(item); }
    /// Selects the item in the list that holds its kind.
    void reveal(const ItemRef& item) { emit revealRequested(item); }
    /// Updates the current location, as after a new selection, without adding to the history. Back later returns to the
    /// updated location.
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
