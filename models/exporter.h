#pragma once

#include "services/cache/query.h"
#include "services/domain/report.h"
#include "services/tableau/connection.h"

#include <functional>

namespace tw {

enum class ExportStyle {
    /// For people to read: the columns on screen under their labels, with readable values, dates, links and each item's
    /// project.
    AsShown,
    /// For scripts and for `apply`: column keys and values as the command line prints them.
    WithIds,
};

struct ExportWish {
    /// The file to write. Its suffix chooses between xlsx and CSV.
    QString path;
    ExportStyle style = ExportStyle::AsShown;
    /// Used to build each item's link to Tableau.
    Connection connection;
};

/// Saves a table's rows as they were when the exporter was made.
struct Exporter {
    /// The table's name, which is suggested as the file name.
    QString name;
    /// A warning that the rows may be incomplete. Empty if there is none.
    QString caveat;
    /// Writes the file, and returns the number of rows. Run it on the cache's thread pool.
    std::function<qint64(Database&, const ExportWish&)> write;
    /// The rows can be exported only as they are on screen, so the user is offered no choice of style.
    bool isExact = false;
};

Exporter recordExporter(const QString& name, const QString& caveat, const Query& query, const QList<Column>& shown);
Exporter reportExporter(const QString& name, const QString& caveat, const Table& table, const QStringList& shown);
Exporter exactExporter(const QString& name, const Table& table);

} // namespace tw
