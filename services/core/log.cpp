#include "services/core/log.h"

namespace tw {

Q_LOGGING_CATEGORY(logApp, "tabwarden.app", QtWarningMsg)
Q_LOGGING_CATEGORY(logCache, "tabwarden.cache", QtWarningMsg)
Q_LOGGING_CATEGORY(logHttp, "tabwarden.http", QtWarningMsg)
Q_LOGGING_CATEGORY(logKeychain, "tabwarden.keychain", QtWarningMsg)
Q_LOGGING_CATEGORY(logPlan, "tabwarden.plan", QtWarningMsg)
Q_LOGGING_CATEGORY(logSession, "tabwarden.session", QtWarningMsg)
Q_LOGGING_CATEGORY(logSync, "tabwarden.sync", QtWarningMsg)
Q_LOGGING_CATEGORY(logWatch, "tabwarden.watch", QtWarningMsg)

} // namespace tw
