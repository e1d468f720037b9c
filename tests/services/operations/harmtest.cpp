// What an overwrite would cost is found before it is sent, and holds it back until it is allowed.

#include "services/operations/preview/preview.h"
#include "tests/support/furnishedscene.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

const QString ownRowsFilter =
    "<column name='[Own rows]' datatype='boolean'><calculation class='tableau' formula='ISMEMBEROF([Team])'/></column>"
    "<filter class='categorical' column='[Own rows]'/>";

Inputs reportToNextLedger(const FurnishedScene& s) {
    return s.with({{"OLD", {s.ledger}}, {"--to", {s.nextLedger}}, {"--workbook", {s.report}}});
}

Inputs overLedger(const FurnishedScene& s, const QByteArray& file) {
    return s.with({{"--project", {s.q4}}}).setTexts("FILE", {s.file("Ledger.tds", file)}).setFlag("--overwrite", true);
}

void setFile(FurnishedScene& s, const QString& sourceId, const QByteArray& file) {
    s.server.edit([&](Content& content) { content["datasources"].find(sourceId)->revisions << file; });
}

struct HarmfulErrand {
    Harm harm;
    QString command;
    /// What the refusal must name.
    QString named;
    std::function<Inputs(FurnishedScene&)> prepare;
};

QList<HarmfulErrand> harmfulErrands() {
    using S = FurnishedScene;
    const auto keepingThePassword = [](Inputs inputs) {
        return inputs.setTexts("--db-user", {"svc_books"}).setTexts(secretInput, {"long enough"});
    };
    return {{Harm::LostRowSecurity, "repoint", "“Own rows”",
             [](S& s) {
                 setFile(s, s.ledger, S::ledgerFile({"Amount"}, ownRowsFilter));
                 return reportToNextLedger(s);
             }},
            {Harm::LostRowSecurity, "publish", "“Own rows”",
             [=](S& s) {
                 setFile(s, s.ledger, S::ledgerFile({"Amount"}, ownRowsFilter));
                 return keepingThePassword(overLedger(s, S::ledgerFile({"Amount"})));
             }},
            {Harm::LostRowSecurity, "revert", "“Own rows”",
             [=](S& s) {
                 const auto keeping = [](const QString& members) {
                     return S::ledgerFile({"Amount"},
                                          QString(ownRowsFilter)
                                              .replace("column='[Own rows]'/>",
                                                       "column='[Own rows]'><groupfilter " + members + "/></filter>"));
                 };
                 setFile(s, s.ledger, keeping("function='level-members'"));
                 setFile(s, s.ledger, keeping("function='member' member='true'"));
                 return keepingThePassword(s.with({{"ID", {s.ledger}}}).setTexts("--revision", {"3"}));
             }},
            {Harm::MissingFields, "repoint", "Amount",
             [](S& s) {
                 setFile(s, s.nextLedger, S::ledgerFile({"Cost"}));
                 return reportToNextLedger(s);
             }},
            {Harm::MissingFields, "publish", "“Report” (Amount)",
             [=](S& s) { return keepingThePassword(overLedger(s, S::ledgerFile({"Cost"}))); }},
            {Harm::LostConnect, "repoint", "Analyst",
             [](S& s) {
                 s.server.edit([&s](Content& content) { content["datasources"].find(s.nextLedger)->rules.clear(); });
                 return reportToNextLedger(s);
             }},
            {Harm::LostViews, "revert", "“Details”",
             [=](S& s) { return keepingThePassword(s.with({{"ID", {s.budget}}}).setTexts("--revision", {"1"})); }},
            {Harm::LostPassword, "publish", "svc_books",
             [](S& s) { return overLedger(s, S::ledgerFile({"Amount", "Cost"})); }},
            {Harm::OtherDatabase, "promote", "live-db", [](S& s) {
                 s.server.edit([&s](Content& content) {
                     Item& book = *content["workbooks"].find(s.budget);
                     book.revisions.last().replace("DB.example", "live-db");
                     book.connections[0].fields.insert({{"serverAddress", "live-db"}, {"embedPassword", "false"}});
                 });
                 return s.promotionOfBudget().setFlag("--overwrite", true);
             }}};
}

} // namespace

class HarmTest : public QObject {
    Q_OBJECT

private slots:
    void onlyItsOwnNameLetsAHarmThrough_data() {
        QTest::addColumn<qsizetype>("index");
        for (qsizetype index = 0; const HarmfulErrand& each : harmfulErrands()) {
            QTest::newRow(qPrintable(harmName(each.harm) + " by " + each.command)) << index++;
        }
    }

    /// The cache knows nothing of what makes each harmful.
    void onlyItsOwnNameLetsAHarmThrough() {
        QFETCH(const qsizetype, index);
        const HarmfulErrand errand = harmfulErrands().at(index);
        FurnishedScene s;
        Inputs inputs = errand.prepare(s);
        QStringList others;
        std::ranges::transform(allHarms(), std::back_inserter(others), harmName);
        others.removeAll(harmName(errand.harm));
        s.requests();
        const Plan held = s.previewAndApply(s.plan(errand.command, inputs.setTexts("--allow", others)));
        QCOMPARE(outcome(held), "failed");
        VERIFY_HOLDS(held.steps[0].reason, errand.named);
        VERIFY_HOLDS(held.steps[0].reason, "--allow " + harmName(errand.harm));
        QCOMPARE(outcome(s.resume(held.id)), "failed");
        QCOMPARE(s.requests("^POST.*/(workbooks|datasources)"), QStringList());
        QCOMPARE(
            outcome(s.previewAndApply(s.plan(errand.command, inputs.setTexts("--allow", {harmName(errand.harm)})))),
            "done");
    }

    void aHarmThatComesAfterThePreviewWasNotAllowedByForce() {
        FurnishedScene s;
        const Plan plan = s.preview("repoint", reportToNextLedger(s).setFlag("--force", true));
        setFile(s, s.ledger, FurnishedScene::ledgerFile({"Amount"}, ownRowsFilter));
        VERIFY_HOLDS(s.apply(plan).steps[0].reason, "Own rows");
        QCOMPARE(s.truth("workbooks", s.report).reads, s.ledger);
    }

    void aViewerWhoLosesConnectAfterThePreviewStopsTheMove() {
        FurnishedScene s;
        const Plan plan = s.preview("repoint", reportToNextLedger(s));
        s.server.edit([&s](Content& content) { content["datasources"].find(s.nextLedger)->rules.clear(); });
        QCOMPARE(outcome(s.apply(plan)), "conflict");
    }

    void aRevisionWhoseSourceIsGoneIsHeldBack() {
        FurnishedScene s;
        s.server.edit([&s](Content& content) {
            QByteArrayList& files = content["workbooks"].find(s.report)->revisions;
            files.prepend(QByteArray(files.last()).replace("ledger-one", "long-gone"));
        });
        VERIFY_HOLDS(s.plan("revert", s.with({{"ID", {s.report}}}).setTexts("--revision", {"1"})).steps[0].reason,
                     "(long-gone), which this site does not have");
    }

    void anIdenticalSourceFitsAWorkbookThatIsBrokenAlready() {
        FurnishedScene s;
        s.server.edit([&s](Content& content) {
            content["workbooks"].find(s.report)->revisions.last().replace("[Amount]", "[Long gone]");
        });
        QCOMPARE(outcome(s.previewAndApply(s.plan("repoint", reportToNextLedger(s)))), "done");
    }

    void aLostUserFilterComesBeforeAnyOtherDifference() {
        FurnishedScene s;
        setFile(s, s.ledger, FurnishedScene::ledgerFile({"Amount"}, ownRowsFilter));
        const Plan plan = s.plan(
            "publish", overLedger(s, FurnishedScene::ledgerFile(QString("Amount A B C D E F G H I J K L").split(' '))));
        VERIFY_HOLDS(plan.steps[0].summary.section("Field “A”", 0, 0), "Own rows");
    }

    void withNoMetadataApiAReaderThatIsOlderThanItsSourceIsFound() {
        FurnishedScene s;
        s.site.reset();
        QVERIFY(QFile::remove(s.cachePath()));
        s.reopen();
        s.change("datasources", s.ledger, {{"createdAt", isoNow()}});
        s.sync({"projects", "datasources"});
        s.server.setMishaps({refusing("graphql", 403000)});
        const Plan plan = s.plan("delete", s.with({{"ID", {s.ledger}}}));
        VERIFY_HOLDS(plan.steps[0].warning, "will stop working: “Report”");
    }

    void anOverwriteSaysThatTheExtractGoesAndItsUndoKeepsThePassword() {
        FurnishedScene s;
        Inputs inputs = overLedger(s, FurnishedScene::ledgerFile({"Amount", "Cost"}));
        const Plan plan = s.apply(
            s.preview("publish", inputs.setTexts("--db-user", {"svc_books"}).setTexts(secretInput, {"long enough"})));
        VERIFY_HOLDS(plan.steps[0].warning, "the new file has none");
        Inputs undo = Inputs().setTexts("PLAN_ID", {plan.id});
        VERIFY_HOLDS(s.plan("undo", undo).steps[0].reason, "--allow lost-password");
        QCOMPARE(outcome(s.apply(s.preview("undo", undo.setTexts(secretInput, {"long enough"})))), "done");
        QCOMPARE(s.truth("datasources", s.ledger).connections[0]["embedPassword"], "true");
    }

    void theCommandOfAPreviewAllowsWhatWasTicked() {
        const FurnishedScene s;
        const Plan plan = s.plan("publish", overLedger(s, FurnishedScene::ledgerFile({"Amount", "Cost"})));
        VERIFY_HOLDS(shellText(commandsFor(s.database(), withHarmsAllowed(plan, allHarms()))),
                     "--overwrite --allow lost-password");
        VERIFY_HOLDS(
            shellText(commandsFor(s.database(), withSecret(plan, welcomeSecrets(plan).first(), "long enough"))),
            "--db-user svc_books --db-host DB.example --password-stdin");
        COMPARE_ENUM(errorOf([&s] { s.plan("repoint", reportToNextLedger(s).setTexts("--allow", {"all"})); }).fault(),
                     Fault::BadInput);
    }
};

TABWARDEN_SUITE(HarmTest)

} // namespace tw::test

#include "harmtest.moc"
