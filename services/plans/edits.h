#pragma once

#include "services/cache/database.h"
#include "services/plans/plan.h"
#include "services/tableau/xml.h"

namespace tw {

// Steps that set columns of an item: its name, description, project, owner, certification or site role.

/// `after` holds text by column key; flags are "true" or "false". Throws Fault::BadInput for what the kind does not
/// have.
Step editStep(Database& database, const Record& item, const QJsonObject& after);
/// One step for each item.
Plan planEdits(Database& database, const QList<Record>& items, const QJsonObject& after);
/// The columns of this kind that a step can set.
QStringList editableColumns(const Stream& stream);
/// The value of its `version` column, also for a record that has not been through the cache.
QString versionOf(const Record& item);
/// A sentence if the step was made from a list with another version of the item.
QString versionConflict(const Step& step, const Record& current);

/// The request's element for the columns among `values`.
XmlNode elementFor(const Stream& stream, const QJsonObject& values);
Record withValues(Record item, const QJsonObject& values);

Plan planCertify(Database& database, const QList<Record>& sources, bool certified, const std::optional<QString>& note);
/// Replaces text in each name that holds it.
Plan planRenames(Database& database, const QList<Record>& items, const QString& text, const QString& replacement);

} // namespace tw
