#pragma once

#include "services/cache/store.h"
#include "services/lineage/node.h"

#include <QJsonArray>

namespace tw {

/// Also written in SQL, as GLOB 'file:*'.
inline const QString fileNodePrefix = "file:";

/// Changes the stored lineage, within one transaction, for one scan.
class LineageStore {
public:
    LineageStore(Store& store, qint64 scan) : m_store(store), m_database(store.database()), m_scan(scan) {}

    /// If `staged`, what differs is kept aside until `publish`.
    void put(const QJsonArray& nodes, bool staged);
    /// For nodes that come from files, whose ids start with `fileNodePrefix`.
    void put(const QList<LineageNode>& nodes);
    void discardStaged();
    void publish();

    /// Removes the nodes of these kinds that the scan did not see: anywhere, or only inside the content given.
    void removeUnseen(const QStringList& kinds, const std::optional<QStringList>& withinLuids);
    /// With all that is inside it.
    void removeContent(const QStringList& luids);

    /// Those that were made from the file of this item.
    void removeFileNodesOf(const QString& luid);
    /// The columns, tables and databases from files that nothing reads any more.
    void removeUnreadFileNodes();

    /// Works out the edges and flags that follow from the rest.
    void derive();

private:
    struct Known {
        qint64 number = 0;
        /// None if only its id is known.
        std::optional<qint64> fingerprint;
    };
    struct Reply {
        LineageNode node;
        QByteArray json;
    };

    void putAll(const QList<Reply>& replies, bool staged);
    /// Reads, in one query, what is stored of every node that these mention.
    void lookUp(const QList<Reply>& replies);
    /// Gives one that `lookUp` did not find the next number.
    qint64 numberOf(const QString& id);
    void write(const LineageNode& node, qint64 fingerprint);
    void removeEdgesOf(qint64 number);
    /// `tops` is a query for the numbers of nodes.
    void remove(const QString& tops, const QVariantList& arguments);
    void deriveMentions();
    void updateSearch();

    Store& m_store;
    Database& m_database;
    qint64 m_scan;
    QHash<QString, Known> m_known;
    qint64 m_lastNumber = 0;
    /// The ids that have a number but no row yet.
    QMap<qint64, QString> m_unwritten;
    /// The index is far quicker when it is written in order.
    std::map<qint64, std::pair<QStringList, bool>> m_toIndex;
};

} // namespace tw
