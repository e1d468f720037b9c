#pragma once

#include <QSaveFile>

namespace tw {

/// A file that appears only on `commit`, leaving any earlier one as it was until then. Failures throw.
class WholeFile {
public:
    enum class Purpose {
        Output, ///< It may not replace a cache, a journal, a backup or the profiles.
        OwnData,
    };

    explicit WholeFile(const QString& path, Purpose purpose = Purpose::Output);
    void write(const QByteArray& bytes);
    void commit();

private:
    [[noreturn]] void fail() const;
    QSaveFile m_file;
};

/// Up to that many bytes. Unlike QIODevice::read, it waits for a pipe whose writer is slow.
QByteArray readAtMost(QIODevice& input, qint64 most);

} // namespace tw
