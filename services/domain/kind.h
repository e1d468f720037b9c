#pragma once

#include <QList>
#include <QString>

namespace tw {

/// Each kind of record. One stream holds each; see stream.h.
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

/// As the command line takes it and the record stores it: "workbook".
QString kindName(Kind kind);
/// Of its stream, and so of its SQL view: "workbooks".
QString streamName(Kind kind);
/// "workbook, datasource, flow".
QString kindNames(const Kinds& kinds);

/// What is published as a file.
inline const Kinds contentKinds{Kind::Workbook, Kind::Datasource, Kind::Flow};

inline size_t qHash(Kind kind, size_t seed = 0) {
    return ::qHash(int(kind), seed);
}

} // namespace tw
