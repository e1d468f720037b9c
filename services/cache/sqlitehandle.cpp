#include "services/cache/sqlitehandle.h"

#include "services/core/text.h"
#include "services/domain/stream.h"
#include "services/domain/timing.h"

#include <QJsonDocument>
#include <QScopeGuard>
#include <QSqlDriver>
#include <QSqlQuery>

#include <sqlite3.h>

namespace tw::sqlite {
namespace {

constexpr int maxUserValueBytes = 16 << 20;

sqlite3* handleOf(const QSqlDatabase& connection) {
    return *static_cast<sqlite3* const*>(connection.driver()->handle().constData());
}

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

/// Its arguments are a task's `timingKeys`.
void countRuns(sqlite3_context* context, int count, sqlite3_value** arguments) {
    Record task(stream(Kind::ExtractRefreshTask));
    for (int index = 0; index < count; ++index) {
        const QByteArray text = reinterpret_cast<const char*>(sqlite3_value_text(arguments[index]));
        const bool isList = task.stream().column(timingKeys()[index])->type == Type::List;
        task.set(timingKeys()[index], isList ? QJsonDocument::fromJson(text).toVariant() : QString::fromUtf8(text));
    }
    // The zone moves the runs, and does not change their number.
    sqlite3_result_int64(context, hoursOfTask(task, QTimeZone::utc()).size());
}

int authorize(void* data, int action, const char* table, const char* /*column*/, const char* /*database*/,
              const char* view) {
    const Watch& watch = *static_cast<const Watch*>(data);
    if (watch.tables != nullptr && action == SQLITE_READ) {
        watch.tables->read << table;
        if (view == nullptr || findStream(view) == nullptr) {
            watch.tables->named << table;
        }
    } else if (watch.tables != nullptr &&
               (action == SQLITE_INSERT || action == SQLITE_UPDATE || action == SQLITE_DELETE)) {
        watch.tables->written << table;
    }
    const bool reads =
        action == SQLITE_SELECT || action == SQLITE_READ || action == SQLITE_FUNCTION || action == SQLITE_RECURSIVE;
    return reads || !watch.allowsOnlyReading ? SQLITE_OK : SQLITE_DENY;
}

int isStopped(void* stop) {
    return static_cast<const std::stop_token*>(stop)->stop_requested() ? 1 : 0;
}

} // namespace

Code codeOf(const QSqlError& error) {
    // The upper bits of an extended code only give detail.
    return Code(error.nativeErrorCode().toInt() & 0xFF);
}

bool isLinkedLibrary(QSqlDatabase& scratch) {
    scratch.setDatabaseName(":memory:");
    if (!scratch.open()) {
        return false;
    }
    QSqlQuery query(scratch);
    return query.exec("SELECT sqlite_source_id()") && query.next() &&
           query.value(0).toString() == QLatin1String(sqlite3_sourceid());
}

void registerFunctions(const QSqlDatabase& connection) {
    sqlite3* handle = handleOf(connection);
    constexpr int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC;
    sqlite3_create_function(handle, "fingerprint", -1, flags, nullptr, fingerprint, nullptr, nullptr);
    sqlite3_create_function(handle, "runs_a_week", int(timingKeys().size()), flags, nullptr, countRuns, nullptr,
                            nullptr);
    sqlite3_create_function(handle, "fold", 1, flags, nullptr, fold, nullptr, nullptr);
}

void interruptOn(const QSqlDatabase& connection, std::stop_token* stop) {
    sqlite3_progress_handler(handleOf(connection), 10000, isStopped, stop);
}

void watchWith(const QSqlDatabase& connection, Watch* watch) {
    sqlite3_set_authorizer(handleOf(connection), authorize, watch);
}

qint64 totalChanges(const QSqlDatabase& connection) {
    return sqlite3_total_changes(handleOf(connection));
}

void withSmallValues(const QSqlDatabase& connection, const std::function<void()>& work) {
    sqlite3* handle = handleOf(connection);
    const int usualLength = sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, maxUserValueBytes);
    const auto restore = qScopeGuard([&] { sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, usualLength); });
    work();
}

LoneQuery loneQueryIn(const QSqlDatabase& connection, const QString& text) {
    sqlite3* handle = handleOf(connection);
    const QByteArray bytes = text.toUtf8();
    const char* rest = bytes.constData();
    std::array<sqlite3_stmt*, 2> statements{};
    const auto finalize = qScopeGuard([&] { std::ranges::for_each(statements, sqlite3_finalize); });
    for (sqlite3_stmt*& statement : statements) {
        if (const int result = sqlite3_prepare_v2(handle, rest, -1, &statement, &rest); result != SQLITE_OK) {
            return {.error = QSqlError({}, QString::fromUtf8(sqlite3_errmsg(handle)), QSqlError::StatementError,
                                       QString::number(result))};
        }
    }
    const auto [first, second] = statements;
    if (first == nullptr || second != nullptr || sqlite3_stmt_readonly(first) == 0) {
        return {};
    }
    LoneQuery query{QString::fromUtf8(sqlite3_sql(first))};
    for (int index = 0; index < sqlite3_column_count(first); ++index) {
        query.columns << QString::fromUtf8(sqlite3_column_name(first, index));
    }
    return query;
}

void withReset(const QSqlDatabase& connection, const std::function<void()>& work) {
    sqlite3* handle = handleOf(connection);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_RESET_DATABASE, 1, nullptr);
    const auto restore =
        qScopeGuard([handle] { sqlite3_db_config(handle, SQLITE_DBCONFIG_RESET_DATABASE, 0, nullptr); });
    work();
}

} // namespace tw::sqlite
