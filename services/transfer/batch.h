#pragma once

#include "services/core/async.h"
#include "services/domain/record.h"
#include "services/domain/report.h"

namespace tw {

using OnProgress = std::function<void(qint64 done, qint64 total)>;

struct SavedFile {
    QString path;
    /// The number of rows, if the file is a view's data.
    QVariant rowCount;
    bool truncated = false;
    QString notes;
    /// The notes which suggest that the file is not what was asked for.
    QStringList warnings;
    /// Why the file was not saved. Empty if it was.
    QString failure;
    /// For one of several files of a view: the sheet, and the value that it is filtered by.
    QString sheet;
    QString value;
};

/// Tableau Cloud allows a site 20 long requests at once, from all its users.
constexpr int filesAtOnce = 4;

/// Rethrows an error that ends a whole batch, because it would end every other file too.
void requireBatchCanGoOn(const Error& error);

/// A row for each file: kind, id, name, status, file, row_count, truncated and detail, and then those of "value" and
/// "sheet" that are in `more`.
Report reportOfFiles(const QList<std::pair<Record, SavedFile>>& files, const QStringList& more = {});

/// Saves each item, a few at a time. One failure does not stop the others.
Task<Report> saveEach(QList<Record> items, std::function<Task<SavedFile>(const Record&)> save, OnProgress onProgress);

} // namespace tw
