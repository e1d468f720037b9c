#include "app/cli/context.h"

#include "app/cli/environment.h"
#include "services/cache/resolve.h"
#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/sync/freshen.h"
#include "services/sync/sync.h"
#include "services/transfer/tableexport.h"

#include <QRegularExpression>
#include <QUuid>

namespace tw::cli {
namespace {

/// The content URL of the site that TABWARDEN_SITE names. That of the default site is empty.
QString siteInEnvironment() {
    const QString site = variable("SITE").trimmed();
    return folded(site) == u"default" ? QString() : site;
}

Profile agreeingWithEnvironment(const Profile& profile) {
    const Connection& own = profile.connection;
    const Address named = variable("SERVER").isEmpty() ? Address{own.server} : parseAddress(variable("SERVER"));
    const QString site = variable("SITE").isEmpty() ? named.site.value_or(own.site) : siteInEnvironment();
    if (named.server != own.server || folded(site) != folded(own.site)) {
        const bool isServer = named.server != own.server || variable("SITE").isEmpty();
        throw Error(Fault::BadInput,
                    Tr::tr("The profile %1 is for the site %2 of %3, but %4 names another. Unset that variable, or "
                           "choose another profile.")
                        .arg(inQuotes(profile.name), inQuotes(own.site.isEmpty() ? "Default" : own.site),
                             own.server.toString(), isServer ? "TABWARDEN_SERVER" : "TABWARDEN_SITE"));
    }
    return profile;
}

CacheFiles upgradedFiles(const QString& path) {
    bool hasSaid = false;
    const CacheFiles files(path, [&hasSaid](qsizetype done, qsizetype total) {
        if (!std::exchange(hasSaid, true)) {
            say(Tr::tr("Upgrading the cache for this version. It is safe to interrupt: nothing will be lost."));
        }
        showProgress(Tr::tr("Step %1 of %2").arg(done + 1).arg(total));
    });
    showProgress({});
    return files;
}

} // namespace

Context::Context(const Arguments& arguments)
    : m_arguments(arguments), m_format(parseFormat(arguments.optional("--format").value_or("table"))),
      m_parallel(arguments.number("--parallel", 1, 32)) {}

Context::Context(const Arguments& arguments, KnownSite site, Report* collected) : Context(arguments) {
    m_other = std::move(site);
    m_collected = collected;
}

Cache& Context::cache() {
    if (m_site) {
        return m_site->cache();
    }
    if (!m_cache) {
        m_cache = std::make_unique<Cache>(upgradedFiles(cachePath()));
        say(m_cache->openingNotice());
        requireCacheOfThisSite();
    }
    return *m_cache;
}

Site& Context::site() {
    if (m_site) {
        return *m_site;
    }
    Profile chosen = profile();
    Connection& connection = chosen.connection;
    applyEnvironmentOverrides(connection);
    connection.parallel = int(m_parallel.value_or(connection.parallel));

    Secrets secrets = m_secrets.value_or(environmentSecretsFor(connection));
    std::shared_ptr<SharedSignIn> shared;
    if (!chosen.accountId().isEmpty()) {

        const auto [stored, error] = runToEnd(attempt(m_profiles.secretsOf(chosen, {})));
        secrets = stored.orElse(secrets);
        if (error && secrets.signIn.isEmpty()) {
            throw Error(
                Fault::Keychain,
                secretsFromEnvironment(connection.method).signIn.isEmpty()
                    ? Tr::tr("%1 Give the secret in %2 instead.")
                          .arg(error->message(), secretVariable(connection.method))
                    : Tr::tr("%1 The secret in %2 is for another server, so it is not sent to %3.")
                          .arg(error->message(), secretVariable(connection.method), connection.server.authority()));
        }
        shared = error ? nullptr : m_profiles.sharedSignIn(chosen);
    } else if (secrets.signIn.isEmpty()) {
        throw Error(Fault::BadInput,
                    Tr::tr("There is no secret to sign in with. Set TABWARDEN_TOKEN_NAME and TABWARDEN_TOKEN_SECRET; "
                           "or TABWARDEN_USERNAME and TABWARDEN_PASSWORD; or TABWARDEN_USERNAME, TABWARDEN_CLIENT_ID, "
                           "TABWARDEN_SECRET_ID and TABWARDEN_SECRET_VALUE."));
    }
    validate(connection);
    auto session = std::make_unique<Session>(connection, secrets, shared);
    // Only a saved profile's usual cache is looked for by the site's id.
    const bool isCacheGiven = m_arguments.has("--cache") ||
                              (m_other && (chosen.id.isEmpty() || m_other->cachePath != m_profiles.cachePath(chosen)));
    const QString path = isCacheGiven ? cachePath() : findCacheOf(chosen, *session);
    m_site = std::make_unique<Site>(std::move(session), upgradedFiles(path));
    say(m_site->cache().openingNotice());
    m_site->findMailServerWith([this](const std::stop_token&) { return findMailServer(); });
    Transport* transport = &m_site->session().transport();
    QObject::connect(transport, &Transport::throttled, transport, [](const QDateTime& until) {
        say(Tr::tr("The server is limiting requests (429 or 503). Waiting %1 s; Ctrl+C stops, and what was fetched is "
                   "kept.")
                .arg((QDateTime::currentDateTimeUtc().msecsTo(until) + 999) / 1000));
    });
    QObject::connect(&m_site->progress(), &Progress::changed, transport, showProgress);
    // A preview may need no sign-in, and only that can show whether a site has been moved or renamed.
    if (const QList<SiteIdentity> known = siteIdentities(m_site->cache().database());
        !known.isEmpty() && !known.last().hasAddressOf({connection.server.toString(), connection.site})) {
        runToEnd(m_site->open({}));
    }
    return *m_site;
}

Site& Context::siteToAsk() {
    const Profile chosen = profile();
    try {
        return site();
    } catch (const Error& error) {
        const bool lacksSecret =
            chosen.id.isEmpty() && secretsFromEnvironment(chosen.connection.method).signIn.isEmpty();
        throw error.fault() == Fault::Keychain || lacksSecret
            ? Error(Fault::NotCurrent,
                    Tr::tr("This command must ask Tableau first, but cannot sign in. %1").arg(error.message()))
            : error;
    }
}

Secrets Context::environmentSecretsFor(const Connection& connection) const {
    QList<Profile> meant;
    if (const std::optional<Connection> named = connectionFromEnvironment()) {
        meant = {{.connection = *named}};
    } else {
        meant =
            m_arguments.has("--profile") ? QList{m_profiles.named(m_arguments.text("--profile"))} : m_profiles.all();
    }
    const Secrets secrets = secretsFromEnvironment(connection.method);
    const bool isForIt =
        std::ranges::all_of(meant, [&](const Profile& each) { return each.connection.server == connection.server; });

    return isForIt ? secrets : withoutTableausSecrets(secrets);
}

void Context::requireCacheOfThisSite() {
    const QList<SiteIdentity> known = siteIdentities(m_cache->database());
    if (m_other || known.isEmpty() || !m_arguments.has("--cache") || m_arguments.has("--all-sites")) {
        return;
    }
    if (!hasNamedConnection() && variable("SITE").isEmpty() && m_profiles.all().size() != 1) {
        return;
    }
    const bool hasProfile = hasNamedConnection() || m_profiles.all().size() == 1;
    const SiteIdentity meant = hasProfile
                                   ? SiteIdentity{profile().connection.server.toString(), profile().connection.site}
                                   : SiteIdentity{known.last().server, siteInEnvironment()};
    if (std::ranges::any_of(known, [&meant](const SiteIdentity& each) { return each.hasAddressOf(meant); })) {
        return;
    }
    const QString whose = Tr::tr("This cache holds the site %1 of %2.")
                              .arg(inQuotes(known.last().contentUrl.isEmpty() ? "Default" : known.last().contentUrl),
                                   known.last().server);
    if (hasNamedConnection() || !variable("SITE").isEmpty()) {
        throw Error(Fault::BadInput,
                    joinSentences({whose, Tr::tr("Give the cache of the site that you named, or name no site. "
                                                 "If the site has been moved or renamed, sync first.")}));
    }
    say(whose);
}

QString Context::findCacheOf(const Profile& profile, Session& session) const {
    if (!m_profiles.needsSiteId(profile)) {
        return m_profiles.cachePath(profile);
    }
    // If this fails, the command says so when it needs the server.
    const auto [found, error] = runToEnd(attempt(m_profiles.withItsFiles(profile, &session, {})));
    const QString path = m_profiles.cachePath(error ? profile : found);
    for (const SiteFiles& files : m_profiles.siteFiles()) {
        if (!error && files.cachePath == path && !files.identities.isEmpty() &&
            files.identities.last().server != profile.connection.server.toString()) {
            say(Tr::tr("This site was last reached at %1, and keeps its cache and plan history. If this server is a "
                       "copy of that one, give it a --cache of its own.")
                    .arg(files.identities.last().server));
        }
    }
    return path;
}

Task<MailServer> Context::findMailServer() const {
    if (variable("SMTP").isEmpty() && !profile().id.isEmpty()) {
        co_return co_await m_profiles.mailServerOf(profile(), std::stop_token());
    }
    co_return MailServer{
        variable("SMTP").trimmed(),          variable("MAIL_FROM").trimmed(), variable("SMTP_USER"),
        variable("SMTP_PASSWORD"),           variable("SMTP_CA_FILE"),        variable("SMTP_TOKEN_URL").trimmed(),
        variable("SMTP_CLIENT_ID").trimmed()};
}

Route Context::route() {
    const bool isNamed = m_other || hasNamedConnection() || m_profiles.all().size() == 1;
    Profile chosen = isNamed ? profile() : Profile();
    applyEnvironmentOverrides(chosen.connection);
    const bool needsKeychain = !chosen.id.isEmpty() && !chosen.connection.proxy.userName().isEmpty();
    const Secrets stored = needsKeychain ? runToEnd(attempt(m_profiles.secretsOf(chosen, {}))).value : Secrets();
    return routeOf(chosen.connection, stored.orElse(secretsFromEnvironment(chosen.connection.method)));
}

bool Context::hasNamedConnection() const {
    return m_arguments.has("--profile") || !variable("SERVER").isEmpty();
}

Profile Context::profile() const {
    if (m_other) {
        return m_other->profile;
    }
    if (m_arguments.has("--profile")) {
        return agreeingWithEnvironment(m_profiles.named(m_arguments.text("--profile")));
    }
    if (const std::optional<Connection> connection = connectionFromEnvironment()) {
        return {.connection = *connection};
    }
    const QList<Profile> saved = m_profiles.all();
    if (saved.size() != 1) {
        throw Error(
            Fault::BadInput,
            saved.isEmpty()
                ? Tr::tr(
                      "No site is given. Set TABWARDEN_SERVER, or save a connection with `tabwarden-cli profile add`.")
                : Tr::tr("There are several profiles. Choose one with --profile; `tabwarden-cli profile list` names "
                         "them."));
    }
    return agreeingWithEnvironment(saved.first());
}

const Stream& streamOfKind(const QString& kind) {
    const Stream* found = findKind(kind.toLower());
    if (found == nullptr || found->fetcher != Fetcher::List) {
        QStringList kinds;
        for (const Stream& each : allStreams()) {
            if (each.fetcher == Fetcher::List) {
                kinds << kindName(each.kind);
            }
        }
        throw Error(Fault::BadInput,
                    Tr::tr("%1 is not a kind of item. Give one of: %2.").arg(inQuotes(kind), kinds.join(", ")));
    }
    return *found;
}

Record Context::find(const QString& kind, const QString& idOrName) {
    const Stream& stream = streamOfKind(kind);
    return runToEnd(site().find(&stream, idOrName, {}));
}

QList<Record> Context::findAll(const QString& kind, const QStringList& idsOrNames) {
    const Resolver resolver(site().cache().database(), streamOfKind(kind), idsOrNames);
    QList<Record> records;
    for (const QString& each : idsOrNames) {
        records << runToEnd(site().find(&resolver, each, {}));
    }
    return records;
}

QList<Record> Context::findAllCurrent(const QString& kind, const QStringList& idsOrNames) {
    const Stream& wanted = streamOfKind(kind);
    QStringList names = idsOrNames;
    names.removeIf([](const QString& each) { return !QUuid::fromString(each.trimmed()).isNull(); });
    const auto holders = [&] {
        const Resolver resolver(siteToAsk().cache().database(), wanted, names);
        QList<ItemRef> refs;
        for (const QString& name : std::as_const(names)) {
            const Record item = resolver.find(name);
            refs << (item.isNull() ? ItemRef() : item.ref());
            if (!item.isNull() && item.kind() == Kind::View) {
                refs.append({Kind::Workbook, item[field::workbookId]});
            }
        }
        return refs;
    };
    const QString nothingDone = Tr::tr("Tabwarden could not check which item has that name now, so nothing was done.");
    // Asking about the items themselves will do, unless one of them no longer has the name.
    if (const QList<ItemRef> cached = holders(); std::ranges::none_of(cached, &ItemRef::isNull)) {
        const bool hasPaths = !names.filter("/").isEmpty();
        runToEnd(freshen(&site(), {hasPaths ? Kinds{Kind::Project} : Kinds()}, {})).require(nothingDone);
        runToEnd(freshenItems(&site(), cached, {})).require(nothingDone);
    }
    if (std::ranges::any_of(holders(), &ItemRef::isNull)) {
        const Kinds lists{Kind::Project, wanted.kind == Kind::View ? Kind::Workbook : wanted.kind, wanted.kind};
        runToEnd(freshen(&site(), {lists}, {})).require(nothingDone);
    }
    return findAll(kind, idsOrNames);
}

Record Context::findCached(const QString& kind, const QString& idOrName) {
    const Record found = resolve(cache().database(), streamOfKind(kind), idOrName);
    if (found.isNull()) {
        throw Error(
            Fault::BadInput,
            Tr::tr("The cache has no %1 %2. Check the spelling, or sync if it is new.").arg(kind, inQuotes(idOrName)));
    }
    return found;
}

void Context::syncNow(Kind kind) {
    const StreamStatus status = runToEnd(syncSite(&site(), {.only = streams({kind})}, {})).first();
    if (status.state != StreamState::Complete) {
        throw Error(Fault::Refused, status.detail);
    }
}

void Context::printTable(const Table& table, const QStringList& briefKeys) {
    if (m_collected != nullptr) {
        *m_collected = {table, briefKeys};
    } else {
        printRows(m_format, table, briefKeys);
    }
}

void Context::printSaved(const QString& file, qint64 rows) const {
    printRows(m_format, {{"file", "row_count"}, {{file, rows}}});
}

Exit Context::print(const Report& report) {
    if (const QString file = m_arguments.text("--output"); !file.isEmpty()) {
        printSaved(file, exportTable(report.table, file, joinSentences({report.summary, report.caveat})));
    } else {
        printRows(m_format, report.table, report.brief);
    }
    say(report.summary);
    say(report.caveat);
    return report.incomplete ? Exit::Partial : Exit::Done;
}

void Context::sayAge(const QList<const Stream*>& streams) {
    if (const QString syncedAt = coverageOf(cache().database(), streams).syncedAt;
        m_format == Format::Table && !syncedAt.isEmpty()) {
        say(Tr::tr("Synced %1 (%2).").arg(relativeTime(parseTime(syncedAt)), syncedAt));
    }
}

Policy Context::policy() const {
    Policy policy = readPolicy(m_arguments.optional("--policy").value_or(variable("POLICY")));
    if (const std::optional<qint64> days = m_arguments.number("--days", 0, 36'500)) {
        policy.setDays(int(*days));
    }
    return policy;
}

void Context::close() {
    if (m_site) {
        runToEnd(m_site->session().close());
    }
}

QString Context::cachePath() const {
    if (m_other) {
        return m_other->cachePath;
    }
    return m_arguments.has("--cache") ? m_arguments.text("--cache") : m_profiles.cachePath(profile());
}

} // namespace tw::cli
