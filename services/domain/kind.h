#pragma once

#include <QList>
#include <QString>

namespace tw {

/// The kinds of record. Each is held by one stream; see stream.h.
enum class Kind {
    User,
    Group,
    GroupUser,
    GroupSet,
    Project,
    Workbook,
    View,
    CustomView,
    Datasource,
    Flow,
    DatasourceConnection,
    WorkbookConnection,
    VirtualConnection,
    VirtualConnectionLink,
    Usage,
    Job,
    ExtractRefreshTask,
    FlowTask,
    FlowRun,
    Subscription,
    Schedule,
    Webhook,
    DataAlert,
    AlertRecipient,
    Visit,
    Collection,
    BinnedItem,
    PulseMetric,
    Label,
    LineageNode,
    Formula,
    DatabaseTable,
    DatabaseColumn,
    File,
    Permission,
    ActivityEvent,
    Change,
    Step,
    StartedJob,
    Notification,
    Notice,
};

using Kinds = QList<Kind>;

/// The kind's name on the command line and in the record file: "workbook".
QString kindName(Kind kind);
/// The name of the kind's stream, and so of its SQL view: "workbooks".
QString streamName(Kind kind);
/// The names joined with commas: "workbook, datasource, flow".
QString kindNames(const Kinds& kinds);

/// The kinds that are published as files.
inline const Kinds contentKinds{Kind::Workbook, Kind::Datasource, Kind::Flow};

/// The external assets of Tableau Catalog that can be described and labelled.
inline const Kinds assetKinds{Kind::DatabaseTable, Kind::DatabaseColumn};

inline size_t qHash(Kind kind, size_t seed = 0) {
    return ::qHash(int(kind), seed);
}

} // namespace tw
