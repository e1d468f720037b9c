#include "services/core/text.h"
#include "services/engine/executor.h"
#include "services/operations/permissions/permissions.h"
#include "services/operations/tags/tags.h"
#include "services/today/agendamail.h"
#include "services/watch/watch.h"
#include "tests/support/errands.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

QStringList typesOf(const QList<AgendaRow>& rows) {
    QStringList types;
    std::ranges::transform(rows, std::back_inserter(types),
                           [](const AgendaRow& row) { return typeName(row.concern.type); });
    return types;
}

QString titlesOf(const QList<AgendaRow>& rows) {
    QStringList titles;
    std::ranges::transform(rows, std::back_inserter(titles), &AgendaRow::title);
    return titles.join('\n');
}

void hide(const Rig& rig, const Dismissal& dismissal) {
    runToEnd(awaited(rig.site->cache().write([dismissal](Store& store) { return dismiss(store, {}, dismissal); })));
}

/// Like any change of permissions, it leaves the project's time of modification as it was.
void openToAll(Scene& s, const QString& projectId) {
    s.server.edit([&projectId](Content& content) {
        for (const QString scope : {"own", "workbooks"}) {
            content["projects"]
                .find(projectId)
                ->rules[scope + "/groups/" + content["groups"].items().first().id() + "/Read"] = "Allow";
        }
    });
}

} // namespace

class TodayTest : public QObject {
    Q_OBJECT

private slots:
    void theDemosWeekendIsSixIncidentsAndOneRowForTheRest() {
        Rig rig({.workbooks = 60, .listLag = {}});
        QCOMPARE(rig.today().size(), 0);
        rig.server.edit(demo::letAWeekendPass);
        const QList<AgendaRow> rows = rig.today(Depth::Normal);
        QStringList types = typesOf(rows);
        QCOMPARE(types.takeLast(), "changes");
        types.removeAll("finding");
        types.sort();
        QCOMPARE(
            types.join(' '),
            "administrator_added certification_removed content_deleted opened_widely owner_unlicensed refresh_failing");
        QVERIFY(std::ranges::is_sorted(rows, isMorePressing));
        QVERIFY2(rows.size() <= 9, qPrintable(titlesOf(rows)));
    }

    void aPlanOfOursIsNoNews_data() {
        QTest::addColumn<qsizetype>("index");
        for (qsizetype index = 0; index < allErrands().size(); ++index) {
            QTest::newRow(qPrintable(allErrands()[index].title())) << index;
        }
    }

    void aPlanOfOursIsNoNews() {
        QFETCH(const qsizetype, index);
        FurnishedScene s;
        const Inputs inputs = allErrands()[index].prepare(s);
        s.today(Depth::Normal);
        hide(s, {});
        s.previewAndApply(runToEnd(planOperation(s.site.get(), allErrands()[index].operation(), inputs, {})));
        QList<AgendaRow> rows = s.today();
        rows.removeIf([](const AgendaRow& row) { return row.concern.type == ConcernType::FollowUp; });
        QVERIFY2(rows.isEmpty(), qPrintable(titlesOf(rows) + '\n' +
                                            s.sql("SELECT summary || ' ' || kind FROM changes WHERE plan_id IS NULL "
                                                  "AND part_of IS NULL ORDER BY seen_at DESC LIMIT 8")
                                                .join('\n')));
    }

    void anOldOrPartialSyncIsNeverAllClear() {
        Scene s(Scene::Syncs::Nothing);
        QVERIFY(!agendaOf(s.database(), {}).caveat.isEmpty());
        s.today();
        QCOMPARE(agendaOf(s.database(), {}).headline(), "Nothing needs your attention.");
        s.server.setMishaps({refusing("^GET .*/users\\?", 403004)});
        s.today();
        VERIFY_HOLDS(agendaOf(s.database(), {}).headline(), "not everything is known");
        s.server.setMishaps({});
        s.today();
        s.database().run("UPDATE stream_states SET synced_at = '2020-01-01T00:00:00Z'");
        VERIFY_HOLDS(agendaOf(s.database(), {}).caveat, "more than a day old");
    }

    void aDismissedRowComesBackOnlyInTimeOrAsNewNews() {
        Scene s(Scene::Syncs::Nothing);
        s.today();
        s.change("users", s.outsider, {{"siteRole", "SiteAdministratorCreator"}});
        const QString key = s.today().first().concern.key;
        hide(s, {{key}, 7});
        QCOMPARE(s.today().size(), 0);
        s.database().run("UPDATE concerns SET hidden_until = '2020-01-01T00:00:00Z'");
        QCOMPARE(s.today().value(0).concern.key, key);
        COMPARE_ENUM(errorOf([&] { hide(s, {{key, "mistyped"}}); }).fault(), Fault::BadInput);
        QCOMPARE(s.today().size(), 1);
        hide(s, {{key}});
        QCOMPARE(s.today().size(), 0);
        s.change("users", s.outsider, {{"siteRole", "Viewer"}});
        s.today();
        s.change("users", s.outsider, {{"siteRole", "SiteAdministratorCreator"}});
        const AgendaRow again = s.today().value(0);
        QCOMPARE(typeName(again.concern.type), "administrator_added");
        QVERIFY(again.concern.key != key);
    }

    void puttingBackAMoveIntoALockedProjectRestoresTheOverwrittenRules() {
        Scene s(Scene::Syncs::Nothing);
        openToAll(s, s.live);
        s.change("projects", s.live, {{"contentPermissions", "LockedToProject"}});
        s.today();
        const Item before = s.truth("workbooks", s.budget);
        s.server.edit([&](Content& content) {
            setFields(content, "workbooks", s.budget, {{"project/id", s.live}, {"updatedAt", isoNow()}});
        });
        const AgendaRow row = s.today().value(0);
        VERIFY_HOLDS(row.title, "All Users can now view the workbook “Budget”");
        QCOMPARE(outcome(s.apply(s.preview("put-back", Inputs().setTexts("CHANGE", {row.concern.key})))), "done done");
        QCOMPARE(s.truth("workbooks", s.budget)["project/id"], s.q4);
        QCOMPARE(s.truth("workbooks", s.budget).rules, before.rules);
        QVERIFY(!typesOf(s.today()).contains("opened_widely"));
    }

    void aValueThatChangedAgainIsAConflictInThePreview() {
        Scene s(Scene::Syncs::Nothing);
        s.today();
        s.change("users", s.outsider, {{"siteRole", "SiteAdministratorCreator"}});
        const QString key = s.today().first().concern.key;
        s.change("users", s.outsider, {{"siteRole", "Creator"}});
        const Plan plan = s.preview("put-back", Inputs().setTexts("CHANGE", {key}));
        QCOMPARE(outcome(plan), "conflict");
        s.apply(plan);
        QCOMPARE(s.truth("users", s.outsider)["siteRole"], "Creator");
    }

    void aQuickSyncReadsAgainTheProjectsWhoseRulesAreAnHourOld() {
        Scene s(Scene::Syncs::Nothing);
        s.today();
        openToAll(s, s.q4);
        QCOMPARE(s.today(Depth::Quick).size(), 0);
        s.database().run("UPDATE fetched SET fetched_at = ? WHERE stream = 'permissions'",
                         {isoTime(QDateTime::currentDateTimeUtc().addSecs(-7200))});
        const AgendaRow row = s.today(Depth::Quick).value(0);
        QCOMPARE(row.concern.id, s.q4);
        QCOMPARE(typeName(row.concern.type), "opened_widely");
    }

    void watchingTellsOfAHighRowOnce() {
        Scene s(Scene::Syncs::Nothing);
        const auto news = [&s] {
            s.today();
            return runToEnd(deliverEvents(s.site.get(), {}, "test", {}, {})).events;
        };
        news();
        s.change("users", s.outsider, {{"siteRole", "SiteAdministratorCreator"}});
        const QList<Event> events = news();
        QCOMPARE(events.size(), 1);
        QCOMPARE(events.first().type, "administrator_added");
        QCOMPARE(news().size(), 0);
    }

    void aNameStaysTextInTheMail() {
        Scene s(Scene::Syncs::Nothing);
        s.change("projects", s.q4, {{"name", "<img src=x>"}});
        s.today();
        openToAll(s, s.q4);
        s.today();
        const Mail mail = mailOfAgenda(s.database(), s.connection, agendaOf(s.database(), {}));
        VERIFY_HOLDS(mail.plain, "<img src=x>");
        VERIFY_HOLDS(mail.html, "&lt;img src=x&gt;");
        QVERIFY(!mail.html.contains("<img"));
    }

    void aWrongPasswordIsAFollowUpAtOnceAndUntilARefreshSucceeds() {
        UpkeepScene s(Scene::Syncs::Nothing);
        s.today();
        const Inputs wrong = UpkeepScene::rotation("wrong").setTexts("--trial", {"Ledger"});
        s.previewAndApply(s.plan("connection update", wrong));
        const QList<AgendaRow> rows = agendaOf(s.database(), {}).rows;
        QCOMPARE(titlesOf(rows), "“Ledger” has not refreshed successfully since a plan changed its credentials");
        VERIFY_HOLDS(rows.first().detail, "left 1 other connection unchanged");
        QCOMPARE(s.today().value(0).concern.key, rows.first().concern.key);
        s.previewAndApply(
            s.plan("connection update", UpkeepScene::rotation("long enough").setTexts("--trial", {"Ledger"})));
        QCOMPARE(titlesOf(agendaOf(s.database(), {}).rows).count("“Ledger”"), 0);
    }

    void aPlanThatIsStillRunningHasNotStopped() {
        Scene s(Scene::Syncs::Nothing);
        s.today();
        s.apply(s.preview("user role", s.with({{"USER", {s.analyst}}}).setTexts("--to", {"Viewer"})));
        s.database().run("UPDATE journal_rows SET status = 'planned'");
        ProcessLock lock = runToEnd(lockPlans(s.site.get(), {}));
        QCOMPARE(s.today().size(), 0);
        lock.reset();
        VERIFY_HOLDS(titlesOf(agendaOf(s.database(), {}).rows), "A plan stopped before its end");
    }

    void whatAStepOfUnknownResultIntendedIsNoIncident() {
        Scene s(Scene::Syncs::Nothing);
        s.today();
        const QString everybody = s.named("groups", "All Users").id();
        const Rules opening{{{ownScope, "group", everybody, "Read"}, "Allow"}};
        s.server.setMishaps({{.match = "^(PUT|DELETE)", .kind = Mishap::Kind::Drop, .times = 100}});
        for (const QString& user : {s.outsider, s.analyst}) {
            s.apply(s.preview("user role", s.with({{"USER", {user}}}).setTexts("--to", {"SiteAdministratorCreator"})));
        }
        s.apply(s.preview("delete", s.with({{"ID", {s.budget}}})));
        s.apply(runToEnd(planSetRules(s.site.get(), s.cached(s.forecast), opening, {})));
        QCOMPARE(s.sql("SELECT status FROM journal").join(' '), "unknown unknown unknown unknown");

        s.change("users", s.outsider, {{"siteRole", "SiteAdministratorCreator"}});
        s.change("users", s.analyst, {{"siteRole", "SiteAdministratorExplorer"}});
        s.server.edit([&](Content& content) {
            content.remove("workbooks", {s.budget});
            content["workbooks"].find(s.forecast)->rules["own/groups/" + everybody + "/Read"] = "Allow";
        });
        QList<AgendaRow> rows = s.today();
        rows.removeIf([](const AgendaRow& row) {
            return QStringList{"follow_up", "finding", "changes"}.contains(typeName(row.concern.type));
        });
        QCOMPARE(typesOf(rows), QStringList{"administrator_added"});
        QCOMPARE(rows.first().concern.id, s.analyst);
    }

    void aUserWhomAColleagueRemovesLeavesTheirGroupsThroughNoPlanOfOurs() {
        Scene s(Scene::Syncs::Nothing);
        s.today();
        s.apply(s.preview("user role", s.with({{"USER", {s.analyst}}}).setTexts("--to", {"Viewer"})));
        s.server.edit([&s](Content& content) {
            content.remove("users", {s.analyst});
            content["groups"].find(s.analysts)->members.clear();
        });
        s.today();
        QCOMPARE(s.sql("SELECT DISTINCT plan_id IS NULL FROM changes WHERE change = 'removed' AND kind = 'group_user'"),
                 QStringList{"1"});
    }

    void whatAColleagueDidToTheSameRuleOrTagsIsNotOurPlans_data() {
        QTest::addColumn<bool>("isAfterThePreview");
        QTest::newRow("before the preview") << false;
        QTest::newRow("after the preview") << true;
    }

    void whatAColleagueDidToTheSameRuleOrTagsIsNotOurPlans() {
        QFETCH(const bool, isAfterThePreview);
        Scene s(Scene::Syncs::Nothing);
        s.today();
        const QString everybody = s.named("groups", "All Users").id();
        const auto colleagueActs = [&](bool isNow) {
            if (isNow) {
                s.server.edit([&](Content& content) {
                    content["workbooks"].find(s.forecast)->rules["own/groups/" + everybody + "/Read"] = "Allow";
                    content["workbooks"].find(s.forecast)->tags << "theirs";
                });
            }
        };
        colleagueActs(!isAfterThePreview);
        const Rules denial{{{ownScope, "group", everybody, "ExportData"}, "Deny"}};
        const Plan denying = runToEnd(planSetRules(s.site.get(), s.cached(s.forecast), denial, {}));
        const Plan tagging = planRetag({s.cached(s.forecast)}, {"mine"}, {});
        colleagueActs(isAfterThePreview);
        QCOMPARE(outcome(s.apply(denying)), "done");
        QCOMPARE(outcome(s.apply(tagging)), "done");

        QCOMPARE(typesOf(s.today()).count("opened_widely"), 1);
        QCOMPARE(
            s.sql(
                R"(SELECT "after", plan_id NOT NULL FROM changes WHERE kind = 'permission' OR field = 'tags' ORDER BY 1)"),
            (QStringList{"Allow Read.|0", "ExportData|1", "theirs|0", "theirs|mine|1"}));
    }

    void aRefreshIsNoAnswerToAMessageButAPublishIs() {
        UpkeepScene s(Scene::Syncs::Nothing);
        for (const QString& id : {s.budget, newId()}) {
            s.database().run(R"(INSERT INTO notices_rows (notice, user_id, id, kind, subject, deadline, status, seen_at)
                VALUES ('n', ?, ?, 'workbook', 'Mend it', date('now', '-2 days'), 'sent', '2021-01-01T00:00:00Z'))",
                             {s.leaver, id});
        }
        s.change("workbooks", s.budget, {{"lastPublishedAt", "2020-01-01T00:00:00Z"}});
        QCOMPARE(s.today().value(0).detail, "No change has been seen from: Leaver.");
        s.change("workbooks", s.budget, {{"lastPublishedAt", isoNow()}});
        QCOMPARE(typesOf(s.today()).count("follow_up"), 0);
    }

    void aSecondOpeningJoinsTheFirstAndOnlyTheOpeningsArePutBack() {
        Scene s(Scene::Syncs::Nothing);
        const auto rule = [&s](const QString& key, const QString& mode) {
            s.server.edit([&](Content& content) { content["workbooks"].find(s.budget)->rules["own/" + key] = mode; });
        };
        s.today();
        const QString everybody = "groups/" + s.named("groups", "All Users").id();
        QMap<QString, QString> wanted = s.truth("workbooks", s.budget).rules;
        rule(everybody + "/Read", "Allow");
        s.today();
        rule(everybody + "/ExportXml", "Allow");
        rule("users/" + s.outsider + "/Write", wanted["own/users/" + s.outsider + "/Write"] = "Deny");
        const AgendaRow row = s.today().value(0);
        VERIFY_HOLDS(row.title, "can now view and download");
        s.apply(s.preview("put-back", Inputs().setTexts("CHANGE", {row.concern.key})));
        QCOMPARE(s.truth("workbooks", s.budget).rules, wanted);
    }

    void changesThatNoReviewHasJudgedAreNoAllClear() {
        Scene s(Scene::Syncs::Nothing);
        s.today();
        s.change("users", s.outsider, {{"siteRole", "SiteAdministratorExplorer"}});
        s.sync({"users"});
        VERIFY_HOLDS(agendaOf(s.database(), {}).caveat, "not checked yet");
        s.today();
        s.change("users", s.outsider, {{"siteRole", "SiteAdministratorCreator"}});
        s.apply(s.preview("put-back", Inputs().setTexts("CHANGE", {s.today().first().concern.key})));
        QCOMPARE(s.truth("users", s.outsider)["siteRole"], "Explorer");
    }

    void aQuickSyncReadsTheSiteRolesOnceAnHour() {
        for (const Depth first : {Depth::Full, Depth::Quick}) {
            Scene s(Scene::Syncs::Nothing);
            s.today(first);
            s.change("users", s.outsider, {{"siteRole", "SiteAdministratorExplorer"}});
            s.database().run("UPDATE marks SET value = '2020-01-01T00:00:00Z' WHERE name = ?", {rolesMark});
            VERIFY_HOLDS(agendaOf(s.database(), {}).freshness, "Site roles were last read at 2020");
            QVERIFY(typesOf(s.today(Depth::Quick)).contains("administrator_added"));
        }
    }

    void ourLabelDoesNotHideALostCertificationNorOurDismissalANewRunOfFailures() {
        UpkeepScene s(Scene::Syncs::Nothing);
        s.change("datasources", s.ledger, {{"isCertified", "true"}});
        s.today();
        s.change("tasks/extractRefreshes", s.task, {{"consecutiveFailedCount", "4"}});
        s.today();
        hide(s, {});
        s.apply(s.preview("label set", s.with({{"ID", {s.ledger}}}).setTexts("VALUE", {"warning"})));
        s.change("datasources", s.ledger, {{"isCertified", "false"}});
        s.change("tasks/extractRefreshes", s.task, {{"consecutiveFailedCount", "1"}});
        const QStringList types = typesOf(s.today());
        QVERIFY2(types.contains("certification_removed") && types.contains("refresh_failing"),
                 qPrintable(types.join(' ')));
    }

    void aWorkbookThatWentWithItsProjectKeepsItsPathAndANamesakeDoesNotMendIt() {
        Scene s(Scene::Syncs::Nothing);
        s.today();
        s.server.edit([&s](Content& content) { content.remove("workbooks", {s.budget}); });
        s.change("workbooks", s.forecast, {{"name", "Budget"}});
        QCOMPARE(typesOf(s.today()).count("content_deleted"), 1);
        hide(s, {});
        s.server.edit([&s](Content& content) { content.remove("projects", {s.team}); });
        VERIFY_HOLDS(s.today().value(0).detail, "“Team/Q4/Budget”");
    }
};

TABWARDEN_SUITE(TodayTest)

} // namespace tw::test

#include "todaytest.moc"
