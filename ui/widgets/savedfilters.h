#pragma once

#include "ui/frame/shell.h"

#include <QToolButton>

namespace tw {

class FilterBar;

/// A menu of the filters that a person has named, for one table of one profile.
class SavedFilters : public QToolButton {
    Q_OBJECT

public:
    SavedFilters(Shell& shell, FilterBar& filters);

    void setTable(const QString& name) { m_key = "filters/" + m_shell.profile.id + '/' + name; }

private:
    void fillMenu();
    void askForName();
    /// An empty state removes it.
    void store(const QString& name, const QVariantMap& state);

    Shell& m_shell;
    FilterBar& m_filters;
    QString m_key;
};

} // namespace tw
