#include "models/display.h"
#include "models/projectmodel.h"
#include "models/recordmodel.h"
#include "models/tablemodel.h"
#include "services/core/text.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

#include <QAbstractItemModelTester>
#include <QItemSelectionModel>
#include <QMimeData>
#include <QSignalSpy>

namespace tw::test {

class ModelTest : public QObject {
    Q_OBJECT

private slots:
    void aSelectionSurvivesASyncAndASort() {
        Rig rig;
        rig.sync({"workbooks"});
        RecordModel model(*rig.site);
        const QAbstractItemModelTester tester(&model);
        Query query{.streams = streams({Kind::Workbook}), .sort = "name"};
        model.setColumns(stream(Kind::Workbook).columns);
        model.setQuery(query);
        QTRY_COMPARE(model.rowCount(), 12);
        QItemSelectionModel selection(&model);
        selection.select(model.index(5, 0), QItemSelectionModel::Select | QItemSelectionModel::Rows);
        const QString chosen = model.recordAt(5).id();

        rig.change("workbooks", chosen, {{"name", "zzz"}});
        rig.server.edit([&](Content& content) { content.remove("workbooks", {model.recordAt(0).id()}); });
        rig.sync({"workbooks"});
        QTRY_COMPARE(model.rowCount(), 11);
        QCOMPARE(selection.selectedRows().value(0).row(), 10);
        query.descending = true;
        model.setQuery(query);
        QTRY_COMPARE(selection.selectedRows().value(0).row(), 0);
        QCOMPARE(model.recordAt(0).id(), chosen);
    }

    void aProjectUnderALockDoesNotReadAsCustomisable() {
        Rig rig;
        rig.sync({"projects"});
        const QString top = rig.named("projects", "Marketing").id();
        const QString deep = rig.named("projects", "Sales/Sandbox").id();
        rig.change("projects", deep, {{"parentProjectId", rig.named("projects", "Marketing/Sandbox").id()}});
        const auto shownWith = [&](const QString& mode) {
            rig.change("projects", top, {{"contentPermissions", mode}});
            rig.sync({"projects"});
            QStringList shown;
            for (const QString& id : {top, deep}) {
                const Record project = findRecord(rig.database(), {Kind::Project, id});
                shown << displayText(project, *project.stream().column(field::contentPermissions));
            }
            return shown.join("; ");
        };
        QCOMPARE(shownWith("LockedToProject"), "Locked, with nested projects; Locked by a project above");
        QCOMPARE(shownWith("LockedToProjectWithoutNested"), "Locked, without nested projects; Customisable");
    }

    void anAddedRuleIsShownInTheWordsOfTableausPages() {
        Rig rig({.workbooks = 60});
        rig.sync();
        const QString workbook = rig.freeWorkbook().id();
        rig.server.edit([&](Content& content) {
            const QString grantee = "own/users/" + content["users"].items().last().id();
            content["workbooks"].find(workbook)->rules[grantee + "/Read"] = "Allow";
            content["workbooks"].find(workbook)->rules[grantee + "/Write"] = "Deny";
        });
        rig.sync({"permissions"}, Depth::Full);
        const QList<Record> changes = rig.all("changes", "kind", "permission");
        QCOMPARE(changes.size(), 1);
        QCOMPARE(displayText(changes.first(), *stream(Kind::Change).column(QString("after_text"))),
                 "Allow View. Deny Overwrite or Publish.");
    }

    void theTreeFollowsMovesAndOffersOnlySoundDrops() {
        Rig rig({.workbooks = 20});
        ProjectModel model(*rig.site);
        const QAbstractItemModelTester tester(&model);
        rig.sync({"projects", "workbooks", "users"});
        QTRY_COMPARE(model.rowCount(model.indexOf(ProjectModel::personal)), 1);
        const auto at = [&](const QString& path) { return model.indexOf(rig.named("projects", path).id()); };
        QTRY_VERIFY(at("Sales").isValid());
        const std::unique_ptr<QMimeData> sales(model.mimeData({at("Sales")}));
        QVERIFY(!model.canDropMimeData(sales.get(), Qt::MoveAction, -1, -1, at("Sales/Sandbox")));
        QVERIFY(!model.canDropMimeData(sales.get(), Qt::MoveAction, -1, -1, model.indexOf(ProjectModel::personal)));
        QVERIFY(model.canDropMimeData(sales.get(), Qt::MoveAction, -1, -1, at("Archive")));

        const QPersistentModelIndex held = at("Sales");
        rig.change("projects", held.data(IdRole).toString(),
                   {{"parentProjectId", at("Archive").data(IdRole).toString()}});
        rig.sync({"projects"});
        QTRY_COMPARE(held.parent().data().toString(), "Archive");
        QCOMPARE(held.data(IconRole).toString(), "lock");
    }

    void tablesShowServerTextAsText() {
        TableModel model(TableModel::Style::Readable);
        const QAbstractItemModelTester tester(&model);
        model.setTable({Columns().name().number("row_count", "Row count"), {{"<b>x</b>", qint64(1200)}}});
        VERIFY_HOLDS(model.index(0, 0).data(Qt::ToolTipRole).toString(), "&lt;b&gt;x");
        QCOMPARE(model.index(0, 1).data().toString(), "1,200");
        QCOMPARE(model.headerData(1, Qt::Horizontal, Qt::DisplayRole).toString(), "Row count");
    }

    void timesReadAsPeopleSayThem() {
        const QDateTime now = parseTime("2026-06-01T12:00:00Z");
        QCOMPARE(relativeTime(now.addSecs(-240), now), "4 min ago");
        QCOMPARE(relativeTime(now.addDays(-430), now), "14 months ago");
        QCOMPARE(relativeTime(now.addSecs(3600), now), "in 1 hour");
    }

    void aPageReloadsOnlyWhenWhatItReadHasChanged() {
        Rig rig;
        rig.sync({"users", "groups"});
        QList<qint64> counts;
        Reloader reloader(*rig.site, [&]() -> Reloader::Read {
            return [&](Database& database) -> Reloader::Apply {
                return [&, count = rowCount(database, stream(Kind::Group))] { counts << count; };
            };
        });
        reloader.restart();
        QTRY_COMPARE(counts.size(), 1);
        const auto removeOne = [&](const QString& name) {
            const QSignalSpy changed(&rig.site->cache(), &Cache::changed);
            runToEnd(awaited(
                rig.site->cache().write([item = rig.all(name).first().ref()](Store& store) { store.remove(item); })));
            QCoreApplication::processEvents();
            return changed.size();
        };
        QCOMPARE(removeOne("users"), 1);
        QVERIFY(!reloader.isBusy());
        removeOne("groups");
        QTRY_COMPARE(counts, (QList<qint64>{counts.first(), counts.first() - 1}));
    }
};

TABWARDEN_SUITE(ModelTest)

} // namespace tw::test

#include "modeltest.moc"
