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
};

/// Saves each item, a few at a time. One failure does not stop the others. The report has a row for each item: kind,
/// id, name, status, file, row_count, truncated and detail.
Task<Report> saveEach(QList<Record> items, std::function<Task<SavedFile>(const Record&)> save, OnProgress onProgress);

} // namespace tw
