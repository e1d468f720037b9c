#pragma once

#include <QJsonObject>
#include <QList>

namespace tw {

/// These numbers are stored in caches: never renumber one.
enum class EdgeKind {
    Data,     ///< Between columns, fields, sheets and dashboards.
    Feeds,    ///< Between tables, data sources, flows and workbooks.
    Shortcut, ///< Like Feeds, but there may be other nodes in between.
    Mention,  ///< Only a name in custom SQL, a flow's file or a Pulse metric suggests the link.
};

/// One object of a Metadata API reply, or one that a file describes.
struct LineageNode {
    struct Edge {
        QString source;
        QString target;
        EdgeKind kind;
    };

    QString id;
    QString kind; ///< Empty for a type that lineage has no use for.
    QString type;
    QString name; ///< Empty if it is hidden from the account.
    QString luid;
    QString parentId;
    /// The database that a table's full name specifies. One connection can read several databases.
    QString catalog;
    QString schema;
    QString connectionType;
    QString host;
    QString dataType;
    QString description;
    QString text;
    bool unparsed = false;
    QList<Edge> edges;
};

LineageNode nodeFrom(const QJsonObject& json);

/// The objects in a JSON value, which may be one object, a list of objects, or null.
QList<QJsonObject> objectsIn(const QJsonValue& member);

} // namespace tw
