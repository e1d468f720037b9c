#pragma once

#include <QSaveFile>

namespace tw {

/// A file that appears only on `commit`, leaving any earlier one as it was until then. Failures throw.
class WholeFile {
public:
    explicit WholeFile(const QString& path);
    void write(const QByteArray& bytes);
    void commit();

private:
    [[noreturn]] void fail() const;
    QSaveFile m_file;
};

} // namespace tw
