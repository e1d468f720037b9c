#pragma once

#include <QStringList>

// How text that the user typed is matched to an item. The same matching is used for the cache and for the server.
namespace tw {

/// How well a text matches an item, worst first. If several items match, the best match wins.
enum class Fit { None, Loose, Exact, FromTop };

struct Names {
    /// The item's name and, for a user, their email address and full name.
    QStringList own;
    /// "Finance/Production/Revenue"; empty for a kind that has none.
    QString path;

    /// The texts that match exactly: a name, the path, and the path with a leading slash.
    QStringList exactTexts() const;
    /// The texts that match loosely: the exact texts and each trailing part of the path, case-folded and trimmed.
    QStringList looseTexts() const;
    Fit fit(const QString& typed) const;
};

/// The name and, for a user or group from a directory, DOMAIN\name twice: with the full domain, and with the domain up
/// to its first dot.
QStringList ownNamesOf(const QString& name, const QString& domain);

} // namespace tw
