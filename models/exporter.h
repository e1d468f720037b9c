#pragma once

#include "services/cache/query.h"
#include "services/domain/report.h"
#include "services/tableau/connection.h"

#include <functional>

namespace tw {

enum class ExportStyle {
    /// To be read and forwarded: the columns on screen under their labels, with words, dates, links and the project.
    AsShown,
    /// For scripts and for `apply`: keys and values as the command line has them.
    WithIds,
};

struct ExportWish {
    /// Its suffix says whether it is xlsx or CSV.
    QString path;
    ExportStyle style = ExportStyle::AsShown;
    /// For the links.
    Connection connection;
};

/// Saves a table's rows as they were when this was made.
struct Exporter {
    /// What the table is called.
    QString name;
    /// What its rows may lack.
    QString caveat;
    /// For the cache's pool. Returns the number of rows.
    std::function<qint64(Database&, const ExportWish&)> write;
    /// The rows have no other form than the one on screen.
    bool isExact = false;
};

Exporter recordExporter(const QString& name, const QString& caveat, const Query& query, const QList<Column>& shown);
Exporter reportExporter(const QString& name, const QString& caveat, const Table& table, const QStringList& shown);
Exporter exactExporter(const QString& name, const Table& table);

} // namespace tw
