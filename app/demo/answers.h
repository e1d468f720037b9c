#pragma once

#include "app/demo/content.h"
#include "services/core/httpserver.h"

#include <QJsonObject>

// The demo site's API, by part. Each function throws a Refusal where Tableau would answer with an error.
namespace tw::demo {

constexpr int maxWorkbooks = 200'000;
/// A sheet in each workbook's file that is not published as a view.
constexpr const char* hiddenSheet = "Pay by person";

/// The demo's databases accept any password that is at least this long.
constexpr qsizetype shortestGoodPassword = 8;
/// The notes of a job whose database password was rejected.
QString loginFailure(const QString& account);

struct Options {
    int workbooks = 400;
    /// The number of sites. The second is the company's test site, a tenth of the size. Any others are as large as the
    /// first.
    int sites = 2;
    quint32 seed = 1;
    bool cloud = true;
    QString apiVersion = "3.30";
    int port = 0;
    std::chrono::milliseconds latency{0};
    /// How long lists take to show a new project.
    std::chrono::milliseconds listLag{1000};
    std::chrono::milliseconds jobTime{4000};
    /// The largest page served, so that a small site can have several.
    int pageSize = 1000;
    /// By list path: how many rows to add to the total that the list reports.
    QHash<QString, int> overstated;
    QString certificateFile;
    QString keyFile;
};

struct Refusal {
    int code;
    QString detail;
};

Response xmlAnswer(const std::vector<XmlNode>& content, int status = 200);
Response jsonAnswer(const QJsonObject& content);
Response refusalAnswer(const Refusal& refusal);

Item& existing(Content& content, const QString& path, const QString& id);
XmlNode elementOf(Content& content, const QString& path, const Item& item);
Response pageOf(Content& content, const Options& options, const Call& call, const QString& path,
                const QList<Item>& items);

/// `path` is what follows the site, in encoded segments.
Response answerRead(Content& content, const Options& options, const Call& call, const QStringList& path);
Response answerWrite(Content& content, const Options& options, const Call& call, const QStringList& path);

Response answerPermissions(Content& content, const Call& call, const QStringList& path);
Response changePeople(Content& content, const Call& call, const QStringList& path);
/// Copies a request element's attributes, and the ids of its children, into the item.
void takeFields(Item& item, const XmlNode& given);
/// These return nothing if the call belongs to another part of the API.
std::optional<Response> answerJobs(Content& content, const Options& options, const Call& call, const QStringList& path);
std::optional<Response> answerFiles(Content& content, const Options& options, const Call& call,
                                    const QStringList& path);
std::optional<Response> answerScheduling(Content& content, const Options& options, const Call& call,
                                         const QStringList& path);
/// Connections, labels, alerts, group sets and the recycle bin.
std::optional<Response> answerUpkeep(Content& content, const Options& options, const Call& call,
                                     const QStringList& path);
/// The data of a view's first sheet or, with `allSheets`, of every sheet.
Response answerViewData(Content& content, const Item& view, const Call& call, bool allSheets);
Response answerCollections(Content& content, const Options& options, const Call& call);
Response answerPulse(Content& content, const Options& options, const Call& call);
Response startJob(Content& content, const Options& options, const QString& type, const Item& target);
Response answerUsageStatistics(Content& content, const Call& call);
Response answerAdminInsights(Content& content, const Call& call);

class Catalog;
/// Reads or describes a table or column of Tableau Catalog.
Response answerAsset(Content& content, const Catalog& catalog, const Call& call, const QStringList& path);
/// Adds personal data that leaks through a calculation to All Users, two definitions of Revenue, and some descriptions.
void addStewardship(Content& content);
/// Understands the GraphQL that Tabwarden sends, and simple queries like it.
Response answerGraphql(const Content& content, const Catalog& catalog, const Call& call);

constexpr const char* cloudManagerToken = "demo-cloud-manager-token";
/// Nothing if the call is not for Cloud Manager.
std::optional<Response> answerCloudManager(Content& content, const Call& call, const QString& origin);

} // namespace tw::demo
