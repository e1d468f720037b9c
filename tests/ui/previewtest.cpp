#include "tests/support/desk.h"
#include "tests/support/suite.h"
#include "ui/kit/banner.h"
#include "ui/kit/tableview.h"
#include "ui/plans/steptree.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QListWidget>
#include <QTreeView>

namespace tw::test {
namespace {

QStringList taggedNames(Desk& desk, const QString& tag) {
    QStringList names;
    desk.rig.server.edit([&](Content& content) {
        for (const Item& book : content["workbooks"].items()) {
            if (book.tags.contains(tag)) {
                names << book["name"];
            }
        }
    });
    names.sort();
    return names;
}

/// Calls twelve workbooks "Book 00" to "Book 11", and previews tagging them all.
void previewTagging(Desk& desk) {
    desk.rig.server.edit([](Content& content) {
        int number = 0;
        for (Item& book : content["workbooks"].edit()) {
            book.fields["name"] = QString::asprintf("Book %02d", number++);
            book.tags.clear();
        }
    });
    desk.openSite();
    desk.selectAll("workbooks");
    desk.trigger("tag");
    desk.type("newTag", "checked");
    desk.click("main");
    desk.see("12 steps.");
}

QStringList textsOf(const QAbstractItemModel& model, const QModelIndex& parent = {}) {
    QStringList texts;
    for (int row = 0; row < model.rowCount(parent); ++row) {
        for (int column = 0; column < model.columnCount(); ++column) {
            texts << model.index(row, column, parent).data().toString();
        }
        texts << textsOf(model, model.index(row, 0, parent));
    }
    return texts;
}

} // namespace

class PreviewTest : public QObject {
    Q_OBJECT

private slots:
    void aFilteredUndoSendsOnlyWhatIsInSight() {
        Desk desk({.workbooks = 12});
        previewTagging(desk);
        desk.press("Apply 12 steps");
        desk.waitForDialogs();

        desk.trigger("undo");
        desk.type("stepFilter", "book 1");
        desk.see("The filter hides 10 more steps, which will not be sent.");
        desk.rig.requests();
        QTest::keyClick(desk.find("stepFilter"), Qt::Key_Return);
        QCOMPARE(desk.front()->focusWidget(), desk.find("steps"));
        QCOMPARE(desk.rig.requests("^DELETE"), QStringList());
        desk.press("Apply 2 steps");
        desk.waitForDialogs();
        QCOMPARE(taggedNames(desk, "checked").size(), 10);

        desk.trigger("undo");
        desk.press("Apply 10 steps");
        desk.waitForDialogs();
        QCOMPARE(taggedNames(desk, "checked"), QStringList());
    }

    void stepsAreTickedByButtonSelectionAndKeyAndStaySoThroughASync() {
        Desk desk({.workbooks = 12});
        previewTagging(desk);
        auto* tree = desk.find<QTreeView>("steps");
        const QAbstractItemModelTester tester(tree->model());
        const QStringList texts = textsOf(*tree->model());
        QVERIFY(texts.contains("Add the tag “checked” (12)") && texts.contains("no tags → checked"));
        desk.click("tickNone");
        desk.see("There is nothing to do.");
        desk.click("tickAll");
        desk.see("12 steps.");
        desk.choose("steps", "Book 03");
        desk.choose("steps", "Book 05", Qt::ShiftModifier);
        desk.click("tickSelected");
        desk.see("3 steps.");
        desk.choose("steps", "Book 04");
        QTest::keyClick(tree, Qt::Key_Space);
        desk.see("2 steps.");
        desk.sync();
        desk.press("Apply 2 steps");
        desk.waitForDialogs();
        QCOMPARE(taggedNames(desk, "checked"), QStringList({"Book 03", "Book 05"}));
    }

    void aWarningSelectsItsStepsAndThePeopleAreAList() {
        Desk desk;
        desk.openSite();
        desk.selectAll("workbooks");
        desk.trigger("move");
        desk.pick("target", "Archive");
        desk.click("main");
        desk.see("This overwrites its permissions with those of the locked project");
        const QList<Banner*> lines = desk.front()->findChildren<Banner*>();
        const Banner* line =
            *std::ranges::find_if(lines, [](const Banner* each) { return each->text().startsWith("This overwrites"); });
        QTest::mouseClick(line->findChild<QPushButton*>(), Qt::LeftButton);
        auto* tree = desk.front()->findChild<StepTree*>();
        const QList<qsizetype> selected = tree->selectedSteps();
        QList<qsizetype> overwriting = tree->steps().allSteps();
        overwriting.removeIf(
            [tree](qsizetype step) { return !tree->steps().plan().steps[step].warning.contains("This overwrites"); });
        QCOMPARE(selected, overwriting);
        const QModelIndex first = tree->steps().indexOf(selected.first());
        VERIFY_HOLDS(first.parent().data().toString(), "Move to Archive (");
        QCOMPARE(first.siblingAtColumn(PlanModel::WhatChanges).data().toString(),
                 first.siblingAtColumn(PlanModel::Project).data().toString() + " → Archive");

        QVERIFY(!desk.front()->findChild<QWidget*>("losers")->isVisible());
        desk.click("losersOpener");
        const auto* losers = desk.find<TableView>("losers");
        QTRY_VERIFY(losers->model()->rowCount() > 0);
        QSet<QString> people;
        for (int row = 0; row < losers->model()->rowCount(); ++row) {
            people << losers->cell(row, "user_name").toString();
            QVERIFY(!losers->cell(row, "capabilities").toString().isEmpty());
            QVERIFY(!losers->cell(row, "location").toString().isEmpty());
        }
        desk.see(QString("%1 people lose access").arg(people.size()));
    }

    void theJournalReadsInWordsAndUndoesOneItem() {
        Desk desk({.workbooks = 12});
        previewTagging(desk);
        desk.click("main");
        desk.waitForDialogs();
        desk.selectAll("datasources");
        desk.trigger("certify");
        desk.click("main");
        desk.press("Apply");
        desk.waitForDialogs();

        desk.trigger("go:history");
        auto* plans = desk.find<TableView>("plans");
        const QAbstractItemModel* steps = desk.find<QTreeView>("steps")->model();
        QTRY_COMPARE(plans->model()->rowCount(), 2);
        QTRY_VERIFY(steps->rowCount() > 0);
        QCOMPARE((textsOf(*steps) + textsOf(*plans->model()))
                     .filter(QRegularExpression("[{}]|\\btrue\\b|\\bfalse\\b|\\dT\\d")),
                 QStringList());
        desk.type("filter", "book 07");
        QTest::keyClick(desk.find("filter"), Qt::Key_Down);
        desk.choose("steps", "Book 07");
        desk.trigger("undoItems");
        desk.see("Remove the tag “checked”");
        desk.click("main");
        desk.waitForDialogs();
        QCOMPARE(taggedNames(desk, "checked").size(), 11);
        QVERIFY(!taggedNames(desk, "checked").contains("Book 07"));
        desk.chooseRow("plans", "tally", "12 done; 1 undone");
        QTRY_COMPARE(textsOf(*steps).count("Undone"), 1);

        desk.trigger("undoPlan");
        desk.press("Apply 11 steps");
        desk.waitForDialogs();
        QCOMPARE(taggedNames(desk, "checked"), QStringList());
    }

    void theJournalResumesAPlanThatPartlyFailed() {
        Desk desk({.workbooks = 12});
        previewTagging(desk);
        desk.rig.server.setMishaps({refusing("^PUT .*/tags", 403004, 2)});
        desk.click("main");
        desk.see("2 steps did not go through.");
        desk.see("10 steps were done.");
        desk.click("cancel");
        desk.waitForDialogs();
        desk.trigger("go:history");
        desk.trigger("resumePlan");
        desk.press("Apply 2 steps");
        desk.waitForDialogs();
        QCOMPARE(taggedNames(desk, "checked").size(), 12);
    }

    void aStepReadsAsRunningUntilItEnds() {
        Desk desk({.workbooks = 12});
        previewTagging(desk);
        const auto running = [&desk] { return textsOf(*desk.find<QTreeView>("steps")->model()).count("Running…"); };
        desk.rig.server.setMishaps({refusing("^PUT .*/tags", 403004, 1), {"^PUT .*/tags", Mishap::Kind::Hang}});
        desk.click("main");
        QStringList sent;
        Desk::waitFor("the second step", [&] { return (sent << desk.rig.requests("^PUT")).size() >= 2; });
        QTRY_COMPARE_WITH_TIMEOUT(running(), 1, 30'000);
        desk.rig.server.setMishaps({});
        desk.see("did not go through.");
        QCOMPARE(running(), 0);
    }

    void twoClicksInTheTagDialogHitTheSameTag() {
        Desk desk({.workbooks = 60});
        desk.openSite();
        desk.selectAll("workbooks");
        desk.trigger("tag");
        auto* tags = desk.find<QListWidget>("tags");
        desk.settle();
        QListWidgetItem* tag = tags->item(4);
        const QRect place = tags->visualItemRect(tag);
        const QPoint tick = tags->viewport()->mapToGlobal(QPoint(place.left() + 12, place.center().y()));
        for (const Qt::CheckState state : {Qt::Checked, Qt::Unchecked}) {
            QTest::mouseClick(tags->viewport(), Qt::LeftButton, {}, tags->viewport()->mapFromGlobal(tick));
            QTest::qWait(50);
            QCOMPARE(tag->checkState(), state);
            QCOMPARE(tags->visualItemRect(tag), place);
        }
    }
};

TABWARDEN_SUITE(PreviewTest)

} // namespace tw::test

#include "previewtest.moc"
