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
    /// Of its database connections, each once.
    QList<Server> servers;
    /// The content URLs of the published sources that it reads, each once.
    QStringList publishedSources;
    /// A hash of what its author made, which publishing leaves as it is. Empty for a flow or a bare extract.
    QString gist;
};

enum class FileCheck {
    Document,
    Everything, ///< Also the checksums of an archive's other members, such as its extract.
};

// These unpack nothing to disk. Each throws Fault::BadInput, saying what is wrong but not naming the file, if it is cut
// short, too large or of another kind.

FileOutline readOutline(const QString& path, Kind kind, FileCheck check = FileCheck::Document);
/// Hands `read` the file itself or, of a package, its document of the first of these kinds that it has. Returns the
/// name of that member, or nothing for a file that is no package.
QString readDocumentIn(const QString& path, const Kinds& kinds, FileCheck check,
                       const std::function<void(QIODevice&)>& read);
/// `readNext`, within the limits of size and nesting. Its message never quotes the file, which may hold a password.
QXmlStreamReader::TokenType readNextChecked(QXmlStreamReader& xml, qsizetype depth);
/// Whether the file is an extract, or a package with one.
bool holdsAnExtract(const QString& path);

} // namespace tw
