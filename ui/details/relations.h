#pragma once

#include "services/cache/query.h"

namespace tw {

/// A tab of the details pane: other records that belong with this one.
struct Relation {
    QString title;
    Query query;
    QStringList columns;
};

QList<Relation> relationsOf(const Record& record);

} // namespace tw
