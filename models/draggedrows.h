#pragma once

#include "services/cache/query.h"

#include <QMimeData>

namespace tw {

/// Table rows that are being dragged to a project. Their keys mean nothing outside this window.
class DraggedRows : public QMimeData {
    Q_OBJECT

public:
    static inline const QString mimeType = "application/x-tabwarden-rows";

    explicit DraggedRows(QList<RowKey> keys) : m_keys(std::move(keys)) { setData(mimeType, {}); }
    const QList<RowKey>& keys() const { return m_keys; }

private:
    QList<RowKey> m_keys;
};

} // namespace tw
