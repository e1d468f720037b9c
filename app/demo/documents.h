#pragma once

#include "app/demo/content.h"

namespace tw::demo {

/// The file of a workbook or data source that was there from the start. It agrees with the Metadata API. A workbook's
/// also has a sheet that is no view.
QByteArray documentOf(Content& content, const QString& path, const Item& item);

/// Makes the source that most workbooks read one to move off: it and they get an earlier revision, and it gets a
/// successor that lacks `fieldThatSuccessorsLack`. Returns the successor's id; its `reads` is the old source.
QString addSuccessorSource(Content& content);

} // namespace tw::demo
