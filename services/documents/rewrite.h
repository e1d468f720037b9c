#pragma once

#include "services/documents/document.h"

#include <QMap>
#include <QUrl>

#include <optional>

namespace tw {

/// Where a file's connections are to lead.
struct Rewrite {
    struct Source {
        QString contentUrl;
        QString name;
        /// The name of the one that it replaces. A caption that says anything else is its author's, and stays.
        QString formerName;
    };
    struct Address {
        QUrl server;
        /// Its content URL; empty for a Server's default site.
        QString site;
    };

    /// By the content URL that the file has now.
    QMap<QString, Source> sources;
    /// For a file that goes to another site: where those sources are.
    std::optional<Address> address;
    /// Database hosts, by the folded name that the file has now.
    QMap<QString, QString> hosts;
};

/// Changes the values of attributes where they stand, and no other byte. Throws Fault::BadInput.
QByteArray rewritten(const QByteArray& document, const Rewrite& rewrite);
/// What the file would say once it is rewritten.
Document documentAfter(const QString& path, const Rewrite& rewrite);
/// Writes a rewritten copy of a workbook or data source file. A package's other members are not unpacked.
void writeRewritten(const QString& from, const QString& to, const Rewrite& rewrite);

} // namespace tw
