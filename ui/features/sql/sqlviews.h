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

/// The meanings are those of the tables in docs/sql.md. A column that these leave out means what its label says.
const QList<SqlView>& sqlViews();

} // namespace tw
