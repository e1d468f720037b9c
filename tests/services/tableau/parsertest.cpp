#include "services/tableau/cloudmanager.h"
#include "services/tableau/refusal.h"
#include "services/tableau/request.h"
#include "services/tableau/rows.h"
#include "services/tableau/sitecalls.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

namespace tw::test {

class ParserTest : public QObject {
    Q_OBJECT

private slots:
    void readsPublicReplies_data() {
        QTest::addColumn<QString>("streamName");
        QTest::addColumn<int>("rows");
        QTest::addColumn<QString>("expected");
        const auto add = [](const char* file, const char* name, int rows, const char* expected) {
            QTest::newRow(file) << name << rows << expected;
        };
        add("workbook_get_all_fields", "workbooks", 6, "name=Superstore size=2 sheet_count=9 has_extracts=false");
        add("workbook_get_invalid_date", "workbooks", 1, "created_at= updated_at=2016-08-04T17:56:41Z");
        add("workbook_get_empty", "workbooks", 0, "");
        add("view_get_usage", "views", 2, "total_view_count=7 workbook_id=3cc6cd06-89ce-4fdc-b935-5294135d6d42");
        add("user_get_all_fields", "users", 2, "last_login=2025-02-04T06:39:20Z domain=TABID_WITH_MFA");
        add("user_get_empty", "users", 0, "");
        add("group_get_all_fields", "groups", 3, "user_count=2 domain=local");
        add("group_populate_users_empty", "group_users", 0, "");
        add("groupsets_get", "group_sets", 3, "group_names=group-one");
        add("project_get", "projects", 3, "name=default content_permissions=ManagedByOwner parent_project_id=");
        add("datasource_get_all_fields", "datasources", 1,
            "type=excel-direct is_certified=false server_name=localhost");
        add("datasource_populate_connections", "datasource_connections", 2, "user_name=duo embed_password=true");
        add("workbook_populate_connections", "workbook_connections", 1, "type=dataengine");
        add("flow_get", "flows", 5, "tags=i_love_tags file_type=tflx");
        add("flow_runs_get", "flow_runs", 2, "status=Success completed_at=2021-02-11T01:57:38Z");
        add("job_get", "jobs", 1, "job_type=single_subscription_notify ended_at=2018-05-22T13:00:45Z");
        add("custom_view_get", "custom_views", 2, "view_id=5241e88d-d384-4fd7-9c2f-648b5247efc5 shared=");
        add("schedule_get", "schedules", 4, "frequency=Weekly priority=50");
        add("subscription_get", "subscriptions", 2, "content_type=View attach_image=true suspended=false");
        add("tasks_with_interval", "extract_refresh_tasks", 1, "week_days=Tuesday interval_hours=24 workbook_id=");
        add("tasks_with_dataacceleration_task", "extract_refresh_tasks", 0, "");
    }

    void readsPublicReplies() {
        QFETCH(QString, streamName);
        QFETCH(int, rows);
        QFETCH(QString, expected);
        const auto reply = recorded(QString("rest/%1.xml").arg(QTest::currentDataTag()));
        if (!reply) {
            QSKIP("The public fixtures are not here.");
        }
        const Page page = pageFrom(*findStream(streamName), *reply);
        QCOMPARE(page.records.size(), rows);
        for (const QString& pair : expected.split(' ', Qt::SkipEmptyParts)) {
            const QString key = pair.section('=', 0, 0);
            QVERIFY(findStream(streamName)->column(key) != nullptr);
            QCOMPARE(key + '=' + plainText(page.records[0].value(key)), pair);
        }
    }

    void readsPublicSingleReplies() {
        if (!recorded("rest/site_get_by_id.xml")) {
            QSKIP("The public fixtures are not here.");
        }
        const Record personal =
            itemFrom(stream(Kind::Workbook), parseXml(*recorded("rest/workbook_get_by_id_personal.xml")));
        QVERIFY(personal.value(field::projectId).isNull());
        QCOMPARE(personal.tags(), QStringList({"Safari", "Sample"}));
        QCOMPARE(siteSettingsFrom(parseXml(*recorded("rest/site_get_by_id.xml")))["revision_limit"], QVariant(25));
        QCOMPARE(refusalOf(401, *recorded("rest/auth_sign_in_error.xml")).code(), 401001);
        COMPARE_ENUM(errorOf([] { parseXml(*recorded("rest/server_info_wrong_site.html")); }).fault(),
                     Fault::Malformed);
    }

    void refusesWhatIsPastItsLimits() {
        const QByteArray deep = "<tsResponse>" + QByteArray("<a>").repeated(100'000);
        const QByteArray entity = "<!DOCTYPE t [<!ENTITY a 'b'>]><tsResponse>&a;</tsResponse>";
        VERIFY_HOLDS(errorOf([&] { parseXml(deep); }).message(), "nested more than 32");
        VERIFY_HOLDS(errorOf([&] { parseXml(entity); }).message(), "DTD");
    }

    void neverTakesAnotherReplyForAnEmptyList() {
        COMPARE_ENUM(errorOf([] { pageFrom(stream(Kind::User), "<tsResponse><groups/></tsResponse>"); }).fault(),
                     Fault::Malformed);
    }

    void takesOnlyTheRowsOnItsPath() {
        const Page page =
            pageFrom(stream(Kind::User), "<tsResponse><user id='a'/><users><user id='b'><user id='c'/></user>"
                                         "<user/><user id='d'/></users><groups><user id='e'/></groups>"
                                         "<pagination totalAvailable='2'/></tsResponse>");
        QCOMPARE(idsOf(page.records), QStringList({"b", "d"}));
        QCOMPARE(page.total, 2);
    }

    void anyTextSurvivesXmlAndEveryCutIsNoticed() {
        QVERIFY(holds(300, [] {
            const QString text = awkwardText();
            const QByteArray bytes = writeXml({{.name = "tag", .attributes = {{"label", text}}}}).trimmed();
            RC_ASSERT(parseXml(bytes).child("tag").attribute("label") == text);
            RC_ASSERT_THROWS_AS(parseXml(bytes.left(below(bytes.size()))), Error);
        }));
        COMPARE_ENUM(errorOf([] { requireXmlText("a\x01", "name"); }).fault(), Fault::BadInput);
    }

    void anyTextStaysOnePartOfAnAddress() {
        QVERIFY(holds(300, [] {
            const QString text = awkwardText();
            const QByteArray sent =
                urlOf(QUrl("https://host.example"), pathSegment('x' + text), {{"k", text}}).toEncoded();
            const QByteArrayList parts = sent.mid(qstrlen("https://host.example/")).split('?');
            RC_ASSERT(parts.size() == 2 && !parts[0].contains('/') && !parts[1].contains('&') &&
                      !parts[1].contains('+'));
            RC_ASSERT(QUrl::fromPercentEncoding(parts[0]) == 'x' + text);
            RC_ASSERT(QUrl::fromPercentEncoding(parts[1]) == "k=" + text);
        }));
    }

    void readsAddressesFromABrowser_data() {
        QTest::addColumn<QString>("expected");
        QTest::newRow(" Tableau.Example.com ") << "https://tableau.example.com ";
        QTest::newRow("https://pod.online.tableau.com/#/site/sales/workbooks/12?:origin=x")
            << "https://pod.online.tableau.com sales";
        QTest::newRow("https://t.example:443/t/hr/views/Book/Sheet") << "https://t.example hr";
        QTest::newRow("http://user:word@t.example:8000/#/signin?redirect=%2Fsite%2Fhr%2Fhome")
            << "http://t.example:8000 hr";
        QTest::newRow("https://t.example/#/site/Default/home") << "https://t.example ";
    }

    void readsAddressesFromABrowser() {
        Connection connection;
        setAddress(connection, QTest::currentDataTag(), {});
        QTEST(connection.server.toString() + ' ' + connection.site, "expected");
    }

    void readsHowLongToWait() {
        using namespace std::chrono_literals;
        QVERIFY(requestedWait("7", {}) == 7s);
        QVERIFY(requestedWait("Wed, 21 Oct 2015 07:28:00 GMT", {}) == 0s);
        QVERIFY(requestedWait({}, "<tsResponse><error><detail>Retry after 2 minutes</detail></error></tsResponse>") ==
                2min);
        QVERIFY(!requestedWait("soon", "<html/>"));
    }

    void countsUnreadableEvents() {
        const auto events =
            eventsFrom("{\"eventType\":\"hist_login\",\"eventTime\":\"2026-01-02T03:04:05.678Z\"}\r\n\n{\"cut");
        QCOMPARE(events.records.size(), 1);
        QCOMPARE(events.records[0][field::eventTime], "2026-01-02T03:04:05Z");
        QCOMPARE(events.unreadableLines, 1);
        QCOMPARE(eventsFrom(R"({"eventTime": "2026-01-02T03:04:05Z"})", "pod/y=2026/eventType=hist_login/1.json")
                     .records[0]
                     .name(),
                 "hist_login");
    }

    void opensItemsOnlyOnTheConnectedServer() {
        Record workbook(stream(Kind::Workbook));
        workbook.set(field::webpageUrl, "http://inner.invalid/#/site/a/workbooks/7");
        QCOMPARE(webAddress({.server = QUrl("https://t.example")}, workbook).toString(),
                 "https://t.example/#/site/a/workbooks/7");
    }
};

TABWARDEN_SUITE(ParserTest)

} // namespace tw::test

#include "parsertest.moc"
