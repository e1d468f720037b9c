#pragma once

#include <QList>
#include <QString>

namespace tw {

/// A view that a query can read, as the manual describes it.
struct SqlView {
    QString name;
    QString icon;
    QString meaning;
    /// Each column's name and meaning.
    QList<std::pair<QString, QString>> columns;
};

/// All the views. Their meanings come from the tables in docs/sql.md; a column that is not listed there is described by
/// its label.
const QList<SqlView>& sqlViews();

} // namespace tw
