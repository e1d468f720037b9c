#include "services/questions/question.h"

#include "services/audit/audit.h"
#include "services/cache/columnpath.h"
#include "services/inputs/itemlist.h"
#include "services/operations/catalog/catalog.h"
#include "services/reviews/start.h"
#include "tests/support/cli.h"
#include "tests/support/scene.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

/// The first item that the cache has for each that is required, and what its form starts with. Nothing if there is
/// none.
std::optional<Inputs> usualInputsOf(const Rig& rig, const Question& question) {
    Inputs inputs;
    for (const Parameter& parameter : question.parameters) {
        if (parameter.name.startsWith("--dbt-")) {
            inputs.setTexts(parameter.name, {":/dbt/" + parameter.name.section('-', -1)});
        } else if (parameter.kinds == Kinds{Kind::LineageNode}) {
            const QList<Record> nodes =
                rig.all("lineage", "kind", parameter.lineageKind.isEmpty() ? "table" : parameter.lineageKind);
            Record typed({Kind::LineageNode, {}}, "orders");
            typed.set(field::kind, "table");
            inputs.setItems(parameter.name, QList{nodes.value(0, typed)});
        } else if (parameter.isAboutItems() && parameter.isRequired()) {
            const QList<Record> items = rig.all(streamName(parameter.kinds.first()));
            if (items.isEmpty()) {
                return std::nullopt;
            }
            inputs.setItems(parameter.name, QList{items.at(inputs.names().size())});
        } else if (!parameter.isOption() || parameter.isRequired()) {
            inputs.setTexts(parameter.name, {parameter.initial.isEmpty() ? "e" : parameter.initial});
        }
    }
    return inputs;
}

bool holdsItsType(const Column& column, const QVariant& value) {
    switch (column.type) {
    case Type::Integer:
        return value.typeId() == QMetaType::LongLong || value.typeId() == QMetaType::Int;
    case Type::Decimal:
        return value.typeId() == QMetaType::Double;
    case Type::Boolean:
        return value.typeId() == QMetaType::Bool;
    case Type::Time:
        return parseTime(value.toString()).isValid();
    case Type::List:
        return value.typeId() == QMetaType::QStringList;
    case Type::Text:
        break;
    }
    return value.typeId() == QMetaType::QString;
}

QStringList idsWhere(const Rig& rig, const QString& stream, const QStringList& where, QString* caveat = nullptr) {
    const Report report = narrowed(rig.database(), listing(rig.database(), {.streams = {&streamNamed(stream)}}),
                                   {Condition::parse(where)});
    if (caveat != nullptr) {
        *caveat = report.caveat;
    }
    return columnOf({tableOf(rig.database(), report)}, "id");
}

} // namespace

class QuestionTest : public QObject {
    Q_OBJECT

private slots:
    void everyQuestionAnswersFromAnEmptyAPartialAndAFullCache() {
        Rig rig;
        QHash<QString, QStringList> keys;
        for (const QString stage : {"empty", "partial", "full"}) {
            if (stage != u"empty") {
                rig.sync(stage == u"partial" ? QStringList{"users", "groups", "projects", "workbooks"} : QStringList());
            }
            if (stage == u"full") {
                runToEnd(startReview(rig.site.get(), "e", rig.all("projects").first().id(),
                                     rig.folder.filePath("review.csv"), {}));
            }
            for (const Question& each : questions()) {
                const QByteArray context = (each.command + " on the " + stage + " cache").toUtf8();
                const std::optional<Inputs> inputs = usualInputsOf(rig, each);
                // These are refused until their subject exists.
                if (!inputs || (stage != u"full" &&
                                QStringList{"access data", "review status", "review summary"}.contains(each.command))) {
                    QVERIFY2(stage != u"full", context);
                    continue;
                }
                const Report report = each.answer({rig.database(), *inputs, {}, rig.cachePath()});
                const Table table = tableOf(rig.database(), report);
                QVERIFY2(!table.columns.isEmpty() && keys.value(each.command, table.keys()) == table.keys(), context);
                keys[each.command] = table.keys();
                QVERIFY2(std::ranges::all_of(report.brief,
                                             [&](const QString& key) { return table.columns.find(key) != nullptr; }),
                         context);
                for (const QVariantList& row : table.rows) {
                    QVERIFY2(row.size() == table.columns.size(), context);
                    for (qsizetype index = 0; index < row.size(); ++index) {
                        QVERIFY2(row[index].isNull() || holdsItsType(table.columns[index], row[index]),
                                 context + ": " + table.columns[index].key.toUtf8());
                    }
                }
                // An empty cache must not pass for a site that has nothing.
                const bool restsOnSync =
                    !each.needs.isEmpty() && !each.command.startsWith("retire") && !each.command.startsWith("reclaim");
                QVERIFY2(stage != u"empty" || !restsOnSync || (report.incomplete && !report.caveat.isEmpty()), context);
            }
        }
        for (const SavedQuestion& example : exampleQuestions()) {
            example.check(rig.database());
        }
    }

    void aFilterCountsWhatItCannotTell() {
        Rig rig;
        rig.sync({"users", "projects", "workbooks"});
        rig.database().run("UPDATE workbooks_rows SET size = iif(n <= 3, NULL, n)");
        QString caveat;
        QCOMPARE(idsWhere(rig, "workbooks", {"size>10"}, &caveat).size(), 2);
        VERIFY_HOLDS(caveat, "3 rows are left out");
        QCOMPARE(idsWhere(rig, "workbooks", {"size!=10"}, &caveat).size(), 11);
        QCOMPARE(caveat, "");
        QCOMPARE(idsWhere(rig, "workbooks", {"size>10", "name=none"}, &caveat), QStringList());
        QCOMPARE(caveat, "");
        QCOMPARE(idsWhere(rig, "workbooks", {"runs_a_week=0"}, &caveat), QStringList());
        VERIFY_HOLDS(caveat, "Not synced yet: refresh tasks");
        for (const char* mistake :
             {"size>big", "sise>1", "size~1", "tags<a", "name~", "owner.nothing=1", "updated_at<soon"}) {
            COMPARE_ENUM(errorOf([&] { idsWhere(rig, "workbooks", {mistake}); }).fault(), Fault::BadInput);
        }
    }

    void aQueryKnowsItsTypesAndWhatItsViewsLack() {
        Rig rig;
        rig.sync({"users"});
        const Report report = queryResult(rig.database(),
                                          "WITH w AS (SELECT * FROM workbooks) SELECT id, last_login, 1.5 AS part, "
                                          "(SELECT count(*) FROM w) AS size FROM users",
                                          100);
        QList<Type> types;
        std::ranges::transform(report.table.columns, std::back_inserter(types), &Column::type);
        QVERIFY((types == QList{Type::Text, Type::Time, Type::Decimal, Type::Integer}));
        QCOMPARE(report.caveat, "Not synced yet: workbooks.");
    }

    void aSavedQuestionIsAnAuditRuleWithExemptionsAndExceptions() {
        Scene s;
        const QString path = s.file("policy.json", R"({"exempt_tags": ["keep"]})");
        s.apply(s.plan("tag add", s.with({{"ID", {s.budget}}}).setTexts("TAG", {"keep"})));
        saveQuestion(path, {.name = "Named",
                            .severity = "high",
                            .lists = {"workbooks", "views"},
                            .where = Condition::parse({"name!="})});
        addExceptions(path, {{"named", s.forecast, "Year end", QDate::currentDate()}});
        const AuditResult result = runAudits(s.database(), readPolicy(path), {"named"}).first();
        const QStringList found = columnOf(auditReport({result}), "id");
        QCOMPARE(found.size(), s.all("workbooks").size() + s.all("views").size() - 2 - s.viewsOf(s.budget).size());
        QCOMPARE(result.accepted.first().item.id, s.forecast);

        const Report asked =
            question("question run").answer({s.database(), Inputs().setTexts("NAME", {"named"}), readPolicy(path)});
        QCOMPARE(columnOf(asked, "id", {{"verdict", "finding"}}), found);

        // Without its severity it keeps its exception, which goes only with the question.
        saveQuestion(path, {.name = "named", .lists = {"workbooks"}});
        QCOMPARE(readPolicy(path).exceptions.size(), 1);
        removeQuestion(path, "NAMED");
        QCOMPARE(readPolicy(path).exceptions.size(), 0);
        QCOMPARE(readPolicy(path).usual.exemptTags, QStringList{"keep"});
    }

    void aListedItemThatChangesBeforeItsStepIsLeftAlone() {
        Scene s;
        const QByteArray rows = "kind,id,version,keep\nworkbook," + s.budget.toUtf8() + ',' +
                                versionOf(s.cached(s.budget)).toUtf8() + ",\nworkbook," + s.forecast.toUtf8() +
                                ",,WAHR\nuser," + s.leaver.toUtf8() + ",,\nworkbook," + newId().toUtf8() + ",,\n";
        const ListedChoice listed =
            runToEnd(chooseListed(s.site.get(), readItemList(s.file("rows.csv", rows)), contentKinds, true, {}));
        QCOMPARE(listed.items.size(), 1);
        QCOMPARE(listed.leftOut.count("Left out: 1 "), 3);
        const Plan plan = s.preview("delete", Inputs().setItems("ID", listed.items));
        s.change("workbooks", s.budget, {{"description", "In use again"}});
        QCOMPARE(outcome(s.apply(plan)), "conflict");
    }

    void anotherSitesListIsRefusedButOneOfDeletedItemsIsNot() {
        Scene s;
        const auto choose = [&s](const QString& id) {
            const QString list = s.file("rows.csv", "kind,id\nworkbook," + id.toUtf8());
            return runToEnd(chooseListed(s.site.get(), readItemList(list), contentKinds, true, {}));
        };
        VERIFY_HOLDS(errorOf([&] { choose(newId()); }).message(), "This site has none of the items");
        s.server.edit([&s](Content& content) { content.remove("workbooks", {s.budget}); });
        VERIFY_HOLDS(choose(s.budget).leftOut, "no longer has");
    }

    void aFixTakesOnlyTheFindingsThatAFilterLeaves() {
        Rig rig({.workbooks = 60, .listLag = {}});
        rig.sync();
        const Cli cli(rig);
        const QStringList ids =
            cli.run({"audit", "uncertified-sources"}).column("id") + cli.run({"audit", "open-content"}).column("id");
        QVERIFY(ids.size() > 2);
        QCOMPARE(cli.run({"audit", "open-content", "--fix", "--where", "id=" + ids.last()}).column("id"),
                 QStringList{ids.last()});
    }

    void aLuidIsNoTagAndAnUndeclaredInputIsAnError() {
        Scene s;
        VERIFY_HOLDS(errorOf([&] {
                         s.plan("tag add", s.with({{"ID", {s.budget}}}).setTexts("TAG", {s.forecast, "draft"}));
                     }).message(),
                     "--items");
        COMPARE_ENUM(
            errorOf([&] { s.preview("delete", s.with({{"ID", {s.budget}}}).setFlag("--gently", true)); }).fault(),
            Fault::Internal);
    }

    void whatWasNeverSyncedIsUnknownAndNotEmpty() {
        Rig rig;
        rig.sync({"workbooks"});
        for (const char* filter :
             {"project_path!~Finance", "owner.site_role!=Creator", "last_accessed_at=", "runs_a_week!=0"}) {
            QString caveat;
            QCOMPARE(idsWhere(rig, "workbooks", {filter}, &caveat), QStringList());
            VERIFY_HOLDS(caveat, "12 rows are left out");
        }
        QVERIFY(queryResult(rig.database(), "SELECT id FROM workbooks WHERE runs_a_week > 0", 9).mayLackRows);
        QVERIFY(queryResult(rig.database(), "SELECT * FROM lineage_edges", 9).mayLackRows);
        QVERIFY(!queryResult(rig.database(), "SELECT id, size FROM workbooks", 99).mayLackRows);
    }

    void aNearMissIsPointedOutAndASeverityHasItsRank() {
        Rig rig({.workbooks = 60, .listLag = {}});
        rig.sync();
        QString caveat;
        QCOMPARE(idsWhere(rig, "users", {"site_role==creator"}, &caveat), QStringList());
        VERIFY_HOLDS(caveat, "“Creator”");
        VERIFY_HOLDS(errorOf([&] { idsWhere(rig, "users", {"site_role!=\"Creator\""}); }).message(), "“Creator”");
        QCOMPARE(idsWhere(rig, "users", {"site_role<>Creator"}), idsWhere(rig, "users", {"site_role!=Creator"}));
        const Record owner = findRecord(rig.database(), {Kind::User, rig.freeWorkbook()[field::ownerId]});
        const QString advice = "some have “" + owner[field::fullName] + "”";
        QCOMPARE(idsWhere(rig, "workbooks", {"owner=" + owner.name()}, &caveat), QStringList());
        VERIFY_HOLDS(caveat, advice);
        VERIFY_HOLDS(errorOf([&] { idsWhere(rig, "workbooks", {"owner!=" + owner.name()}); }).message(), advice);
        QStringList levels = columnOf(narrowed(rig.database(), auditReport(runAudits(rig.database(), {})),
                                               {Condition::parse({"severity>=medium"}), "severity", true}),
                                      "severity");
        levels.removeDuplicates();
        QCOMPARE(levels, (QStringList{"high", "medium"}));
    }

    void aSlowPipeIsReadToItsEnd() {
        Scene s;
        const auto process = Cli(s).start({"tag", "add", "--items", "-", "piped"});
        process->write("kind,id\nworkbook," + s.budget.toUtf8() + '\n');
        QTest::qWait(1500);
        process->write("workbook," + s.forecast.toUtf8() + '\n');
        process->closeWriteChannel();
        QTRY_COMPARE_WITH_TIMEOUT(process->state(), QProcess::NotRunning, 30'000);
        QCOMPARE(process->readAllStandardOutput().count("tag_add"), 2);
    }

    void aUserWhoSignedInSinceTheAuditIsLeftOut() {
        Scene s;
        s.change("users", s.leaver, {{"lastLogin", "2020-01-01T00:00:00Z"}});
        s.change("users", s.analyst, {{"lastLogin", isoNow()}});
        QByteArray rows = "rule,kind,id,as_of\n";
        for (const QString& id : {s.leaver, s.analyst}) {
            rows += "inactive-users,user," + id.toUtf8() + ",2021-01-01T00:00:00Z\n";
        }
        const ListedChoice listed =
            runToEnd(chooseListed(s.site.get(), readItemList(s.file("rows.csv", rows)), {Kind::User}, false, {}));
        QCOMPARE(listed.items.size(), 1);
        QCOMPARE(listed.items.first().item.id(), s.leaver);
    }

    void aSavedRuleThatCannotBeAnsweredIsUnknownAndTheOthersRun() {
        Scene s;
        const Policy policy = parsePolicy(
            R"({"questions": {"lost": {"list": "workbooks", "in": "No such project", "severity": "low"}}})");
        const QList<AuditResult> results = runAudits(s.database(), policy);
        QVERIFY(results.size() > 10 && results.last().isIncomplete());
        VERIFY_HOLDS(results.last().caveat, "No such project");
    }
};

TABWARDEN_SUITE(QuestionTest)

} // namespace tw::test

#include "questiontest.moc"
