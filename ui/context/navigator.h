#pragma once

#include "services/cache/query.h"
#include "services/domain/record.h"

#include <QObject>

namespace tw {

struct Location {
    QString workspace;
    /// A place within the workspace; empty for where it was left.
    QString section;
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
    /// Goes to wherever the item is at home.
    void open(const ItemRef& item) { emit openRequested(item); }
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

private:
    void step(int by);

    QList<Location> m_trail;
    qsizetype m_position = -1;
};

} // namespace tw
