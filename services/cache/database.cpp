#include "services/cache/database.h"

#include "services/core/error.h"
#include "services/core/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QScopeGuard>

#include <sqlite3.h>

namespace tw {
namespace {

constexpr int busyMilliseconds = 15000;
constexpr int maxIdleStatements = 200;
constexpr int maxUserValueBytes = 16 << 20;

void fold(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
    if (const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(arguments[0]))) {
        const QByteArray result = folded(QString::fromUtf8(text)).toUtf8();
        sqlite3_result_text(context, result.constData(), int(result.size()), SQLITE_TRANSIENT);
    }
}

/// fingerprint(tags as JSON, value, ...).
void fingerprint(sqlite3_context* context, int count, sqlite3_value** arguments) {
    QStringList values;
    for (int index = 0; index < count; ++index) {
        values << QString::fromUtf8(reinterpret_cast<const char*>(sqlite3_value_text(arguments[index])));
    }
    const QByteArray result =
        fingerprintOf(QJsonDocument::fromJson(values.value(0).toUtf8()).toVariant().toStringList(), values.mid(1))
            .toLatin1();
    sqlite3_result_text(context, result.constData(), int(result.size()), SQLITE_TRANSIENT);
}

int bind(sqlite3_stmt* statement, int index, const QVariant& value) {
    switch (value.typeId()) {
    case QMetaType::UnknownType:
        return sqlite3_bind_null(statement, index);
    case QMetaType::Bool:
    case QMetaType::Int:
    case QMetaType::LongLong:
        return sqlite3_bind_int64(statement, index, value.toLongLong());
    case QMetaType::QStringList:
        return bind(statement, index, QJsonArray::fromStringList(value.toStringList()));
    default:
        const QByteArray text = value.typeId() == QMetaType::QJsonArray
                                    ? QJsonDocument(value.toJsonArray()).toJson(QJsonDocument::Compact)
                                    : value.toString().toUtf8();
        return sqlite3_bind_text(statement, index, text.constData(), int(text.size()), SQLITE_TRANSIENT);
    }
}

int onlyReads(void* /*data*/, int action, const char*, const char*, const char*, const char*) {
    const bool reads =
        action == SQLITE_SELECT || action == SQLITE_READ || action == SQLITE_FUNCTION || action == SQLITE_RECURSIVE;
    return reads ? SQLITE_OK : SQLITE_DENY;
}

bool isMainFileSound(sqlite3* handle) {
    const auto failUnlessOk = [](void*, int, char** values, char**) { return qstrcmp(values[0], "ok"); };
    const int result = sqlite3_exec(handle, "PRAGMA main.quick_check(1)", failUnlessOk, nullptr, nullptr);
    return result != SQLITE_ABORT && result != SQLITE_CORRUPT && result != SQLITE_NOTADB;
}

int isStopped(void* stop) {
    return static_cast<const std::stop_token*>(stop)->stop_requested() ? 1 : 0;
}

} // namespace

QVariant Row::value(int index) const {
    switch (sqlite3_column_type(m_statement, index)) {
    case SQLITE_NULL:
        return {};
    case SQLITE_INTEGER:
        return number(index);
    case SQLITE_FLOAT:
        return sqlite3_column_double(m_statement, index);
    default:
        return text(index);
    }
}

QVariant Row::value(int index, Type type) const {
    QVariant raw = value(index);
    if (raw.isNull() || (type != Type::Boolean && type != Type::List)) {
        return raw;
    }
    if (type == Type::Boolean) {
        return raw.toBool();
    }
    return QJsonDocument::fromJson(raw.toString().toUtf8()).toVariant().toStringList();
}

QByteArrayView Row::bytes(int index) const {
    const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(m_statement, index));
    return {text, sqlite3_column_bytes(m_statement, index)};
}

QString Row::text(int index) const {
    return QString::fromUtf8(bytes(index));
}

qint64 Row::number(int index) const {
    return sqlite3_column_int64(m_statement, index);
}

Database::Database(const QString& path) : m_path(path), m_handle(nullptr, sqlite3_close_v2) {
    sqlite3* handle = nullptr;
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    const int result = sqlite3_open_v2(path.toUtf8().constData(), &handle, flags, nullptr);
    m_handle.reset(handle);
    check(result);
    check(sqlite3_busy_timeout(handle, busyMilliseconds));
    sqlite3_progress_handler(handle, 10000, isStopped, &m_stop);
    check(sqlite3_create_function(handle, "fingerprint", -1, SQLITE_UTF8 | SQLITE_DETERMINISTIC, nullptr, fingerprint,
                                  nullptr, nullptr));
    check(sqlite3_create_function(handle, "fold", 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC, nullptr, fold, nullptr,
                                  nullptr));
}

Database::~Database() {
    std::ranges::for_each(m_idle, sqlite3_finalize);
}

void Database::script(const QString& sql) {
    check(sqlite3_exec(m_handle.get(), sql.toUtf8().constData(), nullptr, nullptr, nullptr));
}

void Database::run(const QString& sql, const QVariantList& arguments) {
    each(sql, arguments, [](const Row&) {});
}

void Database::each(const QString& sql, const QVariantList& arguments, const std::function<void(const Row&)>& visit) {
    sqlite3_stmt* statement = m_idle.take(sql);
    if (statement == nullptr) {
        check(sqlite3_prepare_v2(m_handle.get(), sql.toUtf8().constData(), -1, &statement, nullptr));
    }
    const auto giveBack = qScopeGuard([&] {
        sqlite3_reset(statement);
        sqlite3_clear_bindings(statement);
        if (m_idle.size() >= maxIdleStatements) {
            std::ranges::for_each(std::exchange(m_idle, {}), sqlite3_finalize);
        }
        sqlite3_finalize(std::exchange(m_idle[sql], statement));
    });
    for (int index = 0; index < arguments.size(); ++index) {
        check(bind(statement, index + 1, arguments[index]));
    }
    int result = SQLITE_OK;
    while ((result = sqlite3_step(statement)) == SQLITE_ROW) {
        visit(Row(statement));
    }
    check(result);
}

QVariant Database::value(const QString& sql, const QVariantList& arguments) {
    QVariant first;
    bool seen = false;
    each(sql, arguments, [&](const Row& row) {
        if (!std::exchange(seen, true)) {
            first = row.value(0);
        }
    });
    return first;
}

QStringList Database::texts(const QString& sql, const QVariantList& arguments) {
    QStringList found;
    each(sql, arguments, [&](const Row& row) { found << row.text(0); });
    return found;
}

qint64 Database::lastInsertedRow() const {
    return sqlite3_last_insert_rowid(m_handle.get());
}

void Database::transaction(const std::function<void()>& work) {
    run("BEGIN IMMEDIATE");
    // After a commit, or an error that SQLite rolled back itself, this has nothing to do.
    const auto rollBack = qScopeGuard([this] {
        if (sqlite3_get_autocommit(m_handle.get()) == 0) {
            sqlite3_exec(m_handle.get(), "ROLLBACK", nullptr, nullptr, nullptr);
        }
    });
    work();
    run("COMMIT");
}

Table Database::readOnlyQuery(const QString& sql, qsizetype maxRows) {
    sqlite3* handle = m_handle.get();
    // The first use of a table-valued function registers it, which the authorizer would take for a write.
    run("SELECT 1 FROM json_each('[]'), json_tree('[]')");
    sqlite3_stmt* statement = nullptr;
    sqlite3_stmt* second = nullptr;

    sqlite3_set_authorizer(handle, onlyReads, nullptr);

    const int usualLength = sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, maxUserValueBytes);
    const auto restore = qScopeGuard([&] {
        sqlite3_finalize(statement);
        sqlite3_finalize(second);
        sqlite3_set_authorizer(handle, nullptr, nullptr);

        sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, usualLength);
    });
    const auto refuse = [] {
        return Error(Fault::BadInput, Tr::tr("The cache is read-only here. Give one SELECT statement."));
    };
    const auto checkQuery = [&](int result) {
        const QString reason = QString::fromUtf8(sqlite3_errmsg(handle));
        if (result == SQLITE_AUTH || (result == SQLITE_ERROR && reason.startsWith("cannot modify"))) {
            throw refuse();
        }
        if (result == SQLITE_ERROR || result == SQLITE_TOOBIG) {
            throw Error(
                Fault::BadInput,
                Tr::tr("The query cannot run: %1. Each stream has a view of its name, such as workbooks.").arg(reason));
        }
        check(result);
    };

    const QByteArray text = sql.toUtf8();
    const char* rest = nullptr;
    checkQuery(sqlite3_prepare_v2(handle, text.constData(), -1, &statement, &rest));
    checkQuery(sqlite3_prepare_v2(handle, rest, -1, &second, nullptr));
    if (statement == nullptr || second != nullptr || sqlite3_stmt_readonly(statement) == 0) {
        throw refuse();
    }
    Table table;
    const int width = sqlite3_column_count(statement);
    for (int index = 0; index < width; ++index) {
        const QString name = QString::fromUtf8(sqlite3_column_name(statement, index));
        QString key = name;
        for (int copy = 2; table.keys.contains(key); ++copy) {
            key = name + '_' + QString::number(copy);
        }
        table.keys << key;
    }
    int result = SQLITE_OK;
    while ((result = sqlite3_step(statement)) == SQLITE_ROW) {
        if (table.rows.size() == maxRows) {
            table.truncated = true;
            return table;
        }
        QVariantList& values = table.rows.emplace_back();
        for (int index = 0; index < width; ++index) {
            values << Row(statement).value(index);
        }
    }
    checkQuery(result);
    return table;
}

void Database::erase() {
    // Touching the schema first keeps the file in WAL mode; that this may fail is the point of erasing.
    sqlite3_exec(m_handle.get(), "SELECT 1 FROM sqlite_schema", nullptr, nullptr, nullptr);
    sqlite3_db_config(m_handle.get(), SQLITE_DBCONFIG_RESET_DATABASE, 1, nullptr);
    const auto restore =
        qScopeGuard([this] { sqlite3_db_config(m_handle.get(), SQLITE_DBCONFIG_RESET_DATABASE, 0, nullptr); });
    script("VACUUM");
}

void Database::check(int result) const {
    if (result == SQLITE_OK || result == SQLITE_DONE) {
        return;
    }
    const QString reason = QString::fromUtf8(sqlite3_errmsg(m_handle.get()));
    switch (result) {
    case SQLITE_INTERRUPT:
        throw Error(Fault::Cancelled, Tr::tr("Cancelled."));
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        // With the mirror attached, SQLite does not say which of the two files it means.
        if (m_path.endsWith(".record") && !isMainFileSound(m_handle.get())) {
            throw Error(Fault::Damaged,
                        Tr::tr("%1, which holds the journal and the history, is damaged and was left as it is. No sync "
                               "can rebuild it. Restore it from a backup, or move it away to start a new one.")
                            .arg(m_path));
        }
        throw Error(Fault::Damaged,
                    Tr::tr("The cache is damaged (%1). Run a sync, which sets it aside and rebuilds it.").arg(reason));
    case SQLITE_BUSY:
        throw Error(Fault::Busy,
                    Tr::tr("Another program has held the cache at %1 locked for too long. Close it and try again.")
                        .arg(m_path));
    case SQLITE_FULL:
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
        throw Error(Fault::Storage, Tr::tr("Cannot write the cache at %1: %2. Check that the disk is not full and the "
                                           "folder is writable, then try again. What was saved is kept.")
                                        .arg(m_path, reason));
    default:
        throw Error(Fault::Storage, Tr::tr("The cache at %1 failed: %2.").arg(m_path, reason));
    }
}

} // namespace tw
