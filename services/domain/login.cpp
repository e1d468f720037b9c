#include "services/domain/login.h"

#include "services/core/text.h"

namespace tw {

Login Login::of(const Record& connection) {
    return {connection[field::serverAddress], connection[field::serverPort], connection[field::userName]};
}

QString Login::key() const {
    return QStringList{folded(host), port, user}.join('\n');
}

QString Login::describe() const {
    const QString place = port.isEmpty() ? host : host + ':' + port;
    return user.isEmpty() ? place : Tr::tr("%1 on %2").arg(user, place);
}

Kind connectionKindOf(Kind holder) {
    if (holder == Kind::VirtualConnection) {
        return Kind::VirtualConnectionLink;
    }
    return holder == Kind::Datasource ? Kind::DatasourceConnection : Kind::WorkbookConnection;
}

bool isDatabaseConnector(const QString& type) {
    static const QStringList others{
        "sqlproxy", "publishedConnection", "tableau-server-site",           "dataengine", "hyper",      "textscan",
        "excel",    "excel-direct",        "semistructpassivestore-direct", "ogrdirect",  "stat-direct"};
    return !others.contains(type, Qt::CaseInsensitive);
}

bool reachesADatabase(const Record& connection) {
    return isDatabaseConnector(connection[field::type]) &&
           !(connection[field::serverAddress].isEmpty() && connection[field::userName].isEmpty());
}

bool takesAPassword(const Record& connection) {
    // Each connector has its own word. SQL Server's "no" says that it does not use the Windows account.
    const QString way = connection[field::authenticationType].toLower();
    const bool namesAPassword = way.isEmpty() || way == "no" || way == "sqlserver" || way.contains("basic") ||
                                (way.contains("pass") && !way.contains("key") && !way.contains("through"));
    return namesAPassword && connection[field::oauthManagedKeychain] != true;
}

bool embedsAPassword(const Record& connection) {
    return connection.kind() == Kind::VirtualConnectionLink || connection[field::embedPassword] == true;
}

QString describeCredentials(const Record& connection) {
    const QString type = connection[field::type];
    if (type == "sqlproxy" || type == "publishedConnection") {
        return Tr::tr("the connection to a published data source or virtual connection");
    }
    const QString login = Login{connection[field::serverAddress], {}, connection[field::userName]}.describe();
    return login.isEmpty() ? Tr::tr("the %1 connection").arg(type) : login;
}

} // namespace tw
