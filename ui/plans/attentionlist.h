#pragma once

#include "models/display.h"
#include "services/domain/table.h"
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
    /// Asks for a table, and calls back with it if the context still exists.
    using TableLoader = std::function<void(QObject* context, const std::function<void(const Table&)>&)>;
    /// Adds a line that opens to a table of who gains or loses what. A line that was open under this id before is open
    /// again.
    void addPeople(const QString& id, Tone tone, const QString& text, const TableLoader& load);

private:
    QLayout* m_lines;
    QSet<QString> m_open;
};

} // namespace tw
