#pragma once

#include "services/cache/store.h"
#include "services/lineage/node.h"

#include <QJsonArray>

namespace tw {

/// Starts the id of every node that comes from a file. SQL repeats it, as GLOB 'file:*'.
inline const QString fileNodePrefix = "file:";

/// Changes the stored lineage, within one transaction, for one scan.
class LineageStore {
public:
    LineageStore(Store& store, qint64 scan) : m_database(store.database()), m_scan(scan) {}

    /// Stores the nodes of a Metadata API reply. If `staged`, new and changed nodes are kept aside until `publish`.
    void put(const QJsonArray& nodes, bool staged);
    /// For nodes that come from files, whose ids start with `fileNodePrefix`.
    void put(const QList<LineageNode>& nodes);
    void discardStaged();
    void publish();

    /// Removes the nodes of these kinds that the scan did not see: anywhere, or only inside the content given.
    void removeUnseen(const QStringList& kinds, const std::optional<QStringList>& withinLuids);
    /// Removes this content and every node inside it.
    void removeContent(const QStringList& luids);

    /// Removes the nodes that were made from this item's file.
    void removeFileNodesOf(const QString& luid);
    /// Removes the columns, tables and databases that came from files and that nothing reads any more.
    void removeUnreadFileNodes();

    /// Stores what the REST API says of a table or column. The next scan that reads the node overwrites it.
    void setDescription(const QString& luid, const QString& description);

    /// Recomputes the edges and flags that are derived from the stored nodes.
    void derive();

private:
    struct Known {
        qint64 number = 0;
        /// Unset if only the node's id is known.
        std::optional<qint64> fingerprint;
    };
    struct Reply {
        LineageNode node;
        QByteArray json;
    };

    void putAll(const QList<Reply>& replies, bool staged);
    /// Reads, in one query, what is stored about every node that these replies mention.
    void lookUp(const QList<Reply>& replies);
    /// The node's row number. A node that `lookUp` did not find gets the next free number.
    qint64 numberOf(const QString& id);
    void write(const LineageNode& node, qint64 fingerprint);
    void removeEdgesOf(qint64 number);
    /// Removes nodes together with what is inside them. `tops` is a query for their numbers.
    void remove(const QString& tops, const QVariantList& arguments);
    void deriveMentions();
    void updateSearch();

    Database& m_database;
    qint64 m_scan;
    QHash<QString, Known> m_known;
    qint64 m_lastNumber = 0;
    /// The ids that have a number but no row yet.
    QMap<qint64, QString> m_unwritten;
    /// Pending entries of the search index, by node number. The index is far quicker when it is written in order.
    std::map<qint64, std::pair<QStringList, bool>> m_toIndex;
    QSet<QString> m_namesToIndex;
};

} // namespace tw
