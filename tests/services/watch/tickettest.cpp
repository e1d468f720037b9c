#include "services/core/httpserver.h"
#include "services/watch/outbox.h"
#include "services/watch/ticketsystem.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

#include <QMutex>

namespace tw::test {
namespace {

/// A mock of Jira Cloud, Jira Data Center or ServiceNow, from their public descriptions.
class Helpdesk {
public:
    struct Ticket {
        QString key;
        QByteArray body;
        bool isOpen = true;
        int comments = 0;
    };

    explicit Helpdesk(QString product) : m_product(std::move(product)) {}

    QString channel() const { return m_product == "servicenow" ? m_product : "jira"; }
    QUrl address(const QString& secret = "s3cr:t/@%x") const {
        const QString server = QString("http://127.0.0.1:%1").arg(m_server.port());
        const QUrl url = ticketAddress(
            channel(), channel() == "jira" ? server + "/jira/browse/OPS" : server + "?assignment_group=BI",
            m_product == "data center" ? "" : "me@example.com", secret);
        // As the keychain keeps it.
        return {url.toString(QUrl::FullyEncoded)};
    }

    // Only between deliveries.
    QList<Ticket> tickets;
    bool losesNextReply = false;
    bool searchLags = false;
    bool ignoresConditions = false;
    /// Of Jira's create screen, by whether each is required.
    QMap<QString, bool> screen{{"summary", true}, {"description", false}, {"labels", false}};

private:
    static Response json(const QJsonObject& object) {
        return {200, QJsonDocument(object).toJson(), "application/json"};
    }

    Response answer(const Call& call) {
        const QMutexLocker locker(&m_mutex);
        const QByteArray login = m_product == "data center"
                                     ? "Bearer s3cr:t/@%x"
                                     : "Basic " + QByteArray("me@example.com:s3cr:t/@%x").toBase64();
        if (call.headers["authorization"] != login) {
            return {.status = 401};
        }
        const QString root = channel() == "jira" ? "/jira/rest/api/2" : "/api/now/table/incident";
        const QStringList path = call.path.mid(root.size()).split('/', Qt::SkipEmptyParts);
        if (!call.path.startsWith(root)) {
            return {.status = 404};
        }
        if (call.method == "GET") {
            return channel() == "jira" ? readJira(path, call.query["jql"]) : readIncidents(call.query["sysparm_query"]);
        }
        if (call.method == "PATCH" || path.endsWith("comment")) {
            ++tickets[path.value(channel() == "jira" ? 1 : 0).toInt()].comments;
            return json({});
        }
        const QJsonDocument body = QJsonDocument::fromJson(call.body);
        if (screen.contains("components") && !body["fields"]["components"].isArray()) {
            return {400, R"({"errorMessages":[],"errors":{"components":"Component is required, s3cr:t/@%x."}})"};
        }
        const QString id = QString::number(tickets.size());
        tickets.append({body["correlation_id"].toString(body["fields"]["labels"][1].toString()), call.body});
        Response made = json({{"key", id}, {"result", QJsonObject{{"sys_id", id}}}});
        if (std::exchange(losesNextReply, false)) {
            made.wholeLength = made.body.size();
            made.body.truncate(made.body.size() / 2);
        }
        return made;
    }

    QJsonArray openTickets(const QString& member,
                           const std::function<bool(const QString& id, const QString& key)>& fits) const {
        QJsonArray found;
        for (qsizetype index = 0; index < tickets.size(); ++index) {
            if (tickets[index].isOpen && fits(QString::number(index), tickets[index].key)) {
                found << QJsonObject{{member, QString::number(index)}, {"correlation_id", tickets[index].key}};
            }
        }
        return found;
    }

    Response readJira(const QStringList& path, const QString& jql) const {
        if (path.value(1) == "createmeta") {
            QJsonArray rows;
            for (const auto& [id, isRequired] : screen.asKeyValueRange()) {
                rows << QJsonObject{{"fieldId", id}, {"name", id.toUpper()}, {"required", isRequired}};
            }
            const bool isTypes = path.last() == "issuetypes";
            return json({{m_product != "cloud" ? "values" : (isTypes ? "issueTypes" : "fields"),
                          isTypes ? QJsonArray{QJsonObject{{"id", "3"}, {"name", "Task"}}} : rows}});
        }
        if (path.first() == "issue") {
            const QJsonObject category{{"key", tickets[path[1].toInt()].isOpen ? "new" : "done"}};
            return json({{"fields", QJsonObject{{"status", QJsonObject{{"statusCategory", category}}}}}});
        }
        if (path.first() == "search" && path.endsWith("jql") != (m_product == "cloud")) {
            return {.status = m_product == "cloud" ? 410 : 404};
        }
        return json({{"issues", openTickets("key", [&](const QString&, const QString& key) {
                          return !searchLags && jql.contains('"' + key + '"');
                      })}});
    }

    Response readIncidents(const QString& query) const {
        const QString condition = query.section('^', 0, 0);
        return json({{"result", openTickets("sys_id", [&](const QString& id, const QString& key) {
                          return ignoresConditions || condition == "sys_id=" + id ||
                                 condition == "correlation_id=" + key;
                      })}});
    }

    QString m_product;
    QMutex m_mutex;
    HttpServer m_server{{}, [this](const Call& call) { return answer(call); }};
};

} // namespace

class TicketTest : public QObject {
    Q_OBJECT

private slots:
    void oneCauseHasOneOpenTicket_data() {
        QTest::addColumn<QString>("product");
        for (const char* product : {"cloud", "data center", "servicenow"}) {
            QTest::newRow(product) << product;
        }
    }

    void oneCauseHasOneOpenTicket() {
        QFETCH(QString, product);
        Rig rig;
        rig.sync({"projects"});
        Helpdesk desk(product);
        int events = 0;
        const auto tell = [&](const QString& item, const QString& cause) {
            runToEnd(awaited(rig.site->cache().write([&](Store& store) {
                addEvent(store, QString::number(++events),
                         {{},
                          "refresh_failed",
                          "Failed:\n" + item,
                          "{noformat} [~admin] [code]",
                          item,
                          "2030-01-01T00:00:00Z",
                          cause});
                fillOutbox(store, {desk.channel()});
            })));
            return runToEnd(deliverOutbox(rig.site.get(), {{desk.channel(), desk.address()}}, {})).size();
        };
        tell("Before it was set up", "x");
        QCOMPARE(tell("Published", {}), 0);
        QCOMPARE(desk.tickets.size(), 0);

        desk.losesNextReply = true;
        QCOMPARE(tell("Sales", "login"), 1);
        desk.searchLags = true;
        tell("Stock", "login");
        QCOMPARE(desk.tickets.size(), 1);
        desk.searchLags = false;
        rig.database().script("DELETE FROM marks WHERE name LIKE 'quiet%'; UPDATE outbox_rows SET next_try_at = ''");
        QCOMPARE(tell("Sales", "login"), 0);
        QCOMPARE(desk.tickets.size(), 1);
        const int comments = desk.tickets[0].comments;
        desk.searchLags = true;
        tell("Stock", "login");
        QCOMPARE(desk.tickets[0].comments, comments);
        tell("Margin", "login");
        QCOMPARE(desk.tickets[0].comments, comments + 1);
        tell("Sales", "timeout");
        QCOMPARE(desk.tickets.size(), 2);
        desk.tickets[0].isOpen = false;
        tell("Sales", "login");
        QCOMPARE(desk.tickets.size(), 3);
        VERIFY_HOLDS(desk.tickets[0].body, "\"Failed: Sales\"");
        VERIFY_HOLDS(desk.tickets[0].body,
                     product == "servicenow" ? R"("assignment_group":"BI")" : "{ noformat} [~admin]");

        runToEnd(sendTestMessage(desk.channel(), desk.address(), {}, {}));
        VERIFY_HOLDS(
            errorOf([&] { runToEnd(sendTestMessage(desk.channel(), desk.address("wrong"), {}, {})); }).message(),
            "401");
        QCOMPARE(desk.tickets.size(), 3);
    }

    void aTestFindsAProjectInWhichNoTicketCanBeMade() {
        Helpdesk desk("cloud");
        const auto withQuery = [&desk](const QString& query) {
            QUrl address = desk.address();
            address.setQuery(query);
            return address;
        };
        const auto problemWith = [&](const QString& query) {
            return errorOf([&] { runToEnd(sendTestMessage("jira", withQuery(query), {}, {})); }).message();
        };
        VERIFY_HOLDS(problemWith("type=Bug"), "with one of: Task");
        desk.screen["components"] = true;
        VERIFY_HOLDS(problemWith({}), "requires these fields: COMPONENTS (components)");
        Transport transport{Route()};
        const QString refusal =
            errorOf([&] {
                runToEnd(TicketSystem::open("jira", desk.address(), &transport, {})->create("k", "T", "x"));
            }).message();
        VERIFY_HOLDS(refusal, "components: Component is required");
        QVERIFY(!refusal.contains("s3cr:t"));
        const QString given = R"(components=[{"name":"BI"}])";
        runToEnd(sendTestMessage("jira", withQuery(given), {}, {}));
        QCOMPARE(runToEnd(TicketSystem::open("jira", withQuery(given), &transport, {})->create("k", "T", "x")), "0");
        desk.screen.remove("labels");
        VERIFY_HOLDS(problemWith(given), "create screen: labels");
    }

    void anIncidentOfAnotherCauseIsNotCommentedOn() {
        Helpdesk desk("servicenow");
        desk.tickets.append({"another"});
        desk.ignoresConditions = true;
        VERIFY_HOLDS(errorOf([&] { runToEnd(sendTestMessage("servicenow", desk.address(), {}, {})); }).message(),
                     "a different incident");
    }
};

TABWARDEN_SUITE(TicketTest)

} // namespace tw::test

#include "tickettest.moc"
