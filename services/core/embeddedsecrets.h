#pragma once

#include <QString>

namespace tw {

/// Hides the passwords, keys and signatures that people write into SQL, connection strings and URLs.
QString withoutEmbeddedSecrets(QString text);

} // namespace tw
