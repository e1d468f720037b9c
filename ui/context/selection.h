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

    /// `only` is the record of a single key, if the caller has it at hand.
    void set(QWidget* source, const QList<RowKey>& keys, const Record& only = {});
    /// Nothing is selected until the cache has been asked for these.
    void setItems(QWidget* source, const QList<ItemRef>& items);
    /// If it is that widget's.
    void clearFrom(const QWidget* source);

    QWidget* source() const { return m_source; }
    const QList<RowKey>& keys() const { return m_keys; }
    /// Null unless exactly one is selected, and has been read.
    const Record& only() const { return m_only; }
    bool isOnly(const ItemRef& item) const { return !m_only.isNull() && m_only.ref() == item; }
    /// Nothing is selected, and nothing is being looked up.
    bool isEmpty() const { return m_keys.isEmpty() && m_items.isEmpty(); }
    bool isOne(Kind kind) const { return m_keys.size() == 1 && m_keys.first().stream->kind == kind; }
    bool isAll(const Kinds& kinds) const;

    /// Whether a view that gets the focus in that way takes the selection. Coming back from a dialog or from another
    /// program is no choice, so it takes only one that is empty.
    bool followsFocus(Qt::FocusReason reason) const { return reason != Qt::ActiveWindowFocusReason || isEmpty(); }

    /// Calls back now, or as soon as `keys` and `only` are those of what is selected.
    void whenKnown(QObject* context, const std::function<void()>& run);
    /// Selects one item, and calls back once it has been read, unless something else was selected meanwhile.
    void selectThen(QWidget* source, const ItemRef& item, const std::function<void()>& run);
    /// Reads the selected records. It does not call back if they have all just vanished.
    void withRecords(QObject* context, const std::function<void(const QList<Record>&)>& run);

signals:
    void changed();
    void becameKnown();

private:
    Reloader::Read prepare();

    OpenSite& m_site;
    QPointer<QWidget> m_source;
    /// Those whose keys are being looked up.
    QList<ItemRef> m_items;
    QList<RowKey> m_keys;
    Record m_only;
    bool m_isKnown = true;
    Reloader m_reloader;
};

} // namespace tw
