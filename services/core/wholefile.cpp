#include "services/core/wholefile.h"

#include "services/core/error.h"
#include "services/core/text.h"

namespace tw {

WholeFile::WholeFile(const QString& path) : m_file(path) {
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
    throw Error(Fault::Storage, Tr::tr("Cannot write %1: %2. Check that the folder exists, is writable and has room.")
                                    .arg(m_file.fileName(), m_file.errorString()));
}

} // namespace tw
