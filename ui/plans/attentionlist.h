#pragma once

#include "models/display.h"
#include "ui/kit/snugarea.h"

#include <QBoxLayout>
#include <QSet>

#include <functional>

namespace tw {

class Banner;

/// The lines above a preview's steps: its warnings, and who gains and loses. It is as tall as they are, up to a limit.
class AttentionList : public SnugArea {
    Q_OBJECT

public:
    AttentionList();

    void clear();
    /// With a button, if it has a text.
    Banner* addLine(Tone tone, const QString& text, const QString& buttonText = {},
                    const std::function<void()>& onClick = {});
    /// A line that opens to a list of names. One that was open under this id before is open again.
    void addPeople(const QString& id, const QString& text, QStringList names);

private:
    QLayout* m_lines;
    QSet<QString> m_open;
};

} // namespace tw
