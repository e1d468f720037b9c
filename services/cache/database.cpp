#include "services/cache/database.h"

#include "services/cache/sqlitehandle.h"
#include "services/core/error.h"
#include "services/core/text.h"

#include <QDeadlineTimer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QScopedValueRollback>
#include <QSqlQuery>

namespace tw {
namespace {

using sqlite::Code;

constexpr int maxIdleStatements = 200;

QVariant bindable(const QVariant& value) {
    switch (value.typeId()) {
    case QMetaType::UnknownType:
    case QMetaType::Bool:
    case QMetaType::Int:
    case QMetaType::LongLong:
    case QMetaType::Double:
        return value;
    case QMetaType::QStringList:
        return QString::fromUtf8(
            QJsonDocument(QJsonArray::fromStringList(value.toStringList())).toJson(QJsonDocument::Compact));
    default:
        const QString text = value.toString();
        // The driver would bind a null text as NULL, and SQLite would take a first U+FEFF for a byte order mark.
        if (text.isNull()) {
            return QStringLiteral("");
        }
        return text.startsWith(QChar::ByteOrderMark) || text.startsWith(QChar::ByteOrderSwapped)
                   ? QChar(QChar::ByteOrderMark) + text
                   : text;
    }
}

bool isMainFileSound(const QSqlDatabase& connection) {
    QSqlQuery query(connection);
    if (query.exec("PRAGMA main.quick_check(1)") && query.next()) {
        return query.value(0) == "ok";
    }
    const Code code = sqlite::codeOf(query.lastError());
    return code != Code::Corrupt && code != Code::NotADatabase;
}

QString reasonOf(const QSqlError& error) {
    return error.databaseText().isEmpty() ? error.driverText() : error.databaseText();
}

Error cannotWrite(const QString& path, const QString& reason) {
    return Error(Fault::Storage, Tr::tr("Cannot write the cache at %1: %2. Check that the disk is not full and the "
                                        "folder is writable, then try again. Data that was already saved is kept.")
                                     .arg(path, reason));
}

} // namespace

/// Unlike one from QSqlDatabase::addDatabase, it has no name in a list that all threads share, and closes by itself.
class Database::Connection : public QSqlDatabase {
public:
    Connection() : QSqlDatabase(QStringLiteral("QSQLITE")) {}

    sqlite::Watch watch;
};

struct Database::Statement {
    QSqlQuery query;
    /// For each `?`, the index of its argument.
    QList<int> arguments;
    sqlite::Tables tables;
};

Database::Database(const QString& path) : m_path(path), m_connection(std::make_unique<Connection>()) {
    if (!m_connection->isValid()) {
        throw Error(Fault::Storage, Tr::tr("Qt's driver for SQLite is missing. Install it (the package "
                                           "libqt6sql6-sqlite), or install Tabwarden again."));
    }

    m_connection->setDatabaseName(path);
    m_connection->setConnectOptions("QSQLITE_BUSY_TIMEOUT=15000");
    if (!m_connection->open()) {
        throw cannotWrite(path, m_connection->lastError().databaseText());
    }
    static const bool isLinked = [] {
        Connection scratch;
        return sqlite::isLinkedLibrary(scratch);
    }();
    if (!isLinked) {
        throw Error(Fault::Storage, Tr::tr("Qt's SQLite driver uses its own copy of SQLite, not the one that Tabwarden "
                                           "was built with. Use a Qt that was configured with -system-sqlite."));
    }
    sqlite::registerFunctions(*m_connection);
    sqlite::interruptOn(*m_connection, &m_stop);
    sqlite::watchWith(*m_connection, &m_connection->watch);
}

Database::~Database() = default;

void Database::script(const QString& sql) {
    for (const QString& statement : statementsIn(sql)) {
        run(statement);
    }
}

void Database::run(const QString& sql, const QVariantList& arguments) {
    eachRow(sql, arguments, [](const Row&) {});
}

qint64 Database::insert(const QString& sql, const QVariantList& arguments) {
    qint64 number = 0;
    execute(sql, arguments, [&number](const QSqlQuery& query) { number = query.lastInsertId().toLongLong(); });
    return number;
}

QVariant Database::value(const QString& sql, const QVariantList& arguments) {
    QVariant first;
    execute(sql, arguments, [&first](QSqlQuery& query) { first = query.next() ? Row(query).at(0) : QVariant(); });
    return first;
}

void Database::eachRow(const QString& sql, const QVariantList& arguments, const RowVisitor& visit) {
    execute(sql, arguments, [&visit](QSqlQuery& query) {
        for (const Row row(query); query.isSelect() && query.next();) {
            visit(row);
        }
    });
}

void Database::execute(const QString& sql, const QVariantList& arguments, const std::function<void(QSqlQuery&)>& read) {
    // Taken out while it runs, since `read` may run the same SQL. After a failure it is not put back.
    std::shared_ptr<Statement> statement = m_idle.take(sql);
    if (!statement) {
        statement = prepare(sql);
    }
    const QDeadlineTimer quick(10);
    QSqlQuery& query = statement->query;
    for (int place = 0; place < statement->arguments.size(); ++place) {
        query.bindValue(place, bindable(arguments.value(statement->arguments.at(place))));
    }
    const qint64 changesBefore = statement->tables.written.isEmpty() ? 0 : sqlite::totalChanges(*m_connection);
    m_read += statement->tables.read;
    if (query.exec()) {
        read(query);
    }
    check(query.lastError());
    if (!statement->tables.written.isEmpty()) {
        // Until it is finished, SQLite does not count the rows of a statement that returns some.
        query.finish();
        m_changed += sqlite::totalChanges(*m_connection) == changesBefore ? QSet<QString>() : statement->tables.written;
    }
    // A slow one gains nothing by being kept, and would hold on to its arguments and last row, which may be large.
    if (quick.hasExpired()) {
        return;
    }
    query.finish();
    if (m_idle.size() >= maxIdleStatements) {
        m_idle.clear();
    }
    m_idle.insert(sql, statement);
}

std::shared_ptr<Database::Statement> Database::prepare(const QString& sql) {
    auto statement = std::make_shared<Statement>(Statement{QSqlQuery(*m_connection)});
    // Qt knows no numbered arguments, so each becomes a plain one. Literals are passed over.
    static const QRegularExpression argument(R"('[^']*'(*SKIP)(*FAIL)|\?(\d*))");
    int highest = 0;
    for (const QRegularExpressionMatch& match : argument.globalMatch(sql)) {
        const int number = match.capturedLength(1) > 0 ? match.captured(1).toInt() : highest + 1;
        highest = std::max(highest, number);
        statement->arguments << number - 1;
    }
    statement->query.setForwardOnly(true);
    m_connection->watch.tables = &statement->tables;
    statement->query.prepare(QString(sql).replace(argument, "?"));
    m_connection->watch.tables = nullptr;
    check(statement->query.lastError());
    return statement;
}

void Database::transaction(const std::function<void()>& work) {
    run("BEGIN IMMEDIATE");
    // It fails harmlessly after an error that SQLite rolled back itself.
    auto rollBack = qScopeGuard([this] { m_connection->rollback(); });
    work();
    run("COMMIT");
    rollBack.dismiss();
}

bool Database::beginSnapshot() {
    if (m_isInSnapshot) {
        return false;
    }
    run("BEGIN");
    auto rollBack = qScopeGuard([this] { m_connection->rollback(); });
    // A transaction sees each file as it is when that is first read.
    run("SELECT (SELECT count(*) FROM main.site), (SELECT count(*) FROM mirror.mirrored_site)");
    rollBack.dismiss();
    return m_isInSnapshot = true;
}

void Database::endSnapshot(bool isOutermost) {
    if (isOutermost) {
        m_isInSnapshot = false;
        // Committing keeps the temporary views.
        if (!m_connection->commit()) {
            m_connection->rollback();
        }
    }
}

Table Database::readOnlyQuery(const QString& sql, qsizetype maxRows, QStringList* named) {
    // The first use of a table-valued function registers it, which the authorizer would take for a write.
    run("SELECT 1 FROM json_each('[]'), json_tree('[]')");
    const auto refuse = [] {
        return Error(Fault::BadInput,
                     Tr::tr("Queries are read-only and cannot change the cache. Enter a single SELECT statement."));
    };
    const auto checkQuery = [&](const QSqlError& error) {
        const Code code = sqlite::codeOf(error);
        if (code == Code::Denied || (code == Code::Error && error.databaseText().startsWith("cannot modify"))) {
            throw refuse();
        }
        if (code == Code::Error || code == Code::TooBig || (error.isValid() && error.nativeErrorCode().isEmpty())) {
            throw Error(Fault::BadInput, Tr::tr("The query cannot run: %1. You can query SQL views such as workbooks "
                                                "and users; the manual lists them all.")
                                             .arg(reasonOf(error)));
        }
        check(error);
    };
    Table table;
    sqlite::Tables tables;
    const QScopedValueRollback watching(m_connection->watch, {&tables, true});
    sqlite::withSmallValues(*m_connection, [&] {
        const sqlite::LoneQuery lone = sqlite::loneQueryIn(*m_connection, sql);
        checkQuery(lone.error);
        if (lone.sql.isEmpty()) {
            throw refuse();
        }
        for (const QString& name : lone.columns) {
            QString key = name;
            for (int copy = 2; table.columns.find(key) != nullptr; ++copy) {
                key = name + '_' + QString::number(copy);
            }
            table.columns.text(Key<QString>(key), key);
        }
        QSqlQuery query(*m_connection);
        query.setForwardOnly(true);
        query.exec(lone.sql);
        while (query.isActive() && query.next()) {
            if (table.rows.size() == maxRows) {
                table.truncated = true;
                return;
            }
            QVariantList& values = table.rows.emplace_back();
            for (int index = 0; index < table.columns.size(); ++index) {
                const QVariant value = Row(query).at(index);
                values << (value.typeId() == QMetaType::QByteArray ? value.toString() : value);
            }
        }
        checkQuery(query.lastError());
    });
    m_read += tables.read;
    if (named != nullptr) {
        *named = tables.named.values();
    }
    return table;
}

void Database::erase() {
    // Touching the schema first keeps the file in WAL mode; that this may fail is the point of erasing.
    QSqlQuery(*m_connection).exec("SELECT 1 FROM sqlite_schema");
    sqlite::withReset(*m_connection, [this] { run("VACUUM"); });
}

void Database::check(const QSqlError& error) const {
    if (!error.isValid()) {
        return;
    }
    const QString reason = reasonOf(error);
    switch (sqlite::codeOf(error)) {
    case Code::Interrupt:
        throw Error(Fault::Cancelled, Tr::tr("Cancelled."));
    case Code::Corrupt:
    case Code::NotADatabase:
        // With the mirror attached, SQLite does not say which of the two files it means.
        if (m_path.endsWith(".record") && !isMainFileSound(*m_connection)) {
            throw Error(Fault::Damaged, Tr::tr("The record file %1, which holds the plan history and the history of "
                                               "site changes, is damaged and was left as it is. A sync cannot rebuild "
                                               "it. Restore it from a backup, or move it away to start a new one.")
                                            .arg(m_path));
        }
        throw Error(
            Fault::Damaged,
            Tr::tr("The cache is damaged (%1). Run a sync, which sets the damaged file aside and rebuilds the cache.")
                .arg(reason));
    case Code::Busy:
        throw Error(
            Fault::Busy,
            Tr::tr("Another program has kept the cache at %1 locked for too long. Close that program and try again.")
                .arg(m_path));
    case Code::Full:
    case Code::Io:
    case Code::CannotOpen:
    case Code::ReadOnly:
        throw cannotWrite(m_path, reason);
    default:
        throw Error(Fault::Storage, Tr::tr("Cannot use the cache at %1: %2.").arg(m_path, reason));
    }
}

QStringList statementsIn(QString script) {
    static const QRegularExpression comment("--.*");
    QStringList statements = script.remove(comment).split(';');
    statements.removeIf([](const QString& statement) { return statement.trimmed().isEmpty(); });
    return statements;
}

QVariant numberList(const QList<qint64>& numbers) {
    QByteArrayList texts;
    std::ranges::transform(numbers, std::back_inserter(texts),
                           [](qint64 number) { return QByteArray::number(number); });
    return QString::fromLatin1('[' + texts.join(',') + ']');
}

} // namespace tw
