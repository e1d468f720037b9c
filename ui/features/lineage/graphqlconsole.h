#pragma once

#include "ui/context/opensite.h"
#include "ui/kit/actions.h"

#include <QPlainTextEdit>
#include <QPushButton>

namespace tw {

class Banner;

/// Sends the user's own GraphQL query to the Metadata API, and shows the reply.
class GraphqlConsole : public QWidget {
    Q_OBJECT

public:
    GraphqlConsole(OpenSite& site, Actions& actions);

private:
    void runOrStop();
    void finish(Tone tone, const QString& problem, const QString& reply);

    OpenSite& m_site;
    QPlainTextEdit* m_query;
    QPlainTextEdit* m_reply;
    QPushButton* m_run;
    Banner* m_problem;
    std::optional<std::stop_source> m_running;
};

} // namespace tw
