#pragma once

#include <QIODevice>

#include <memory>

// NOLINTBEGIN(readability-identifier-naming): libzip's own names.
struct zip;
struct zip_file;
// NOLINTEND(readability-identifier-naming)

namespace tw {

/// A zip file, for reading.
class ZipArchive {
public:
    struct Entry {
        quint64 index = 0;
        QString name;
        /// The unpacked size that the archive claims. No more than that is read.
        quint64 size = 0;
    };

    explicit ZipArchive(const QString& path);

    /// Empty if the file is not a zip file.
    const QList<Entry>& entries() const { return m_entries; }

private:
    friend class ZipMember;
    std::unique_ptr<zip, void (*)(zip*)> m_handle;
    QList<Entry> m_entries;
};

/// Replaces the content of one member of a zip file. The other members are copied without being unpacked. Throws
/// Fault::Storage.
void replaceZipMember(const QString& path, const QString& name, const QByteArray& content);

/// One member of a zip file, unpacked as it is read.
class ZipMember : public QIODevice {
public:
    ZipMember(const ZipArchive& archive, const ZipArchive::Entry& entry);

    bool isSequential() const override { return true; }
    /// Reads the member to its end, where libzip checks the checksum. Returns false if it is damaged.
    bool isSound();

protected:
    qint64 readData(char* data, qint64 most) override;
    qint64 writeData(const char* /*data*/, qint64 /*size*/) override { return -1; }

private:
    std::unique_ptr<zip_file, int (*)(zip_file*)> m_file;
    quint64 m_left;
    bool m_failed = false;
};

} // namespace tw
