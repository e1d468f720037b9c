#pragma once

#include "services/core/wholefile.h"
#include "services/tableau/session.h"

#include <QSet>

namespace tw {

/// Chooses the path from a file's first bytes, or throws if they show that the file is of the wrong type.
using PathChooser = std::function<QString(const QByteArray& head)>;

/// Called on a worker thread with the path of a complete copy of the file. Throws if the file is damaged.
using FileChecker = std::function<void(const QString& path)>;

/// Streams a reply to a file that appears only once it is complete, and returns its path. A zip, PDF or PNG file that
/// is cut short is refused.
Task<QString> saveReply(Session* session, Request request, PathChooser choosePath, FileChecker check = {});

/// A name for a file that is valid on every system and cannot lead out of its folder.
QString safeFileName(const QString& name);

/// Generates paths that do not exist and were not generated before, ignoring letter case.
class FreshPaths {
public:
    /// Makes the folder if it is missing. `name` may be any text.
    QString in(const QString& folder, const QString& name, const QString& suffix);
    /// The same for a name that is known to be safe.
    QString named(const QString& folder, const QString& name, const QString& suffix);

private:
    QSet<QString> m_given;
};

} // namespace tw
