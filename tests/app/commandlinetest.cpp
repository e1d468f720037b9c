#include "services/operations/content/edit.h"
#include "services/operations/fixes/archive.h"
#include "services/operations/people/people.h"
#include "services/operations/permissions/permissions.h"
#include "services/operations/preview/preview.h"
#include "services/operations/projects/projects.h"
#include "services/operations/publishing/deletion.h"
#include "services/operations/scheduled/tasks.h"
#include "services/operations/tags/tags.h"
#include "tests/support/cli.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace tw::test {

class CommandLineTest : public QObject {
    Q_OBJECT

private slots:
    void theCommandsOfAPlanDoWhatItDoes() {
        NEEDS_POSIX();
        Rig rig({.workbooks = 40, .listLag = {}, .jobTime = Milliseconds(50)});
        rig.sync({"users", "groups", "projects", "workbooks", "datasources", "extract_refresh_tasks"});
        const QString text = "-it's $(x) \"y\"";
        const QString id = rig.freeWorkbook().id();
        const auto book = [&] { return rig.named("workbooks", id); };
        const Record user = rig.all("users").last();
        const QList<std::function<Plan()>> plans{
            [&] { return planRetag({book()}, {"-a b", "[c]"}, book().tags()); },
            [&] {
                return planEdits(rig.database(), {book()},
                                 {{field::name, text}, {field::description, ""}, {field::ownerId, user.id()}});
            },
            [&] { return planCertify(rig, rig.all("datasources").last(2), false, text); },
            [&] {
                return runToEnd(
                    planSetRules(rig.site.get(), book(), {{{ownScope, "user", user.id(), "Read"}, "Deny"}}, {}));
            },
            [&] { return runToEnd(planResetRules(rig.site.get(), {book()}, {})); },
            [&] {
                return runToEnd(
                    planCreateProject(rig.site.get(), {.name = text, .parentId = book()[field::projectId]}, false, {}));
            },
            [&] {
                return runToEnd(planUpdateProject(rig.site.get(), rig.named("projects", text),
                                                  {.description = text, .parentId = ""}, {}));
            },
            [&] {
                return planArchive(rig.database(), {book()}, rig.named("projects", text), {.dropsRefreshes = true});
            },
            [&] { return planCreateGroup(text, rig.all("users").last(2)); },
            [&] { return planEdits(rig.database(), rig.all("users").last(2), {{field::siteRole, "Unlicensed"}}); },
            [&] { return planDeleteTasks(rig.all("extract_refresh_tasks").last(2)); },
            [&] { return planDeleteContent({book()}); }};
        Cli cli(rig);
        for (const auto& make : plans) {
            const Plan plan = make();
            QList<CommandLine> commands = commandsFor(rig.database(), plan);
            for (CommandLine& command : commands) {
                command.addFlag("--yes", true).addOption("--cache", rig.cachePath());
            }
            QProcess shell;
            cli.environment.insert("PATH", QFileInfo(CLI_PATH).path());
            shell.setProcessEnvironment(cli.environment);
            shell.start("/bin/sh", {"-c", shellText(commands)});
            QVERIFY(shell.waitForFinished(120'000));
            QVERIFY2(shell.exitCode() == 0, qPrintable(shellText(commands) + shell.readAllStandardError()));
            // The command line has taken the token's one session; what is left to do is nothing.
            rig.reopen();
            const QString left = outcome(rig.apply(plan));
            QVERIFY2(left.count("skipped") == plan.steps.size(), qPrintable(shellText(commands) + left));
        }
    }

    void theDoctorOnlyReadsAndNamesNothing() {
        Rig rig({.workbooks = 20});
        const Cli cli(rig);
        const Ran well = cli.run({"doctor"});
        QVERIFY2(well.exit == 0, well.out);
        QCOMPARE(rig.requests("^(PUT|DELETE|POST(?!.*(auth/|graphql|labels|usage-stats|query-datasource)))"),
                 QStringList());

        rig.server.setMishaps({{.match = "/label", .answer = demo::refusalAnswer({404003, "No labels here"})}});
        QCOMPARE(cli.run({"doctor"}).exit, 0);

        rig.server.edit([](Content& content) {
            content.metadata.lacking = {"luid"};
            content["workbooks"].edit().first().fields.insert({{"updatedAt", "Hush o'clock"}, {"novelty", "Hush"}});
        });
        rig.server.setMishaps({{.match = "/subscriptions", .answer = demo::refusalAnswer({403004, "Hush may not"})}});
        const Ran ill = cli.run({"doctor"});
        QCOMPARE(ill.exit, 3);
        for (const char* expected : {"cannot be read: updated_at", "novelty", "403004", "The errors mention: luid"}) {
            VERIFY_HOLDS(ill.out, expected);
        }
        rig.server.setMishaps({{.match = "/subscriptions", .answer = demo::refusalAnswer({403004, "Hush may not"})}});
        rig.sync();
        const QByteArray shared = ill.out + cli.run({"diagnostics"}).out;
        VERIFY_HOLDS(shared, "subscriptions: failed, 0 rows,  403004");
        QVERIFY(!QString(shared).contains(
            QRegularExpression("hush|larkspur|127\\.0|[0-9a-f]{8}-", QRegularExpression::CaseInsensitiveOption)));
    }
};

TABWARDEN_SUITE(CommandLineTest)

} // namespace tw::test

#include "commandlinetest.moc"
