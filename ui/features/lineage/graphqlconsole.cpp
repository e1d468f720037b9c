#include "ui/features/lineage/graphqlconsole.h"

#include "services/core/text.h"
#include "services/tableau/metadata.h"
#include "ui/kit/banner.h"
#include "ui/kit/basics.h"

#include <QJsonDocument>

namespace tw {
namespace {

constexpr qsizetype maxShownCharacters = 2'000'000;

const char* const exampleQuery = R"({
  publishedDatasourcesConnection(first: 10) {
    totalCount
    nodes {
      name
      upstreamTables { schema name }
    }
  }
})";

} // namespace

GraphqlConsole::GraphqlConsole(OpenSite& site, Actions& actions)
    : m_site(site), m_query(codeEditor("graphql", tr("GraphQL query"), exampleQuery)),
      m_reply(codeEditor("graphqlReply", tr("Reply"))), m_run(button("runGraphql", tr("Run"), "primary")),
      m_problem(new Banner) {
    m_reply->setReadOnly(true);
    m_reply->setPlaceholderText(
        tr("The query is sent to Tableau's Metadata API. It can read, but cannot change anything."));
    const QAction* run = actions.add(this, {.id = "runGraphqlQuery",
                                            .text = tr("Run GraphQL query"),
                                            .icon = "play-fill",
                                            .shortcut = Qt::CTRL | Qt::Key_Return,
                                            .run = [this] { runOrStop(); },
                                            .isEnabled = [this] { return isVisible(); }});
    connect(m_run, &QPushButton::clicked, this, &GraphqlConsole::runOrStop);
    QHBoxLayout* editors = row({m_query, m_reply}, {10, 10, 10, 0});
    editors->setSpacing(10);
    QLabel* keys = plainLabel(run->shortcut().toString(QKeySequence::NativeText), "muted");
    column(this, {m_problem, panel(editors, "sheet"), panel(row({m_run, keys, nullptr}, {10, 8, 10, 8}), "sheet")})
        ->setStretch(1, 1);
    setFocusProxy(m_query);
}

void GraphqlConsole::runOrStop() {
    if (m_running) {
        m_running->request_stop();
        return;
    }
    m_run->setText(tr("Stop"));
    m_running = m_site.launcher().start(
        this,
        [session = &m_site.session(), query = m_query->toPlainText()](const std::stop_token& stop) {
            return askMetadata(session, query, {}, Priority::Interactive, stop);
        },
        [this](const MetadataReply& reply) {
            const Judgement judgement = judge(reply.json);
            const QString text = QString::fromUtf8(QJsonDocument(reply.json).toJson());
            const QString cut = text.size() > maxShownCharacters
                                    ? tr("The reply is too long, so only its start is shown. To get all of it, run the "
                                         "query with Tabwarden's command-line tool.")
                                    : QString();
            finish(reply.json["data"].isObject() ? Tone::Warning : Tone::Bad,
                   joinSentences(QStringList{judgement.message, cut} + judgement.doubts),
                   text.left(maxShownCharacters));
        },
        [this](const Error& error) {
            finish(error.fault() == Fault::Cancelled ? Tone::Plain : Tone::Bad, error.message(), {});
        });
}

void GraphqlConsole::finish(Tone tone, const QString& problem, const QString& reply) {
    m_running.reset();
    m_run->setText(tr("Run"));
    m_problem->say(tone, problem);
    m_reply->setPlainText(reply);
}

} // namespace tw
