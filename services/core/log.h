#pragma once

#include "services/core/error.h"

#include <QLoggingCategory>

// One category for each area. Only warnings show unless QT_LOGGING_RULES asks for more. People pass the log on, so a
// line has kinds, ids, counts and codes, and never a name, an address, a secret or a message that could quote one.
namespace tw {

Q_DECLARE_LOGGING_CATEGORY(logApp)
Q_DECLARE_LOGGING_CATEGORY(logCache)
Q_DECLARE_LOGGING_CATEGORY(logHttp)
Q_DECLARE_LOGGING_CATEGORY(logKeychain)
Q_DECLARE_LOGGING_CATEGORY(logPlan)
Q_DECLARE_LOGGING_CATEGORY(logSession)
Q_DECLARE_LOGGING_CATEGORY(logSync)
Q_DECLARE_LOGGING_CATEGORY(logWatch)

/// What a line may say about an error.
QString codesOf(const Error& error);

/// From now on, the latest lines of all areas are kept in memory, whether or not they show. Warnings are left out,
/// since they quote messages.
void keepLog();
QString keptLog();

} // namespace tw
