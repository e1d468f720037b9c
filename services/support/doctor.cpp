#include "services/support/doctor.h"

#include "services/access/capabilities.h"
#include "services/core/text.h"
#include "services/domain/builtins.h"
#include "services/jobs/job.h"
#include "services/support/assumptions.h"
#include "services/support/replyshapes.h"
#include "services/tableau/cloudmanager.h"
#include "services/tableau/listing.h"
#include "services/tableau/metadata.h"
#include "services/tableau/permissions.h"
#include "services/tableau/rows.h"
#include "services/tableau/sidelists.h"
#include "services/tableau/sitecalls.h"
#include "services/tableau/usage.h"
#include "services/transfer/download.h"

#include <QDir>
#include <QElapsedTimer>
#include <QFileInfo>

namespace tw {
namespace {

constexpr int sampleRows = 25;

/// Describes an error without its message, which can quote the site.
QString anonymous(const Error& error) {
    if (error.status() != 0) {
        return error.code() != 0 ? Tr::tr("Tableau error %1.").arg(error.code())
                                 : Tr::tr("HTTP %1.").arg(error.status());
    }
    return error.fault() == Fault::Malformed ? Tr::tr("The reply does not have the expected structure.")
                                             : (error.isFeatureOff() ? Tr::tr("This feature is switched off.")
                                                                     : Tr::tr("No complete reply was received."));
}

/// For a call whose parser is the whole check.
template <typename T>
Task<Remarks> noRemarks(Task<T> call) {
    co_await call;
    co_return Remarks();
}

/// For a call that a site may lack, and then answers with 404.
Task<Remarks> ifPresent(Task<Remarks> call) {
    const auto [remarks, error] = co_await attempt(std::move(call));
    if (error) {
        throw error->status() == 404 ? Error(Fault::Unavailable, error->message()) : *error;
    }
    co_return remarks;
}

class Doctor {
public:
    Doctor(Session* session, std::stop_token stop) : m_session(session), m_stop(std::move(stop)) {}

    Task<Table> run() {
        const SignIn signIn = co_await m_session->open(m_stop);
        const Deployment deployment = co_await m_session->deployment(m_stop);
        m_version = signIn.server.apiVersion;
        m_isCloud = deployment == Deployment::Cloud;
        m_table.rows.append({"sign-in",
                             "ok",
                             {},
                             Tr::tr("Tabwarden %1 on Tableau %2 %3, API %4.")
                                 .arg(TABWARDEN_VERSION, m_isCloud ? "Cloud" : "Server",
                                      signIn.server.productVersion.left(20), m_version.toString())});
        co_await check("site", noRemarks(readSiteSettings(m_session, m_stop)));
        for (const Stream* each : syncedStreams()) {
            co_await checkStream(each);
        }
        co_await checkOthers();
        const QFileInfoList queries = QDir(":/graphql").entryInfoList(QDir::Files, QDir::Name);
        for (const QFileInfo& query : queries) {
            co_await check("graphql " + query.baseName(), askGraphql(resourceText(query.filePath())));
        }
        for (const Assumption& each : unverifiedAssumptions()) {
            if (each.test) {
                co_await check(each.claim, each.test(m_session, m_stop));
            } else {
                m_table.rows.append({each.claim, "untried", {}, Tr::tr("This cannot be tested safely.")});
            }
        }
        co_return std::as_const(m_table);
    }

private:
    Task<> check(QString name, Task<Remarks> call) {
        QElapsedTimer clock;
        clock.start();
        const auto [remarks, error] = co_await attempt(std::move(call));
        throwIfStopped(m_stop);
        if (error) {
            m_table.rows.append(
                {name,
                 error->isFeatureOff() ? "unavailable" : (error->fault() == Fault::Malformed ? "differs" : "failed"),
                 clock.elapsed(), anonymous(*error)});
        } else if (remarks.hadNothingToTry) {
            m_table.rows.append({name, "untried", clock.elapsed(), Tr::tr("The site has nothing to test this on.")});
        } else {
            m_table.rows.append({name, remarks.differences.isEmpty() ? "ok" : "differs", clock.elapsed(),
                                 orNull(joinSentences(remarks.differences + remarks.notes))});
        }
    }

    /// Says so if the stream gave none.
    bool hasSample(const QString& streamName, const QString& checkName) {
        if (!m_samples.contains(streamName)) {
            m_table.rows.append({checkName, "skipped", {}, Tr::tr("The site has nothing to test this on.")});
        }
        return m_samples.contains(streamName);
    }

    Task<> checkStream(const Stream* each) {
        if (m_version < ApiVersion{3, each->minorApiVersion} || (each->serverOnly && m_isCloud)) {
            m_table.rows.append({each->name,
                                 "unavailable",
                                 {},
                                 Tr::tr("This edition or version of Tableau does not have this feature.")});
        } else if (each->fetcher == Fetcher::Whole) {
            co_await check(each->name, noRemarks(readSideList(m_session, each->kind, m_stop)));
        } else if (each->fetcher == Fetcher::List) {
            co_await check(each->name, askForRows(each, ItemRef(), true));
            if (each->readableById && hasSample(each->name, "one " + kindName(each->kind))) {
                co_await check("one " + kindName(each->kind), askForRows(each, m_samples[each->name].ref(), false));
            }
        }
        for (const Kind kind : each->isPerItem() && !each->isOptIn ? each->needs : Kinds()) {
            const QString parent = streamName(kind);
            if (const QString name = each->name + " of " + parent; hasSample(parent, name)) {
                co_await check(name, askForChildren(each, m_samples[parent].ref()));
            }
        }
    }

    Task<Remarks> askForChildren(const Stream* each, const ItemRef& parent) {
        if (each->kind == Kind::AlertRecipient) {
            return noRemarks(readAlertRecipients(m_session, parent, m_stop));
        }
        return each->fetcher == Fetcher::Rules ? askForRules(parent) : askForRows(each, parent, true);
    }

    Task<> checkOthers() {
        if (hasSample("workbooks", "calls on a workbook")) {
            const Record book = m_samples["workbooks"];
            Stream views = stream(Kind::View);
            views.paging = Paging::None;
            co_await check("views of workbooks", askForRows(&views, book.ref(), true));
            co_await check("revisions", noRemarks(listRevisions(m_session, book, m_stop)));
            co_await check("thumbnail", noRemarks(readThumbnail(m_session, book, m_stop)));
            co_await check("usage statistics", askForUsageOf(book, false));
            if (m_isCloud) {
                co_await check("admin insights", askForUsageOf(book, true));
                co_await check("visits", askForVisits());
            }
        }
        if (hasSample("users", "groups of users")) {
            co_await check("groups of users", askForRows(&stream(Kind::Group), m_samples["users"].ref(), true));
        }
        if (hasSample("jobs", "one job")) {
            co_await check("one job",
                           noRemarks(readJob(m_session, m_samples["jobs"].id(), Priority::Interactive, m_stop)));
        }
        if (!m_isCloud) {
            co_await check("sites", noRemarks(listSites(m_session, m_stop)));
        }
        if (hasSample("datasources", "calls on a data source")) {
            const Record source = m_samples["datasources"];
            co_await check("revisions of a data source", noRemarks(listRevisions(m_session, source, m_stop)));
            if (m_version >= ApiVersion{3, stream(Kind::Label).minorApiVersion}) {
                co_await check("labels of a data source",
                               ifPresent(noRemarks(readLabelsOf(m_session, source.ref(), m_stop))));
                co_await check("label values", ifPresent(noRemarks(readLabelValues(m_session, m_stop))));
            }
        }
        if (!m_session->connection().cloudManager.isEmpty()) {
            co_await check("activity_events", askCloudManager());
        }
    }

    /// A list, an item's own list, or the item.
    Task<Remarks> askForRows(const Stream* each, ItemRef item, bool isList) {
        Request request = firstPageCall({.stream = each, .parent = item, .stop = m_stop}, sampleRows);
        if (!isList) {
            request.path = itemPath(item);
            request.query.removeIf([each](const auto& pair) { return pair.first != each->flag; });
        }
        request.tries = 1;
        const auto [reply, error] = co_await attempt(m_session->send(request));
        if (error) {
            throw absentOr(*each, *error);
        }
        // Nothing in a personal space has rules to ask for.
        for (const Record& record : item.isNull() ? pageFrom(*each, reply.body).records : QList<Record>()) {
            if (each->column(field::projectId) == nullptr || !record[field::projectId].isEmpty()) {
                m_samples[each->name] = record;
            }
        }
        co_return remarksOnRows(*each, reply.body, isList);
    }

    Task<Remarks> askForRules(ItemRef item) {
        const Rules rules = co_await readRules(m_session, item, Priority::Interactive, m_stop);
        co_return remarksOnRules(rules);
    }

    Task<QString> findSource(QString name) {
        const ListRequest request{.stream = &stream(Kind::Datasource), .filter = nameFilter(name), .stop = m_stop};
        const QList<Record> sources = co_await readList(m_session, request);
        const auto found = std::ranges::find(sources, name, &Record::name);
        if (found == sources.end()) {
            throw Error(Fault::Unavailable, QString());
        }
        co_return found->id();
    }

    Task<Remarks> askForVisits() {
        const QString source = co_await findSource(siteEventsName);
        const QDate today = QDate::currentDate();
        co_return co_await noRemarks(readVisits(m_session, source, today.addDays(-2), today, m_stop));
    }

    Task<Remarks> askForUsageOf(Record book, bool fromAdminInsights) {
        const ItemKinds kinds{{book.id(), "workbook"}};
        UsageReply usage;
        if (fromAdminInsights) {
            const QString source = co_await findSource(siteContentName);
            usage = co_await readAdminInsights(m_session, source, kinds, m_stop);
        } else {
            usage = co_await readUsageStatistics(m_session, kinds, m_stop);
        }
        Remarks remarks{.notes = {Tr::tr("The usage data has no row for the workbook that was tested.")}};
        usage.forEach([&remarks](const Record&) { remarks = {}; });
        co_return remarks;
    }

    Task<Remarks> askCloudManager() {
        const SignIn signIn = co_await m_session->open(m_stop);
        CloudManager manager(*m_session, signIn.siteId, m_stop);
        co_await manager.signIn();
        const QStringList files =
            co_await manager.listFiles(QDateTime::currentDateTimeUtc().addDays(-2), QDateTime::currentDateTimeUtc());
        CloudManager::Events events;
        if (!files.isEmpty()) {
            events = co_await manager.readFile(files.first());
        }
        co_return events.unreadableLines > 0 ? Remarks{{Tr::tr("Some lines of the log cannot be read.")}} : Remarks();
    }

    Task<Remarks> askGraphql(QString query) {
        const QJsonObject variables{{"first", 3}};
        const MetadataReply reply = co_await askMetadata(m_session, query, variables, Priority::Interactive, m_stop);
        co_return remarksOnGraphql(query, reply.json);
    }

    Session* m_session;
    std::stop_token m_stop;
    ApiVersion m_version;
    bool m_isCloud = false;
    /// By stream.
    QHash<QString, Record> m_samples;
    Table m_table{checkColumns()};
};

} // namespace

Task<Report> examineSite(Session* session, std::stop_token stop) {
    Doctor doctor(session, std::move(stop));
    co_return summarizeChecks(co_await doctor.run());
}

Columns checkColumns() {
    return Columns()
        .text("check", Tr::tr("Check"))
        .state("result", Tr::tr("Result"))
        .number("milliseconds", Tr::tr("Milliseconds"))
        .text("detail", Tr::tr("Detail"));
}

Report summarizeChecks(const Table& checks) {
    Report report{checks};
    const auto wrong = std::ranges::count_if(
        report.table.rows, [](const QVariantList& row) { return row[1] == "differs" || row[1] == "failed"; });
    report.incomplete = wrong > 0;
    report.summary =
        Tr::tr("%L1 of %L2 checks differ or failed. The report holds no names or secrets, so it can be shared.")
            .arg(wrong)
            .arg(report.table.rows.size());
    return report;
}

} // namespace tw
