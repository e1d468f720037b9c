#pragma once

#include "services/documents/document.h"

#include <QMap>
#include <QUrl>

#include <optional>

namespace tw {

/// The changes to make to a file's connections.
struct Rewrite {
    struct Source {
        QString contentUrl;
        QString name;
        /// The name of the data source that this one replaces. A caption is updated only if it equals this name; any
        /// other caption was chosen by the author, and stays.
        QString formerName;
    };
    struct Address {
        QUrl server;
        /// The site's content URL; empty for the default site of Tableau Server.
        QString site;
    };

    /// The replacement data sources, by the content URL that the file has now.
    QMap<QString, Source> sources;
    /// For a file that goes to another site: the server and site of those data sources.
    std::optional<Address> address;
    /// The new database hosts, by the case-folded host that the file has now.
    QMap<QString, QString> hosts;
};

/// Changes attribute values in place, leaving every other byte as it is. Throws Fault::BadInput.
QByteArray rewritten(const QByteArray& document, const Rewrite& rewrite);
/// Parses the file as it would be after the rewrite, without writing anything.
Document documentAfter(const QString& path, const Rewrite& rewrite);
/// Writes a rewritten copy of a workbook or data source file. A package's other members are not unpacked.
void writeRewritten(const QString& from, const QString& to, const Rewrite& rewrite);

} // namespace tw
