#pragma once

#include "models/display.h"

#include <QBoxLayout>
#include <QScrollArea>
#include <QSet>

#include <functional>

namespace tw {

class Banner;

/// The lines above a preview's steps: its warnings, and who gains and loses. It is as tall as they are, up to a limit.
class AttentionList : public QScrollArea {
    Q_OBJECT

public:
    AttentionList();

    void clear();
    /// With a button, if it has a text.
    Banner* addLine(Tone tone, const QString& text, const QString& buttonText = {},
                    const std::function<void()>& onClick = {});
    /// A line that opens to a list of names. One that was open under this id before is open again.
    void addPeople(const QString& id, const QString& text, QStringList names);
    void setTallest(int height);

    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    QSize sizeHint() const override { return {400, heightForWidth(width())}; }
    QSize minimumSizeHint() const override { return {}; }

protected:
    bool event(QEvent* event) override;

private:
    QVBoxLayout* m_lines;
    QSet<QString> m_open;
    int m_tallest = 360;
};

} // namespace tw
