#include "services/cache/schema.h"
#include "tests/support/property.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

/// Enough for their order to be kept in memory.
void addManyViews(const Rig& rig) {
    QList<Record> views;
    const QList<Record> books = rig.all("workbooks");
    const QStringList names{"Revenue", "by Region", "Zoë's revenue", "Émigrés", "region"};
    for (int index = 0; index < 10'500; ++index) {
        const Record& book = books[index % books.size()];
        Record& view = views.emplace_back(ItemRef(Kind::View, "v" + QString::number(index)),
                                          names[index % 5] + QString::number(index % 7));
        view.set(field::workbookId, book.id());
        view.set(field::ownerId, book.value(field::ownerId));
        view.set(field::projectId, book.value(field::projectId));
        view.set(field::totalViewCount, index % 11 == 0 ? QVariant() : QVariant(qint64(index % 13)));
    }
    rig.site->cache().write([views](Store& store) { store.putListed(views, Store::Shape::Whole); }).waitForFinished();
}

} // namespace

class DatabaseTest : public QObject {
    Q_OBJECT

private slots:
    void argumentsMayBeNumberedAndLiteralsAreLeftAlone() {
        Database database(":memory:");
        QCOMPARE(database.value("SELECT ?2 || '?1' || ?1 || ?2 || ?", {"a", "b", "c"}).toString(), "b?1abc");
        QCOMPARE(database.texts("SELECT typeof(?) UNION ALL SELECT typeof(?)", {QString(), QVariant()}),
                 (QStringList{"text", "null"}));
        QCOMPARE(database.value("SELECT sum(value) FROM json_each(?)", {numberList({1, qint64(1) << 40})}).toLongLong(),
                 (qint64(1) << 40) + 1);
    }

    void anyTextComesBackAsItWent() {
        Database database(":memory:");
        database.run("CREATE TABLE texts (text TEXT)");
        QVERIFY(holds(200, [&database] {
            const QString text = QString(below(3), QChar::ByteOrderMark) + awkwardText();
            const qint64 number = database.insert("INSERT INTO texts VALUES (?)", {text});
            RC_ASSERT(database.value("SELECT text FROM texts WHERE rowid = ?", {number}).toString() == text);
        }));
    }

    void rowsAreReadByTypeOrByNameAndAMistakeIsAnError() {
        Database database(":memory:");
        const QString sql = "SELECT 'a' AS name, 7 AS size, NULL AS unknown";
        QStringList seen;
        database.each(sql, {}, [&](const QString& name, qint64 size, std::optional<bool> unknown) {
            seen << name + QString::number(size) + (unknown ? "known" : "");
        });
        database.each(sql, {}, [&](const Row& row) { seen << row.text("name") + row.text("size"); });
        QCOMPARE(seen, (QStringList{"a7", "a7"}));
        COMPARE_ENUM(errorOf([&] { database.each(sql, {}, [](const QString&) {}); }).fault(), Fault::Internal);
        COMPARE_ENUM(errorOf([&] { database.each(sql, {}, [](const Row& row) { row.text("nmae"); }); }).fault(),
                     Fault::Internal);
    }

    void aFailureAfterTheFirstRowIsNotTheEndOfTheRows() {
        Database database(":memory:");
        VERIFY_HOLDS(errorOf([&] {
                         database.texts("SELECT json(value) FROM json_each(?)", {QStringList{"1", "2", "{"}});
                     }).message(),
                     "malformed JSON");
    }

    void aTransactionThatFailsLeavesNothing() {
        Database database(":memory:");
        database.run("CREATE TABLE numbers (number INTEGER UNIQUE)");
        const auto add = [&database](const QList<qint64>& numbers) {
            database.transaction([&] {
                for (const qint64 number : numbers) {
                    database.run("INSERT INTO numbers VALUES (?)", {number});
                }
            });
        };
        VERIFY_HOLDS(errorOf([&] { add({1, 2, 2}); }).message(), "UNIQUE");
        add({3});
        QCOMPARE(database.column<qint64>("SELECT number FROM numbers"), QList<qint64>{3});
    }

    void theConsoleKeepsColumnNamesAsTheyWereWritten() {
        Database database(":memory:");
        const Table table =
            database.readOnlyQuery(R"(SELECT max("a"), x'6869', NULL FROM (SELECT 1 AS a); -- done)", 5);
        QCOMPARE(table.keys(), (QStringList{R"(max("a"))", "x'6869'", "NULL"}));
        QCOMPARE(table.rows, (QList<QVariantList>{{qint64(1), "hi", QVariant()}}));
        COMPARE_ENUM(errorOf([&] { database.readOnlyQuery("SELECT ?", 5); }).fault(), Fault::BadInput);
    }

    void workNeverRunsOnTheThreadThatWaitsForIt() {
        const Rig rig;
        Cache& cache = rig.site->cache();
        for (int round = 0; round < 20; ++round) {
            QVERIFY(cache.read([](Database&) { return QThread::currentThread(); }).result() != thread());
            QVERIFY(cache.write([](Store&) { return QThread::currentThread(); }).result() != thread());
        }
    }

    void aKeptOrderIsThatOfAFreshSortWhateverHasChanged() {
        Rig rig;
        rig.sync({"users", "projects", "workbooks"});
        addManyViews(rig);
        Cache& cache = rig.site->cache();
        const auto differing = [&] {
            QStringList sorts;
            for (const QString sort : {"", "owner_name", "total_view_count"}) {
                const Query query{.streams = streams({Kind::Workbook, Kind::View}),
                                  .search = sort == "owner_name" ? "" : "r",
                                  .sort = sort,
                                  .descending = sort == "owner_name"};
                const QList<RowKey> kept =
                    cache.read([query](Database& database) { return selectKeys(database, query); }).result();
                // The cache's own connection keeps no orders.
                if (kept.size() < 10'000 || kept != selectKeys(rig.database(), query)) {
                    sorts << "by " + sort;
                }
            }
            return sorts;
        };
        const auto edit = [&cache](Record record, const QString& key, const QString& value) {
            record.set(key, value);
            cache.write([record](Store& store) { store.put(record); }).waitForFinished();
        };
        QCOMPARE(differing(), QStringList());
        const Record book = rig.all("workbooks").first();
        edit(findRecord(rig.database(), {Kind::User, book[field::ownerId]}), field::fullName, "Aaa");
        QCOMPARE(differing(), QStringList());
        edit(book, field::ownerId, "nobody");
        edit(findRecord(rig.database(), {Kind::View, "v9"}), field::name, "R");
        QCOMPARE(differing(), QStringList());
    }
};

TABWARDEN_SUITE(DatabaseTest)

} // namespace tw::test

#include "databasetest.moc"
