#pragma once

#include <QSaveFile>

namespace tw {

/// Writes a file atomically: it appears only on `commit`, and any earlier file is untouched until then. Failures throw.
class WholeFile {
public:
    enum class Purpose {
        Output, ///< Refuses to replace a cache, a record file, a backup, a baseline or the profiles.
        OwnData,
    };

    explicit WholeFile(const QString& path, Purpose purpose = Purpose::Output);
    void write(const QByteArray& bytes);
    void commit();

private:
    [[noreturn]] void fail() const;
    QSaveFile m_file;
};

/// Reads up to `most` bytes. Unlike QIODevice::read, it waits for a pipe whose writer is slow.
QByteArray readAtMost(QIODevice& input, qint64 most);

} // namespace tw
