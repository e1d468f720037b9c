#pragma once

#include "services/domain/kind.h"

#include <QStringList>

namespace tw {

constexpr qint64 maxDocumentBytes = 1 << 30;

/// What publishing and backing up need to know of a workbook, data source or flow file.
struct FileOutline {
    struct Server {
        QString host;
        QString port;

        bool operator==(const Server&) const = default;
    };

    /// Worksheets, dashboards and stories.
    QStringList sheets;
    /// Of its database connections, each once.
    QList<Server> servers;
    /// A hash of its sheets' names, formulas and texts, which publishing leaves as they are. Empty for a flow or a bare
    /// extract.
    QString gist;
};

enum class FileCheck {
    Document,
    Everything, ///< Also the checksums of an archive's other members, such as its extract.
};

/// Reads the whole document, unpacking nothing to disk. Throws Fault::BadInput, saying what is wrong but not naming
/// the file, if it is cut short, too large or not of that kind.
FileOutline readOutline(const QString& path, Kind kind, FileCheck check = FileCheck::Document);

} // namespace tw
