#include "services/watch/watch.h"

#include "services/core/text.h"
#include "services/operations/webhooks/webhooks.h"
#include "services/watch/callbacks.h"
#include "services/watch/outbox.h"
#include "tests/support/cli.h"
#include "tests/support/property.h"
#include "tests/support/receiver.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonDocument>

namespace tw::test {
namespace {

const QString pathSecret = "0123456789abcdef0123456789abcdef";

QByteArray deletionOf(const QString& id, const QString& siteId) {
    return QJsonDocument(QJsonObject{{"event_type", "WorkbookDeleted"},
                                     {"resource_luid", id},
                                     {"site_luid", siteId},
                                     {"created_at", "2026-01-01T00:00:00Z"}})
        .toJson();
}

int postTo(int port, const QString& secret, const QByteArray& body) {
    Transport transport(Route{});
    const Request request{.method = "POST", .body = body, .json = true, .isForeign = true, .isWrite = true};
    const std::optional<Error> error =
        runToEnd(
            attempt(transport.send(QUrl(QString("http://127.0.0.1:%1/tabwarden/%2").arg(port).arg(secret)), request)))
            .error;
    return error ? error->status() : 200;
}

QByteArray everythingStored(const Rig& rig) {
    QByteArray bytes;
    for (const QFileInfo& file : QDir(rig.folder.path()).entryInfoList({"site.db*"}, QDir::Files)) {
        // Closing any handle on a file drops the process's locks on it, so another process reads it.
        QProcess cat;
        cat.start("cat", {file.filePath()});
        cat.waitForFinished();
        bytes += cat.readAll();
    }
    return bytes;
}

} // namespace

class WatchTest : public QObject {
    Q_OBJECT

private slots:
    void aReceiverThatAsksForQuietGetsIt() {
        Scene s;
        Receiver receiver;
        const Channels channels{{"json", receiver.address("/hook")}};
        const auto deliver = [&] {
            runToEnd(awaited(s.site->cache().write([](Store& store) {
                collectEvents(store);
                fillOutbox(store, {"json"});
            })));
            runToEnd(deliverOutbox(s.site.get(), channels, {}));
            return receiver.take().size();
        };
        QCOMPARE(deliver(), 0);
        s.server.edit([&](Content& content) { content.remove("workbooks", {s.budget, s.forecast}); });
        s.sync({"workbooks"});
        receiver.status = 429;
        receiver.retryAfter = 600;
        QCOMPARE(deliver(), 1);
        receiver.status = 200;
        QCOMPARE(deliver(), 0);
        s.database().run("DELETE FROM marks WHERE name LIKE 'quiet%'");
        QCOMPARE(deliver(), 1);
    }

    void aLongEventFitsTeams() {
        const Event event{.id = "1", .title = QString(9000, QChar(1)), .detail = QString(90'000, QChar(1))};
        QVERIFY(messageFor("teams", event, "site").size() < 28'000);
    }

    void callbacksAreGuardedStoredAndCountedOnce() {
        Rig rig;
        rig.sync({"workbooks"});
        const QString siteId = runToEnd(rig.site->open({})).siteId;
        const CallbackListener listener(rig.site->cache(), siteId, pathSecret, {});
        const Record book = rig.all("workbooks").first();
        const QByteArray call = deletionOf(book.id(), siteId);
        const auto stored = [&] { return rig.database().value("SELECT count(*) FROM callbacks").toInt(); };
        QCOMPARE(postTo(listener.port(), pathSecret + 'x', call), 404);
        QCOMPARE(postTo(listener.port(), pathSecret, "{\"event_type\": "), 400);
        QCOMPARE(postTo(listener.port(), pathSecret, deletionOf("../users", siteId)), 400);
        QCOMPARE(postTo(listener.port(), pathSecret, deletionOf(book.id(), "another site")), 400);
        QCOMPARE(postTo(listener.port(), pathSecret, call + QByteArray(66'000, ' ')), 413);
        QCOMPARE(postTo(listener.port(), pathSecret, "{}"), 200);
        QCOMPARE(stored(), 0);
        QCOMPARE(postTo(listener.port(), pathSecret, call), 200);
        QCOMPARE(postTo(listener.port(), pathSecret, call + '\n'), 200);
        QCOMPARE(stored(), 1);

        // It is only a hint: the workbook is still there.
        rig.change("workbooks", book.id(), {{"name", "Renamed"}});
        runToEnd(followUpCallbacks(rig.site.get(), {}));
        QCOMPARE(findRecord(rig.database(), book.ref()).name(), "Renamed");
        QCOMPARE(postTo(listener.port(), pathSecret, call), 200);
        QVERIFY(!hasOpenCallbacks(rig.database()));

        int strangers = 0;
        while (postTo(listener.port(), "guess", "{}") == 404 && ++strangers < 3 * CallbackListener::callsPerMinute) {
        }
        QVERIFY(strangers < 3 * CallbackListener::callsPerMinute);
        QCOMPARE(postTo(listener.port(), pathSecret, call), 200);
        COMPARE_ENUM(errorOf([&] { const CallbackListener weak(rig.site->cache(), siteId, "short", {}); }).fault(),
                     Fault::BadInput);
    }

    void anyMangledCallbackIsRefusedOrHarmless() {
        QVERIFY(holds(300, [] {
            QByteArray body = deletionOf("0b8e2f0c-1111-4222-8333-444455556666", "site");
            const int at = below(body.size());
            body = body.left(at) + awkwardText().toUtf8() + body.mid(at + below(4));
            const std::optional<Callback> callback = callbackFrom(body);
            if (callback) {
                RC_ASSERT(pathSegment(callback->resourceId + callback->eventType).indexOf('%') < 0);
                RC_ASSERT(callback->resourceId.size() == 36);
            }
        }));
    }

    void newsIsRetriedUntilItArrivesAndThenNeverAgain() {
        Rig rig;
        Receiver receiver;
        Cli cli(rig);
        cli.environment.insert("TABWARDEN_NOTIFY_SLACK", receiver.address("/slack/hush-hush").toString());
        cli.environment.insert("TABWARDEN_NOTIFY_JSON", receiver.address("/json/hush-hush").toString());
        cli.environment.insert("QT_LOGGING_RULES", "tabwarden.http.debug=true");
        QCOMPARE(cli.run({"watch", "--once"}).exit, 0);
        QCOMPARE(receiver.take().size(), 0);

        rig.server.edit([](Content& content) {
            content.remove("workbooks", {content["workbooks"].items().first().id()});
            content["jobs"].add({.fields = {{"id", demo::newLuid()},
                                            {"title", "<!channel>"},
                                            {"jobType", "refresh_extracts"},
                                            {"status", "Failed"},
                                            {"createdAt", isoNow()},
                                            {"endedAt", isoNow()}},
                                 .notes = "No route"});
        });
        receiver.status = 503;
        const Ran refused = cli.run({"watch", "--once"});
        QCOMPARE(refused.exit, 3);
        QCOMPARE(refused.column(field::type), QStringList({"deleted", "refresh_failed"}));
        const QString firstId = receiver.take().first().headers["idempotency-key"];

        receiver.status = 200;
        rig.database().run("UPDATE outbox_rows SET next_try_at = ''");
        QCOMPARE(cli.run({"watch", "--once"}).exit, 0);
        const QList<Call> calls = receiver.take();
        QCOMPARE(calls.size(), 4);
        QCOMPARE(QJsonDocument::fromJson(calls[0].body)["id"], firstId);
        VERIFY_HOLDS(calls[3].body, "Refresh failed: &lt;!channel&gt;\\nNo route");
        cli.run({"watch", "--once"});
        QCOMPARE(receiver.take().size(), 0);
        QVERIFY(!refused.err.contains("hush") && !everythingStored(rig).contains("hush"));
    }

    void onlyANewFindingIsTold() {
        Rig rig;
        const Cli cli(rig);
        QCOMPARE(cli.run({"watch", "--once"}).column(field::type), QStringList());
        const Record book = rig.all("workbooks").first();
        rig.change("users", book[field::ownerId], {{"siteRole", "Unlicensed"}});
        const Ran told = cli.run({"watch", "--once"});
        VERIFY_HOLDS(told.column(field::title).join(' '), "Unlicensed owners: ");
        VERIFY_HOLDS(told.column(field::detail).join(' '), book.name());
        QCOMPARE(cli.run({"watch", "--once"}).column(field::type), QStringList());
    }

    void watchFollowsUpACallbackAtOnce() {
        Rig rig;
        rig.sync();
        Cli cli(rig);
        cli.environment.insert("TABWARDEN_WEBHOOK_SECRET", pathSecret);
        const QString siteId = runToEnd(rig.site->open({})).siteId;
        rig.requests();
        const auto process = cli.start({"watch", "--listen", "0", "--interval", "3600"});
        const auto end = qScopeGuard([&] {
            process->kill();
            process->waitForFinished();
        });
        process->setReadChannel(QProcess::StandardError);
        QVERIFY(process->waitForReadyRead());
        const int port = QRegularExpression(R"(port (\d+))").match(QString(process->readAll())).captured(1).toInt();
        rig.waitForRequest("/workbooks\\?");
        const QString id = rig.all("workbooks").first().id();
        rig.server.edit([&](Content& content) { content.remove("workbooks", {id}); });
        QCOMPARE(postTo(port, pathSecret, deletionOf(id, siteId)), 200);
        process->setReadChannel(QProcess::StandardOutput);
        QVERIFY2(process->canReadLine() || process->waitForReadyRead(60'000), process->readAllStandardError());
        QCOMPARE(QJsonDocument::fromJson(process->readLine())["item_id"], id);
    }

    void aWebhooksAddressIsNeverStored() {
        const Rig rig;
        const Cli cli(rig);
        QCOMPARE(cli.run({"webhook", "create", "Alerts", "--event", "workbookdeleted", "--yes"},
                         "https://hooks.example/hush-hush")
                     .exit,
                 0);
        QCOMPARE(cli.run({"webhook", "list"}).column(field::destination), QStringList{"https://hooks.example"});
        QCOMPARE(cli.run({"webhook", "test", "Alerts"}).column("http_status"), QStringList{"200"});
        QVERIFY(!everythingStored(rig).contains("hush"));
        QCOMPARE(cli.run({"webhook", "delete", "Alerts", "--yes"}).exit, 0);
        QCOMPARE(cli.run({"webhook", "list"}).rows().size(), 0);
    }
};

TABWARDEN_SUITE(WatchTest)

} // namespace tw::test

#include "watchtest.moc"
