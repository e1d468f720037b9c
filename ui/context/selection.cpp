#include "ui/context/selection.h"

namespace tw {

Selection::Selection(OpenSite& site) : m_site(site), m_reloader(site, [this] { return prepare(); }) {}

void Selection::set(QWidget* source, const QList<RowKey>& keys, const Record& only) {
    m_source = source;
    m_items.clear();
    m_only = keys == m_keys && only.isNull() ? m_only : only;
    m_keys = keys;
    m_isKnown = keys.size() != 1 || !m_only.isNull();
    m_reloader.restart();
    emit changed();
}

void Selection::setItems(QWidget* source, const QList<ItemRef>& items) {
    m_source = source;
    m_items = items;
    m_keys.clear();
    m_only = {};
    m_isKnown = items.isEmpty();
    m_reloader.restart();
    emit changed();
}

void Selection::clearFrom(const QWidget* source) {
    if (m_source == source) {
        set(nullptr, {});
    }
}

Reloader::Read Selection::prepare() {
    return [this, items = m_items, known = m_keys](Database& database) -> Reloader::Apply {
        QList<RowKey> keys = known;
        QSet<RowKey> seen;
        for (const ItemRef& item : items) {
            // A row of a query may give only an id, and several rows may give the same.
            const RowKey key = keyOf(database, item.isNull() ? itemWithId(database, item.id) : item);
            if (key.stream != nullptr && !seen.contains(key)) {
                seen << key;
                keys << key;
            }
        }
        return [this, keys, only = keys.size() == 1 ? recordAt(database, keys.first()) : Record()] {
            const bool differs = keys != m_keys || only.values() != m_only.values();
            m_items.clear();
            m_keys = keys;
            m_only = only;
            m_isKnown = true;
            if (differs) {
                emit changed();
            }
            emit becameKnown();
        };
    };
}

bool Selection::isAll(const Kinds& kinds) const {
    return !m_keys.isEmpty() &&
           std::ranges::all_of(m_keys, [&kinds](const RowKey& key) { return kinds.contains(key.stream->kind); });
}

void Selection::whenKnown(QObject* context, const std::function<void()>& run) {
    if (m_isKnown) {
        run();
    } else {
        connect(this, &Selection::becameKnown, context, run, Qt::SingleShotConnection);
    }
}

void Selection::selectThen(QWidget* source, const ItemRef& item, const std::function<void()>& run) {
    setItems(source, {item});
    whenKnown(source, [this, item, run] {
        if (isOnly(item)) {
            run();
        }
    });
}

void Selection::withRecords(QObject* context, const std::function<void(const QList<Record>&)>& run) {
    m_site.read(
        context, [keys = m_keys](Database& database) { return recordsAt(database, keys); },
        [run](const QList<Record>& records) {
            if (!records.isEmpty()) {
                run(records);
            }
        });
}

} // namespace tw
