#include "services/core/log.h"

#include <QDateTime>
#include <QMutex>

#include <deque>

namespace tw {
namespace {

/// The limit is per area, so that a sync's many HTTP lines do not push out its few decisions.
constexpr size_t mostKeptLines = 5000;

struct KeptLog {
    QMutex mutex;
    std::map<QByteArray, std::deque<std::pair<qint64, QString>>> byArea;
    qint64 count = 0;
    /// The areas whose lines QT_LOGGING_RULES asks for.
    QSet<QByteArray> shown;
    QtMessageHandler show = nullptr;
};

KeptLog& theKeptLog() {
    // It is never freed, since a thread may log while the program ends.
    static auto* log = new KeptLog;
    return *log;
}

void keepLine(QtMsgType type, const QMessageLogContext& context, const QString& text) {
    KeptLog& log = theKeptLog();
    const QByteArray area(context.category);
    if (type == QtDebugMsg && area.startsWith("tabwarden.")) {
        const QString time = QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs);
        const QMutexLocker locker(&log.mutex);
        auto& lines = log.byArea[area];
        lines.emplace_back(++log.count, time + ' ' + area + ": " + text);
        if (lines.size() > mostKeptLines) {
            lines.pop_front();
        }
        if (!log.shown.contains(area)) {
            return;
        }
    }
    log.show(type, context, text);
}

} // namespace

Q_LOGGING_CATEGORY(logApp, "tabwarden.app", QtWarningMsg)
Q_LOGGING_CATEGORY(logCache, "tabwarden.cache", QtWarningMsg)
Q_LOGGING_CATEGORY(logHttp, "tabwarden.http", QtWarningMsg)
Q_LOGGING_CATEGORY(logKeychain, "tabwarden.keychain", QtWarningMsg)
Q_LOGGING_CATEGORY(logPlan, "tabwarden.plan", QtWarningMsg)
Q_LOGGING_CATEGORY(logSession, "tabwarden.session", QtWarningMsg)
Q_LOGGING_CATEGORY(logSync, "tabwarden.sync", QtWarningMsg)
Q_LOGGING_CATEGORY(logWatch, "tabwarden.watch", QtWarningMsg)

QString codesOf(const Error& error) {
    return QString("fault %1, HTTP %2, code %3").arg(int(error.fault())).arg(error.status()).arg(error.code());
}

void keepLog() {
    KeptLog& log = theKeptLog();
    if (log.show != nullptr) {
        return;
    }
    for (const auto category : {logApp, logCache, logHttp, logKeychain, logPlan, logSession, logSync, logWatch}) {
        if (category().isDebugEnabled()) {
            log.shown << category().categoryName();
        }
    }
    log.show = qInstallMessageHandler(keepLine);
    static QLoggingCategory::CategoryFilter usual = nullptr;
    const auto filter = [](QLoggingCategory* category) {
        if (usual != nullptr) {
            usual(category);
        }
        if (QByteArrayView(category->categoryName()).startsWith("tabwarden.")) {
            category->setEnabled(QtDebugMsg, true);
        }
    };
    usual = QLoggingCategory::installFilter(filter);
}

QString keptLog() {
    KeptLog& log = theKeptLog();
    const QMutexLocker locker(&log.mutex);
    QMap<qint64, QString> inOrder;
    for (const auto& [area, lines] : log.byArea) {
        for (const auto& [number, line] : lines) {
            inOrder[number] = line;
        }
    }
    return inOrder.values().join('\n') + '\n';
}

} // namespace tw
