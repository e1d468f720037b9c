#pragma once

#include "services/documents/document.h"
#include "services/domain/login.h"
#include "services/site/site.h"

namespace tw {

/// A workbook or data source of the other site, with all that is to come along.
struct Parcel {
    Record item;
    QString file;
    Document document;
    QStringList hiddenSheets;
    /// Those whose passwords are embedded.
    QList<Login> embeddedLogins;
};

Task<Parcel> fetchParcel(Site* source, Record item, QString folder, bool withExtract, std::stop_token stop);

} // namespace tw
