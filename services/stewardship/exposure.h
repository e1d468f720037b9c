#pragma once

#include "services/domain/report.h"
#include "services/stewardship/sensitive.h"

namespace tw {

/// The columns that the patterns of one class name, each with the first pattern that does or the exception that takes
/// it out. The summary counts what each pattern matches. Throws Fault::BadInput for a bad pattern.
Report patternMatchesReport(const QList<KnownColumn>& columns, const QStringList& patterns);
/// One row for each sensitive column and class.
Report sensitiveColumnsReport(const SensitiveData& data);
/// One row for each exposed item and class, with how many people may view it and download it. The most open come first.
Report exposureReport(Database& database, const SensitiveData& data);
/// The people who may view an item, or may be able to: why, and whether they may download its data or its file.
Report exposedToReport(Database& database, const QString& itemId);

} // namespace tw
