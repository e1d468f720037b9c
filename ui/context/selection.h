#pragma once

#include "models/reloader.h"
#include "services/cache/query.h"
#include "ui/context/opensite.h"

#include <QPointer>
#include <QWidget>

namespace tw {

/// The items that actions act on: those selected in the table or tree that was used last.
class Selection : public QObject {
    Q_OBJECT

public:
    explicit Selection(OpenSite& site);

    /// Selects rows by key. If there is one key and the caller already has its record, pass that as `only`.
    void set(QWidget* source, const QList<RowKey>& keys, const Record& only = {});
    /// Selects items by reference. `keys` is empty until they have been looked up in the cache.
    void setItems(QWidget* source, const QList<ItemRef>& items);
    /// Clears the selection if it came from that widget.
    void clearFrom(const QWidget* source);

    QWidget* source() const { return m_source; }
    const QList<RowKey>& keys() const { return m_keys; }
    /// The selected record. Null unless exactly one item is selected and its record has been read.
    const Record& only() const { return m_only; }
    bool isOnly(const ItemRef& item) const { return !m_only.isNull() && m_only.ref() == item; }
    /// Nothing is selected, and nothing is being looked up.
    bool isEmpty() const { return m_keys.isEmpty() && m_items.isEmpty(); }
    bool isOne(Kind kind) const { return m_keys.size() == 1 && m_keys.first().stream->kind == kind; }
    bool isAll(const Kinds& kinds) const;

    /// Whether a view that gets the focus for this reason should take over the selection. Returning from a dialog or
    /// another program is not a choice by the user, so then it takes over only an empty selection.
    bool followsFocus(Qt::FocusReason reason) const { return reason != Qt::ActiveWindowFocusReason || isEmpty(); }

    /// Calls back as soon as `keys` and `only` are up to date with the selection, which may be at once.
    void whenKnown(QObject* context, const std::function<void()>& run);
    /// Selects one item, and calls back once it has been read, unless something else was selected meanwhile.
    void selectThen(QWidget* source, const ItemRef& item, const std::function<void()>& run);
    /// Reads the selected records and calls back with them, unless none of them exists any more.
    void withRecords(QObject* context, const std::function<void(const QList<Record>&)>& run);

signals:
    void changed();
    void becameKnown();

private:
    Reloader::Read prepare();

    OpenSite& m_site;
    QPointer<QWidget> m_source;
    /// The selected items whose keys are still being looked up.
    QList<ItemRef> m_items;
    QList<RowKey> m_keys;
    Record m_only;
    bool m_isKnown = true;
    Reloader m_reloader;
};

} // namespace tw
