#include "services/formats/ziparchive.h"

#include "services/core/error.h"
#include "services/core/text.h"

#include <zip.h>

namespace tw {

ZipArchive::ZipArchive(const QString& path)
    : m_handle(zip_open(path.toUtf8().constData(), ZIP_RDONLY, nullptr), zip_discard) {
    for (zip_int64_t index = 0; m_handle && index < zip_get_num_entries(m_handle.get(), 0); ++index) {
        zip_stat_t entry{};
        zip_stat_index(m_handle.get(), index, 0, &entry);
        m_entries.append({quint64(index), QString::fromUtf8(entry.name), entry.size});
    }
}

void replaceZipMember(const QString& path, const QString& name, const QByteArray& content) {
    zip_t* archive = zip_open(path.toUtf8().constData(), 0, nullptr);
    if (archive != nullptr) {
        zip_source_t* source = zip_source_buffer(archive, content.constData(), content.size(), 0);
        if (zip_file_replace(archive, zip_name_locate(archive, name.toUtf8().constData(), 0), source, 0) != 0) {
            zip_source_free(source);
        } else if (zip_close(archive) == 0) {
            return;
        }
        zip_discard(archive);
    }
    throw Error(Fault::Storage, Tr::tr("Cannot write %1. Check that the disk has room.").arg(path));
}

ZipMember::ZipMember(const ZipArchive& archive, const ZipArchive::Entry& entry)
    : m_file(zip_fopen_index(archive.m_handle.get(), entry.index, 0), zip_fclose), m_left(entry.size) {
    QIODevice::open(ReadOnly);
}

bool ZipMember::isSound() {
    while (!read(1 << 20).isEmpty()) {
    }
    return !m_failed;
}

qint64 ZipMember::readData(char* data, qint64 most) {
    const qint64 size = m_file && !m_failed ? zip_fread(m_file.get(), data, most) : -1;
    m_failed = size < 0 || quint64(size) > m_left;
    m_left -= m_failed ? 0 : size;
    return m_failed ? -1 : size;
}

} // namespace tw
