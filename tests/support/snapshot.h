#pragma once

#include "tests/support/rig.h"

namespace tw::test {

/// One way in which two states of the demo site differ.
struct SiteDifference {
    /// Its collection and its name: "workbooks", "Budget". A view, a task or a label is named after what it is on.
    QString path;
    QString name;
    /// A field, "tags", "rules", "members", "connections", "passwords", "file", "intervals"; or "made" or "gone".
    QString aspect;
    QString before;
    QString after;
    /// The id of the item and, if that is in or on another, the ids of those.
    QStringList ids;

    /// "workbooks Budget: owner/id".
    QString heading() const { return path + ' ' + name + ": " + aspect; }
};

/// Records all that the demo site holds, but for its times, counts and jobs. Items go by the names that they first had,
/// so one that is made again with a new id is the same item.
class SiteSnapshots {
public:
    struct Entry {
        QStringList ids;
        QMap<QString, QString> aspects;
    };
    /// By path and name.
    using Snapshot = QMap<std::pair<QString, QString>, Entry>;

    explicit SiteSnapshots(demo::DemoSite& server) : m_server(server) {}

    Snapshot take();

private:
    QString nameOf(Content& content, const Item& item);
    QMap<QString, QString> aspectsOf(Content& content, const QString& path, const Item& item) const;
    QString withNames(QString text) const;

    demo::DemoSite& m_server;
    /// By id, and by the content URLs of data sources.
    QHash<QString, QString> m_names;
};

QList<SiteDifference> differencesBetween(const SiteSnapshots::Snapshot& before, const SiteSnapshots::Snapshot& after);
/// Every row of the record, but for those that note a download of Tabwarden's own. Tableau counts that as use, so even
/// a preview must note it.
QSet<QString> rowsOfRecord(Database& database);

} // namespace tw::test
