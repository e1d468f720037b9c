#include "services/operations/writecheck/writecheck.h"

#include "tests/support/colleague.h"
#include "tests/support/suite.h"

namespace tw::test {

class WriteCheckTest : public QObject {
    Q_OBJECT

private:
    static Report checked(Rig& rig, const std::stop_token& stop = {}) {
        const QTemporaryDir folder;
        Site site(rig.connection, rig.secrets, folder.filePath("scratch.db"));
        return runToEnd(tryWrites(&site, stop));
    }

    static QString everything(Rig& rig) {
        QString text;
        rig.server.edit([&text](Content& content) {
            for (const char* path : {"projects", "groups", "users", "workbooks", "datasources", "views"}) {
                for (const Item& item : content[path].items()) {
                    text += (item.fields.values() + item.tags + item.members + item.rules.keys()).join(' ') + '\n';
                }
            }
        });
        return text;
    }

    const demo::Options m_quick{.workbooks = 12, .listLag = {}, .jobTime = Milliseconds(1)};

private slots:
    void eachWriteHoldsAndNothingIsLeftOrNamed() {
        Rig rig(m_quick);
        const QString before = everything(rig);
        const Report report = checked(rig);
        QCOMPARE(columnOf(report, "check", {{"result", "failed"}}) + columnOf(report, "check", {{"result", "differs"}}),
                 QStringList());
        QVERIFY(columnOf(report, "check", {{"result", "ok"}}).size() > 40);
        QCOMPARE(everything(rig), before);
    }

    void aRefusalIsReportedByItsCodeAlone() {
        Rig rig(m_quick);
        rig.server.setMishaps({refusing("POST.*/workbooks", 403132)});
        const Report report = checked(rig);
        QCOMPARE(columnOf(report, "detail", {{"result", "failed"}}),
                 QStringList{"The step publish ended with the status failed. Tableau error 403132."});
        QVERIFY(report.incomplete && !everything(rig).contains("Tabwarden doctor"));
    }

    void theNextRunCleansUpUnlessSomeoneHasMovedIn() {
        Rig rig(m_quick);
        const QString before = everything(rig);
        std::stop_source stop;
        rig.server.setMishaps({{.match = "PUT.*/tags", .kind = Mishap::Kind::Edit, .edit = [&stop](Content&) {
                                    QMetaObject::invokeMethod(qApp, [&stop] { stop.request_stop(); });
                                }}});
        COMPARE_ENUM(errorOf([&] { checked(rig, stop.get_token()); }).fault(), Fault::Cancelled);
        QString theirs;
        rig.server.edit([&theirs](Content& content) {
            theirs = addWorkbook(content, "Real work", content["projects"].items().last().id(), content.adminId);
        });
        QCOMPARE(columnOf(checked(rig), "result").first(), "failed");
        QCOMPARE(rig.truth("workbooks", theirs).name(), "Real work");
        rig.server.edit([&theirs](Content& content) { content.remove("workbooks", {theirs}); });
        QVERIFY(!checked(rig).incomplete);
        QCOMPARE(everything(rig), before);
    }

    void nothingIsDeletedWhileAListCannotBeRead() {
        Rig rig(m_quick);
        Mishap failing = refusing("^GET .*/flows[?]", 403004);
        // The first reading is for what an earlier run left.
        failing.after = 1;
        rig.server.setMishaps({failing});
        QVERIFY(checked(rig).incomplete);
        VERIFY_HOLDS(everything(rig), "Scratch workbook");
    }
};

TABWARDEN_SUITE(WriteCheckTest)

} // namespace tw::test

#include "writechecktest.moc"
