#include "services/operations/publishing/parcelfolder.h"

#include "services/operations/publishing/backup.h"

#include <QDir>

namespace tw {
namespace {

const QString begunMark = "/begun";
constexpr int daysOfParcelsKept = 30;

} // namespace

ParcelFolder::ParcelFolder(Site& target) {
    const QDir all(backupFolder(target) + "/promoting");
    for (const QFileInfo& earlier : all.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        QDir folder(earlier.filePath());
        if (folder.entryList(QDir::AllEntries | QDir::NoDotAndDotDot) == QStringList{begunMark.mid(1)} ||
            earlier.lastModified().daysTo(QDateTime::currentDateTime()) > daysOfParcelsKept) {
            folder.removeRecursively();
        }
    }
    m_path = all.filePath(newId());
    QDir().mkpath(m_path);
}

ParcelFolder::~ParcelFolder() {
    if (!QFile::exists(m_path + begunMark)) {
        QDir(m_path).removeRecursively();
    }
}

void ParcelFolder::keepFolderOf(const QString& file) {
    // Each file has a folder of its own, named after its item.
    QDir().mkdir(QFileInfo(QFileInfo(file).path()).path() + begunMark);
}

void ParcelFolder::removeFile(const QString& file) {
    if (QFile::remove(file)) {
        QDir().rmdir(QFileInfo(file).path());
    }
}

} // namespace tw
