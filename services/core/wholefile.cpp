#include "services/core/wholefile.h"

#include "services/core/error.h"
#include "services/core/folders.h"
#include "services/core/text.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace tw {

namespace {

/// Decided from the name alone, because opening and closing a database that this process is using would release its
/// locks.
bool isOwnFile(const QString& path) {
    static const QRegularExpression companion(R"((\.record)?(-wal|-shm|-journal)?$|\.\w+-lock$)",
                                              QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression ownFolder(R"(\.(backups|baselines)/)");
    const QFileInfo file(path);
    const QString real = file.exists() ? file.canonicalFilePath() : file.absoluteFilePath();
    const auto isCache = [](const QString& mirror) { return QFileInfo::exists(mirror + ".record"); };
    const QFileInfo profiles(configFolder() + "/profiles.json");
    return isCache(real.left(real.indexOf(companion))) ||
           (file.exists() &&
            (file == profiles || (real.contains(ownFolder) && isCache(real.left(real.indexOf(ownFolder))))));
}

} // namespace

WholeFile::WholeFile(const QString& path, Purpose purpose) : m_file(path) {
    if (purpose == Purpose::Output && isOwnFile(path)) {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 is one of Tabwarden's own files, so it was not overwritten. Save under another name.")
                        .arg(path));
    }
    if (!m_file.open(QIODevice::WriteOnly)) {
        fail();
    }
}

void WholeFile::write(const QByteArray& bytes) {
    if (m_file.write(bytes) != bytes.size()) {
        fail();
    }
}

void WholeFile::commit() {
    // Flushed first, so that a full disk is noticed before an earlier file is replaced.
    if (!m_file.flush() || !m_file.commit()) {
        fail();
    }
}

void WholeFile::fail() const {
    throw Error(Fault::Storage, Tr::tr("Cannot write %1: %2. Check that the folder exists, is writable and has room, "
                                       "and that no other program has the file open.")
                                    .arg(m_file.fileName(), m_file.errorString()));
}

QByteArray readAtMost(QIODevice& input, qint64 most) {
    QByteArray bytes;
    for (QByteArray more; !(more = input.read(std::min<qint64>(most - bytes.size(), 1 << 20))).isEmpty();) {
        bytes += more;
    }
    return bytes;
}

} // namespace tw
