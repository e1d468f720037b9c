#include "services/cache/views.h"

#include "services/domain/values.h"

namespace tw {

void putViews(Store& store, const Record& workbook, const QList<Record>& views, bool written) {
    const QStringList listed = idsOf(views);
    const QStringList cached =
        store.database().texts("SELECT id FROM views_rows WHERE workbook_id = ?", {workbook.id()});
    for (const QString& id : cached) {
        if (!listed.contains(id)) {
            written ? store.removeWritten({Kind::View, id}) : store.remove({Kind::View, id});
        }
    }
    const Values ofWorkbook{{field::workbookId, workbook.id()},
                            {field::projectId, workbook[field::projectId]},
                            {field::ownerId, workbook[field::ownerId]}};
    for (const Record& view : views) {
        if (written) {
            store.putWritten(ofWorkbook.appliedTo(view));
        } else if (!cached.contains(view.id())) {
            store.put(ofWorkbook.appliedTo(view));
        }
    }
}

} // namespace tw
