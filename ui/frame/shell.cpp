#include "ui/frame/shell.h"

namespace tw {

QList<Record> Shell::selected() const {
    QList<Record> records;
    for (const RowKey& key : selection.keys()) {
        if (const Record record = recordAt(site.database(), key); !record.isNull()) {
            records << record;
        }
    }
    return records;
}

} // namespace tw
