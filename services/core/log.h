#pragma once

#include "services/core/error.h"

#include <QLoggingCategory>

// One logging category for each area. Only warnings are printed unless QT_LOGGING_RULES asks for more. Users share
// their logs, so a line may contain kinds, ids, counts and codes, but never a name, an address, a secret or a message
// that could quote one.
namespace tw {

Q_DECLARE_LOGGING_CATEGORY(logApp)
Q_DECLARE_LOGGING_CATEGORY(logCache)
Q_DECLARE_LOGGING_CATEGORY(logHttp)
Q_DECLARE_LOGGING_CATEGORY(logKeychain)
Q_DECLARE_LOGGING_CATEGORY(logPlan)
Q_DECLARE_LOGGING_CATEGORY(logSession)
Q_DECLARE_LOGGING_CATEGORY(logSync)
Q_DECLARE_LOGGING_CATEGORY(logWatch)

/// The fault, HTTP status and Tableau code of an error: the parts that are safe to log.
QString codesOf(const Error& error);

/// Starts keeping the latest log lines of all areas in memory, whether or not they are printed. Warnings are left out,
/// since they quote messages.
void keepLog();
QString keptLog();

} // namespace tw
