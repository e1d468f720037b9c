#pragma once

#include <QLoggingCategory>

// One category for each area. Only warnings show unless QT_LOGGING_RULES asks for more. A line names kinds, ids and
// statuses, never a secret or a request's body.
namespace tw {

Q_DECLARE_LOGGING_CATEGORY(logApp)
Q_DECLARE_LOGGING_CATEGORY(logCache)
Q_DECLARE_LOGGING_CATEGORY(logHttp)
Q_DECLARE_LOGGING_CATEGORY(logKeychain)
Q_DECLARE_LOGGING_CATEGORY(logPlan)
Q_DECLARE_LOGGING_CATEGORY(logSession)
Q_DECLARE_LOGGING_CATEGORY(logSync)
Q_DECLARE_LOGGING_CATEGORY(logWatch)

} // namespace tw
