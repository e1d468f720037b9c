#pragma once

#include "services/cache/query.h"

#include <QPointer>
#include <QWidget>

namespace tw {

/// The items that actions act on: those selected in the table or tree that was used last.
class Selection : public QObject {
    Q_OBJECT
public:
    void set(QWidget* source, const QList<RowKey>& keys) {
        m_source = source;
        m_keys = keys;
        emit changed();
    }

    QWidget* source() const { return m_source; }
    const QList<RowKey>& keys() const { return m_keys; }
    bool isOne(Kind kind) const { return m_keys.size() == 1 && m_keys.first().stream->kind == kind; }

    bool isAll(const Kinds& kinds) const {
        return !m_keys.isEmpty() &&
               std::ranges::all_of(m_keys, [&kinds](const RowKey& key) { return kinds.contains(key.stream->kind); });
    }

signals:
    void changed();

private:
    QPointer<QWidget> m_source;
    QList<RowKey> m_keys;
};

} // namespace tw
