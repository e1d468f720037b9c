#include "services/retiring/retirement.h"
#include "services/watch/events.h"
#include "tests/support/cli.h"
#include "tests/support/suite.h"
#include "tests/support/teamscene.h"

namespace tw::test {

class ReclaimTest : public QObject {
    Q_OBJECT

private slots:
    void aSignInAfterThePreviewKeepsTheLicence() {
        TeamScene s;
        QCOMPARE(outcome(s.apply(s.preview("reclaim start", s.warning(s.outsider)))), "done");
        QCOMPARE(s.stateOf(s.outsider), "due");
        const QList<AgendaRow> rows = s.today();
        QCOMPARE(std::ranges::count_if(
                     rows, [](const AgendaRow& row) { return row.title.contains("1 licence can be reclaimed"); }),
                 1);
        const Plan finishing = s.preview("reclaim finish", {});
        s.change("users", s.outsider, {{"lastLogin", isoNow()}});
        QCOMPARE(outcome(s.apply(finishing)), "conflict");
        s.sync();
        QCOMPARE(s.stateOf(s.outsider), "returned");
    }

    void aLicenceThatIsGivenBackOrWhoseWarningIsUndoneIsNotTaken() {
        TeamScene s;
        const Plan first = s.apply(s.preview("reclaim start", s.warning(s.outsider)));
        const Plan stale = s.preview("reclaim finish", {});
        s.undo(first.id);
        QCOMPARE(outcome(s.apply(stale)), "conflict");

        s.apply(s.preview("reclaim start", s.warning(s.outsider)));
        const Plan finished = s.apply(s.preview("reclaim finish", {}));
        QCOMPARE(s.stateOf(s.outsider), "reclaimed");
        s.undo(finished.id);
        QCOMPARE(s.truth("users", s.outsider)["siteRole"], "Explorer");
        QCOMPARE(s.stateOf(s.outsider), "returned");
        QVERIFY(s.plan("reclaim finish", {}).steps.isEmpty());
        VERIFY_HOLDS(Cli(s).run({"licences"}).err, "Not counted: 1 user who was added or given a licence");
    }

    void resumingAFailedFinishSparesALicenceGivenBackOrExemptedSince() {
        for (const bool isGivenBack : {true, false}) {
            TeamScene s;
            s.apply(s.preview("reclaim start", s.warning(s.outsider)));
            const QString policy = s.file("policy.json", "{}");
            s.server.setMishaps({refusing("^PUT .*/users/", 403004)});
            const Plan failed = s.apply(s.preview("reclaim finish", Inputs().setTexts("--policy", {policy})));
            s.server.setMishaps({});
            if (isGivenBack) {
                s.undo(s.apply(s.preview("reclaim finish", {})).id);
            } else {
                addExceptions(policy,
                              {{"inactive-users", s.outsider, "A service account", QDate::currentDate().addDays(9)}});
            }
            QCOMPARE(outcome(s.resume(failed.id)), "conflict");
        }
    }

    void someoneWhoBecomesAnOwnerWhileTheyWaitIsSpared() {
        TeamScene s;
        s.apply(s.preview("reclaim start",
                          Inputs().setTexts("--wait", {"0"}).setTexts("--drafts", {s.folder.filePath("drafts")})));
        QCOMPARE(s.stateOf(s.outsider), "due");
        s.change("workbooks", s.budget, {{"owner/id", s.outsider}});
        s.apply(s.preview("reclaim finish", {}));
        QCOMPARE(s.stateOf(s.outsider), "returned");
        QCOMPARE(s.truth("users", s.outsider)["siteRole"], "Explorer");
    }

    void aSubscriptionOrAlertSinceThePreviewKeepsTheLicence() {
        for (const bool isAlert : {true, false}) {
            TeamScene s;
            s.apply(s.preview("reclaim start",
                              Inputs().setTexts("--wait", {"0"}).setTexts("--drafts", {s.folder.filePath("drafts")})));
            const Plan finishing = s.preview("reclaim finish", {});
            s.server.edit([&](Content& content) {
                if (isAlert) {
                    addItem(content, "dataAlerts",
                            {.fields = {{"subject", "Low"}, {"owner/id", s.leaver}}, .members = {s.outsider}});
                } else {
                    addItem(content, "subscriptions",
                            {.fields = {{"subject", "Daily"}, {"content/id", s.budget}, {"user/id", s.outsider}}});
                }
            });
            s.apply(finishing);
            QCOMPARE(s.truth("users", s.outsider)["siteRole"], "Explorer");
        }
    }

    void aLicenceIsNotTakenAgainAfterAFinishWithAnUnknownResult() {
        for (const bool wasSeen : {true, false}) {
            TeamScene s;
            s.apply(s.preview("reclaim start", s.warning(s.outsider)));
            s.apply(s.preview("reclaim finish", {}));
            s.database().run("UPDATE journal_rows SET status = 'unknown' WHERE action = ?", {reclaimAction});
            if (!wasSeen) {
                s.database().run("DELETE FROM changes_rows");
            }
            s.change("users", s.outsider, {{"siteRole", "Explorer"}});
            const Plan again = s.plan("reclaim finish", {});
            QVERIFY(again.steps.isEmpty());
            QCOMPARE(again.fallsShort, !wasSeen);
            QCOMPARE(s.stateOf(s.outsider), wasSeen ? "returned" : "due");
        }
    }

    void aDueCampaignIsAnEvent() {
        TeamScene s;
        s.apply(s.preview("reclaim start", s.warning(s.outsider)));
        runToEnd(awaited(s.site->cache().write([](Store& store) { collectEvents(store, false); })));
        QCOMPARE(s.sql("SELECT title FROM events WHERE type = 'licences_due'"),
                 QStringList{"A licence campaign is due: 1 licence can be reclaimed"});
    }

    void noLicenceIsReclaimedWhileVirtualConnectionsCannotBeListed() {
        TeamScene s;
        s.apply(s.preview("reclaim start",
                          Inputs().setTexts("--wait", {"0"}).setTexts("--drafts", {s.folder.filePath("drafts")})));
        s.server.setMishaps({refusing("^GET .*/virtual[cC]onnections", 403004)});
        VERIFY_HOLDS(Cli(s).run({"reclaim", "finish", "--yes"}).err, "No licence was reclaimed");
        QCOMPARE(s.truth("users", s.outsider)["siteRole"], "Explorer");
    }

    void aCampaignIsLimitedToAProjectOrGroup() {
        TeamScene s;
        const auto taken = [&s](const QString& option, const QString& id) {
            QStringList ids;
            for (const Step& step : s.plan("retire start", s.with({{"--to", {s.live}}, {option, {id}}})).steps) {
                ids << (step.item.kind() == Kind::Workbook ? QStringList{step.name} : QStringList());
            }
            ids.sort();
            return ids;
        };
        QCOMPARE(taken("--in", s.team), (QStringList{"Budget", "Forecast"}));
        QCOMPARE(taken("--group", s.analysts), QStringList());
        const Plan warnings = s.plan("reclaim start", s.warning(s.outsider).set(input::ofGroup, s.cached(s.analysts)));
        QVERIFY(warnings.steps.isEmpty());
    }
};

TABWARDEN_SUITE(ReclaimTest)

} // namespace tw::test

#include "reclaimtest.moc"
