#pragma once

#include <QStringList>

// How a text that a person typed names an item. The cache and the server are both judged by this.
namespace tw {

/// Of several items that a text fits, the closest fit counts.
enum class Fit { None, Loose, Exact, FromTop };

struct Names {
    /// Its name and, for a user, their address and full name.
    QStringList own;
    /// "Finance/Production/Revenue"; empty for a kind that has none.
    QString path;

    /// The texts that fit as they are: a name, the path, and the path with a leading slash.
    QStringList exactTexts() const;
    /// Without letter case and outer spaces: those, and each end of the path.
    QStringList looseTexts() const;
    Fit fit(const QString& typed) const;
};

/// The name and, for a user or group of a directory, DOMAIN\name with the domain in full and up to its first dot.
QStringList ownNamesOf(const QString& name, const QString& domain);

} // namespace tw
