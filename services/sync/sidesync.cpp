#include "services/cache/query.h"
#include "services/core/text.h"
#include "services/sync/fetchers.h"
#include "services/tableau/sidelists.h"

namespace tw {

Task<FetchResult> fetchWhole(FetchContext context) {
    const ListedRows list = co_await readSideList(&context.site->session(), context.stream->kind, context.stop);
    const auto stored = context.site->cache().write([list, stream = context.stream](Store& store) {
        store.putListed(list.records, Store::Shape::Whole);
        const QStringList unlisted = store.database().texts("SELECT id FROM " + stream->table +
                                                                " WHERE id NOT IN (SELECT value FROM json_each(?))",
                                                            {idsOf(list.records)});
        for (const QString& id : list.whole ? unlisted : QStringList()) {
            if (!wasWrittenLately(store.database(), id)) {
                store.remove({stream, id});
            }
        }
    });
    co_await stored;
    if (list.whole) {
        co_return FetchResult();
    }
    co_return FetchResult{StreamState::Partial, Tr::tr("Tableau returned only part of this list.")};
}

} // namespace tw
