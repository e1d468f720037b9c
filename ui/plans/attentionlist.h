#pragma once

#include "models/display.h"
#include "services/domain/report.h"
#include "ui/kit/snugarea.h"

#include <QBoxLayout>
#include <QSet>
#include <QVBoxLayout>

#include <functional>

namespace tw {

class Banner;

/// The lines above a preview's steps: its warnings, and who gains or loses access. The list is as tall as its lines, up
/// to a limit.
class AttentionList : public SnugArea {
    Q_OBJECT

public:
    AttentionList();

    void clear();
    /// Adds a line, with a button if `buttonText` is not empty.
    Banner* addLine(Tone tone, const QString& text, const QString& buttonText = {},
                    const std::function<void()>& onClick = {});
    /// Loads a table, and calls back with it if `context` still exists.
    using TableLoader = std::function<void(QObject* context, const std::function<void(const Table&)>&)>;
    /// Adds a line that expands to a table of who gains or loses which capabilities. If the line with this id was
    /// expanded before `clear`, it starts expanded.
    void addPeople(const QString& id, Tone tone, const QString& text, const TableLoader& load);

private:
    QVBoxLayout* m_lines;
    /// Of each widget in `m_lines`.
    QList<Tone> m_tones;
    QSet<QString> m_open;
};

} // namespace tw
