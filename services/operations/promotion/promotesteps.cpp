#include "services/operations/promotion/promotesteps.h"

#include "services/operations/common/operation.h"
#include "services/operations/publishing/payload.h"

#include <QDir>

namespace tw {
namespace {

class EmbedLogin : public Change {
public:
    explicit EmbedLogin(Login login = {}) : m_login(std::move(login)) {}

    QString action() const override { return "embed_login"; }
    QString heading() const override { return Tr::tr("Enter a password"); }
    void code(Codec& /*before*/, Codec& after) override { after("login", m_login); }
    bool needsSecret() const override { return true; }
    QString secretName() const override { return m_login.describe(); }
    bool needsNoUndo() const override { return true; }

    Task<Reading> look(StepRun run) override {
        const ItemRef item = run.step().item;
        QList<Record> connections = co_await readConnections(&run.site(), item, run.stop());
        connections.removeIf([this](const Record& each) {
            return folded(each[field::serverAddress]) != folded(m_login.host) || each[field::userName] != m_login.user;
        });
        if (connections.isEmpty()) {
            co_return Reading::conflict(Tr::tr("It has no connection as %1.").arg(m_login.describe()));
        }
        connections.removeIf([](const Record& each) { return each[field::embedPassword] == true; });
        m_open = idsOf(connections);
        if (!m_open.isEmpty()) {
            co_return Reading::notDone();
        }
        const Record now = co_await run.readOwnItem();
        co_return Reading::done(now);
    }

    Task<std::optional<Reading>> send(StepRun run) override {
        const Step& step = run.step();
        run.session()->transport().redactor().add(step.secret);
        QList<Request> requests;
        for (const QString& id : std::as_const(m_open)) {
            requests << embedPasswordRequest(step.item.child(connectionKindOf(step.item.kind()), id), m_login.user,
                                             step.secret);
        }
        co_await run.writeAll(requests);
        co_return std::nullopt;
    }

    /// The next sync reads the connections of an item that has changed.
    void keep(Store& /*store*/, const Step& /*step*/, bool /*written*/) const override {}

private:
    Login m_login;
    /// The connections that lack the password, as last read.
    QStringList m_open;
};

} // namespace

void Promote::Need::code(Codec& codec) {
    codec("content_url", contentUrl);
    codec("name", name);
    codec("id", id);
    codec("problem", problem);
}

void Promote::code(Codec& before, Codec& after) {
    Republish::code(before, after);
    after("from_file", m_origin.file);
    after("needs", m_origin.needs);
    after("hosts", m_origin.hosts);
}

void Promote::visitIds(const IdVisitor& visit) {
    Republish::visitIds(visit);
    for (Need& need : m_origin.needs) {
        visit(need.id);
    }
}

Task<Reading> Promote::look(StepRun run) {
    m_origin.file = co_await run.site().ask(locateBackup, m_origin.file);
    ParcelFolder::keepFolderOf(m_origin.file);
    co_return co_await Republish::look(run);
}

void Promote::keep(Store& store, const Step& step, bool written) const {
    Republish::keep(store, step, written);
    if (step.status == StepStatus::Done && QFile::remove(m_origin.file)) {
        QDir().rmdir(QFileInfo(m_origin.file).path());
    }
}

Task<QString> Promote::makeFile(StepRun run, QString folder) {
    if (!QFile::exists(m_origin.file)) {
        throw Error(Fault::BadInput, Tr::tr("The file that was fetched for it is gone. Promote it again."));
    }
    Rewrite rewrite = rewriteFor(run.site().connection(), m_origin.hosts);
    for (const Need& need : std::as_const(m_origin.needs)) {
        if (!need.problem.isEmpty()) {
            throw Error(Fault::BadInput, need.problem);
        }
        // Only Tableau knows the content URL that it gave.
        const Record source = co_await run.reads().freshItem(ItemRef(Kind::Datasource, need.id));
        if (folded(source.name()) != folded(need.name) || source[field::contentUrl].isEmpty()) {
            throw Error(
                Fault::Conflict,
                Tr::tr("Someone has deleted or renamed the data source %1, which it reads.").arg(inQuotes(need.name)));
        }
        rewrite.sources[need.contentUrl] = {source[field::contentUrl], source.name(), need.name};
    }
    if (m_origin.file.endsWith(".hyper") || (rewrite.sources.isEmpty() && rewrite.hosts.isEmpty())) {
        co_return std::as_const(m_origin.file);
    }
    const QString path = folder + "/promoted." + QFileInfo(m_origin.file).suffix();
    const QFuture<void> writing = QtConcurrent::run(writeRewritten, m_origin.file, path, rewrite);
    co_await writing;
    co_return path;
}

Rewrite rewriteFor(const Connection& target, const QMap<QString, QString>& hosts) {
    return {.address = Rewrite::Address{target.server, target.site}, .hosts = hosts};
}

Step embedLoginStep(const ItemRef& item, const QString& name, const Login& login) {
    return {item, name, std::make_shared<EmbedLogin>(login), Tr::tr("Embed the password of %1.").arg(login.describe())};
}

/// Its items are another site's, so each front plans it by hand, with `planPromotion`.
void declarePromotion(Catalog& catalog) {
    catalog.types.addChange<Promote>();
    catalog.types.addChange<EmbedLogin>();
}

} // namespace tw
