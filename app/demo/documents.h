#pragma once

#include "app/demo/content.h"

namespace tw::demo {

/// The file of one of the generated workbooks or data sources. It agrees with the Metadata API. A workbook's file also
/// has a sheet that is not published as a view.
QByteArray documentOf(Content& content, const QString& path, const Item& item);

/// Sets up a data source to replace: the one that most workbooks use. It and those workbooks get an earlier revision,
/// and it gets a successor that lacks `fieldThatSuccessorsLack`. Returns the successor's id; the successor's `reads` is
/// the old data source.
QString addSuccessorSource(Content& content);

/// The JSON of a flow, which fills its department's daily summary.
QByteArray flowFileOf(const Item& item);

} // namespace tw::demo
