#pragma once

#include "services/documents/document.h"
#include "services/domain/login.h"
#include "services/site/site.h"

namespace tw {

/// A workbook or data source downloaded from the other site, with everything that is promoted along with it.
struct Parcel {
    Record item;
    QString file;
    Document document;
    QStringList hiddenSheets;
    /// The database accounts whose passwords are embedded in the item.
    QList<Login> embeddedLogins;
};

Task<Parcel> fetchParcel(Site* source, Record item, QString folder, bool withExtract, std::stop_token stop);

} // namespace tw
