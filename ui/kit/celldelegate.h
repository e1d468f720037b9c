#pragma once

#include <QPainter>
#include <QStyledItemDelegate>

namespace tw {

/// Draws the custom roles of models/display.h: icons by name, tags as chips, tones and links.
class CellDelegate : public QStyledItemDelegate {
    Q_OBJECT
public:
    using QStyledItemDelegate::QStyledItemDelegate;
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override;
};

} // namespace tw
