#pragma once

#include <QJsonObject>
#include <QList>

namespace tw {

/// Stored in caches: never renumber one.
enum class EdgeKind {
    Data,     ///< Between columns, fields, sheets and dashboards.
    Feeds,    ///< Between tables, sources, flows and workbooks.
    Shortcut, ///< Like Feeds, but there may be other nodes in between.
    Mention,  ///< Only a name in custom SQL suggests it.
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
    /// The database that the full name of a table gives. One connection can read several.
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

/// The objects of a member that is one, a list of them, or null.
QList<QJsonObject> objectsIn(const QJsonValue& member);

} // namespace tw
