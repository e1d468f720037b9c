#pragma once

#include <QString>

namespace tw::test {

/// Writes a zip file with these members, and returns its bytes.
QByteArray writePackage(const QString& path, const QList<std::pair<QString, QByteArray>>& members);

} // namespace tw::test
