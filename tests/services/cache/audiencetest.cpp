
#include "services/questions/audience.h"

#include "services/notices/letters.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

namespace tw::test {

class AudienceTest : public QObject {
    Q_OBJECT

private slots:
    void viewersComeFromAdminInsightsAndCountOnce() {
        Rig rig;
        QString book;
        rig.server.edit([&](Content& content) {
            content["workbooks"].edit().first().idleDays = 3;
            book = content["workbooks"].items().first().id();
            content["views"].find((*content["workbooks"].find(book))["defaultViewId"])->fields["usage/totalViewCount"] =
                "50";
        });
        rig.sync();
        // It was opened 3 days ago and every week before that.
        const QString days =
            "SELECT sum(views) FROM visits e JOIN views v ON v.id = e.id WHERE v.workbook_id = '" + book + "'";
        QCOMPARE(rig.sql(days), QStringList{"13"});
        const Report report = audienceReport(rig.database(), book);
        QVERIFY(!report.incomplete);
        rig.requests();
        rig.sync({"visits"});
        QCOMPARE(rig.requests("query-datasource").size(), 1);
        QCOMPARE(audienceReport(rig.database(), book).table.rows, report.table.rows);
        const auto viewers = [&](int since) {
            const QStringList counts = columnOf(audienceReport(rig.database(), book, since), "views");
            return counts.size() - counts.count("0");
        };
        QCOMPARE(viewers(2), 0);
        QCOMPARE(viewers(5), 1);

        const Mailing mailing = addressLetters(rig.database(), {{Kind::Workbook, book}}, Recipients::OwnersAndAudience);
        QVERIFY(std::ranges::any_of(mailing.letters,
                                    [](const Letter& letter) { return letter.items[0].why == Letter::Why::Uses; }));
    }

    void theActivityLogStandsInAndWithoutEitherViewersAreUnknown() {
        Rig rig;
        rig.server.setMishaps({refusing("query-datasource", 403004)});
        QCOMPARE(rig.sync({"users", "workbooks", "views", "subscriptions", "alert_recipients", "visits"}),
                 QStringList());
        const Report books{.table = {{"kind", "id", "location"}, {{"workbook", rig.all("workbooks").first().id(), ""}}},
                           .brief = {"location"}};
        const Report unknown = withAudience(rig.database(), books);
        QVERIFY(unknown.table.rows[0][3].isNull() && !unknown.table.rows[0][4].isNull());
        VERIFY_HOLDS(unknown.summary, "not known");

        rig.sync({"activity_events"});
        const QStringList busiest =
            rig.sql("SELECT json_extract(payload, '$.viewLuid') AS view, count(DISTINCT actor_id) FROM "
                    "activity_events WHERE view > '' GROUP BY 1 ORDER BY 2 DESC")
                .first()
                .split('|');
        const Report report = audienceReport(rig.database(), busiest[0]);
        const QStringList views = columnOf(report, "views");
        QCOMPARE(views.size() - views.count("0"), busiest[1].toInt());
        VERIFY_HOLDS(report.caveat, "events begin on");
    }

    void recipientsOfAnAlertAreUnknownUntilTheyAreRead() {
        Rig rig;
        rig.sync({"users", "views", "subscriptions", "data_alerts"});
        const Record alert = rig.all("data_alerts").first();
        const QString view = alert.text(QString("view_id"));
        QVERIFY(audienceReport(rig.database(), view).incomplete);
        rig.sync({"alert_recipients"});
        QCOMPARE(columnOf(audienceReport(rig.database(), view), "user_id", {{"alerted", "true"}}),
                 QStringList{alert[field::ownerId]});
    }
};

TABWARDEN_SUITE(AudienceTest)

} // namespace tw::test

#include "audiencetest.moc"
