#pragma once

#include "ui/frame/shell.h"

#include <QPlainTextEdit>
#include <QPushButton>

namespace tw {

class Banner;

/// Sends a query of one's own to the Metadata API, and shows its reply.
class GraphqlConsole : public QWidget {
    Q_OBJECT

public:
    explicit GraphqlConsole(Shell& shell, QWidget* parent = nullptr);

private:
    void runOrStop();
    void finish(Tone tone, const QString& problem, const QString& reply);

    Shell& m_shell;
    QPlainTextEdit* m_query;
    QPlainTextEdit* m_reply;
    QPushButton* m_run;
    Banner* m_problem;
    std::optional<std::stop_source> m_running;
};

} // namespace tw
