#pragma once

#include "services/core/wholefile.h"
#include "services/tableau/session.h"

#include <QSet>

namespace tw {

/// Chooses the path from a file's first bytes, or throws if they show that it is the wrong thing.
using PathChooser = std::function<QString(const QByteArray& head)>;

/// Is given the path of a whole copy, on a worker thread, and throws if that is unsound.
using FileChecker = std::function<void(const QString& path)>;

/// Streams a reply to a file that appears only when whole, and returns its path. A zip, PDF or PNG file that lacks its
/// end is refused.
Task<QString> saveReply(Session* session, Request request, PathChooser choosePath, FileChecker check = {});

/// A name for a file that is valid on every system and cannot lead out of its folder.
QString safeFileName(const QString& name);

/// Hands out paths that neither exist nor were handed out before, in any letter case.
class FreshPaths {
public:
    /// Makes the folder if it is missing. `name` may be any text.
    QString in(const QString& folder, const QString& name, const QString& suffix);

private:
    QSet<QString> m_given;
};

} // namespace tw
