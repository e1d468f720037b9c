#pragma once

#include "services/domain/kind.h"

#include <QIODevice>
#include <QStringList>
#include <QXmlStreamReader>

#include <functional>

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
    /// The servers of the file's database connections, each once.
    QList<Server> servers;
    /// The content URLs of the published data sources that the file uses, each once.
    QStringList publishedSources;
    /// A hash of the authored content, leaving out what Tableau rewrites on publishing. Empty for a flow or a bare
    /// extract.
    QString gist;
};

enum class FileCheck {
    Document,
    Everything, ///< Also the checksums of an archive's other members, such as its extract.
};

// These functions unpack nothing to disk. They throw Fault::BadInput if the file is cut short, too large or of another
// kind. The message says what is wrong but does not name the file.

FileOutline readOutline(const QString& path, Kind kind, FileCheck check = FileCheck::Document);
/// Passes `read` the file itself or, for a packaged file, the document inside it, trying `kinds` in order. Returns the
/// document's name in the package, or an empty text if the file is not packaged.
QString readDocumentIn(const QString& path, const Kinds& kinds, FileCheck check,
                       const std::function<void(QIODevice&)>& read);
/// Calls `readNext` and enforces the limits of size and nesting. Error messages never quote the file, which may hold a
/// password.
QXmlStreamReader::TokenType readNextChecked(QXmlStreamReader& xml, qsizetype depth);
/// Whether the file is an extract, or a package with one.
bool holdsAnExtract(const QString& path);

} // namespace tw
