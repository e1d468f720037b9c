#include "tests/support/package.h"

#include "tests/support/suite.h"

#include <zip.h>

namespace tw::test {

QByteArray writePackage(const QString& path, const QList<std::pair<QString, QByteArray>>& members) {
    zip_t* archive = zip_open(path.toUtf8().constData(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [name, bytes] : members) {
        zip_file_add(archive, name.toUtf8().constData(), zip_source_buffer(archive, bytes.constData(), bytes.size(), 0),
                     0);
    }
    zip_close(archive);
    return readFile(path);
}

} // namespace tw::test
