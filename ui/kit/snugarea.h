#pragma once

#include <QScrollArea>

namespace tw {

/// A scroll area that is as tall as its content, up to a limit, and scrolls beyond that.
class SnugArea : public QScrollArea {
    Q_OBJECT

public:
    explicit SnugArea(QLayout* content);

    void setTallest(int height);

    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    QSize sizeHint() const override { return {400, heightForWidth(width())}; }
    QSize minimumSizeHint() const override { return {}; }

protected:
    bool event(QEvent* event) override;

private:
    int m_tallest = QWIDGETSIZE_MAX;
};

} // namespace tw
