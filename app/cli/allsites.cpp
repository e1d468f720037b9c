#include "app/cli/allsites.h"

#include "app/cli/environment.h"
#include "services/acrosssites/lockoutguard.h"
#include "services/cache/resolve.h"
#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "services/sync/freshen.h"
#include "services/tableau/sitecalls.h"
#include "services/transfer/filesink.h"

#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>

namespace tw::cli {
namespace {

/// The list is kept beside the cache, for the commands that work offline.
QJsonArray listedSites(Context& context, bool asksServer) {
    if (asksServer) {
        Session& session = context.site().session();
        if (runToEnd(session.deployment({})) == Deployment::Cloud) {
            throw Error(Fault::BadInput,
                        Tr::tr("Tableau Cloud does not list its sites. Save a profile for each, and give "
                               "--all-sites without --profile or TABWARDEN_SERVER."));
        }
        QJsonArray sites;
        for (const SiteEntry& site : runToEnd(listSites(&session, {}))) {
            sites << QJsonObject{{"name", site.name}, {"site", site.contentUrl}, {"is_suspended", site.isSuspended}};
        }
        WholeFile file(context.cache().path() + ".sites", WholeFile::Purpose::OwnData);
        file.write(QJsonDocument(sites).toJson());
        file.commit();
        context.close();
        return sites;
    }
    QFile file(context.cachePath() + ".sites");
    if (!file.open(QIODevice::ReadOnly)) {
        throw Error(Fault::BadInput,
                    Tr::tr("The sites of this server are not known yet. Run `tabwarden-cli sync --all-sites`."));
    }
    const QJsonArray sites = QJsonDocument::fromJson(file.readAll()).array();
    if (sites.isEmpty() ||
        !std::all_of(sites.begin(), sites.end(), [](const QJsonValue& each) { return each["site"].isString(); })) {
        throw Error(Fault::Storage,
                    Tr::tr("The list of sites in %1 is damaged. Run `tabwarden-cli sync --all-sites` to read it again.")
                        .arg(file.fileName()));
    }
    return sites;
}

/// Runs a command on each site, and prints the rows as one table.
class SiteRounds {
public:
    SiteRounds(const Command& command, const Arguments& arguments, QList<KnownSite> sites, LockoutGuard guard = {})
        : m_command(command), m_arguments(arguments), m_sites(std::move(sites)), m_guard(std::move(guard)) {}

    /// The rows have gained `site` and `profile`. Throws what was wrong with the command itself.
    Exit runOnce(const std::function<void(const Report&)>& onRows) {
        QSet<Exit> exits;
        for (const KnownSite& site : std::as_const(m_sites)) {
            const Profile& profile = site.profile;
            sayAbout(QString("[%1] ").arg(
                profile.id.isEmpty() && !profile.connection.site.isEmpty() ? profile.connection.site : profile.name));
            Report rows;
            exits << runOn(site, rows);
            sayAbout({});
            if (!rows.table.columns.isEmpty()) {
                onRows(withSiteColumns(rows, profile));
            }
        }
        if (exits.size() == 1 || exits.contains(Exit::Findings)) {
            return exits.size() == 1 ? *exits.begin() : Exit::Findings;
        }
        return exits.isEmpty() ? Exit::Done : Exit::Partial;
    }

    bool areAllRefused() const {
        return std::ranges::all_of(m_sites, [this](const KnownSite& site) { return m_guard.isGivenUp(site); });
    }

private:
    Exit runOn(const KnownSite& site, Report& rows) {
        if (m_guard.isGivenUp(site)) {
            say(LockoutGuard::whyGivenUp());
            return Exit::Failed;
        }
        Context context(m_arguments, site, &rows);
        std::optional<Error> failure;
        const Exit exit =
            runCommand(m_command, m_arguments, context, [&failure](const Error& error) { failure = error; });
        m_guard.note(site, failure);
        return exit;
    }

    const Command& m_command;
    const Arguments& m_arguments;
    QList<KnownSite> m_sites;
    LockoutGuard m_guard;
};

Exit watchInTurn(Context& context, const Command& command, Arguments arguments, const QList<KnownSite>& sites) {
    const std::chrono::seconds interval(arguments.number("--interval", 1, 86'400).value_or(300));
    arguments.set("--once", {});
    SiteRounds rounds(command, arguments, sites);
    for (;;) {
        const Exit exit = rounds.runOnce([&context](const Report& events) {
            for (const QVariantList& row : events.table.rows) {
                printLine(context.format(), events.table.keys(), row);
            }
        });
        if (exit == Exit::BadUsage || rounds.areAllRefused()) {
            return exit;
        }
        runToEnd(sleepFor(interval, {}));
    }
}

/// The content URL of the site whose rows the file after `--cache` holds, whichever site the connection names.
std::optional<QString> siteOfNamedCache(Context& context, const Arguments& arguments) {
    const QList<SiteIdentity> identities =
        arguments.has("--cache") ? siteIdentities(context.cache().database()) : QList<SiteIdentity>();
    context.close();
    return identities.isEmpty() ? std::nullopt : std::optional(identities.last().contentUrl);
}

/// Those on which the person is a user now, or may be one.
QList<KnownSite> sitesWithUser(QList<KnownSite> sites, const Arguments& arguments, LockoutGuard& guard) {
    const QString user = arguments.text("USER");
    sites.removeIf([&](const KnownSite& site) {
        if (guard.isGivenUp(site)) {
            return false;
        }
        Context context(arguments, site, nullptr);
        const auto signOut = qScopeGuard([&context] { context.close(); });
        try {
            runToEnd(context.site().open({}));
            guard.note(site, {});
            if (const Freshened fresh = runToEnd(freshen(&context.site(), {{Kind::User}}, {}));
                !fresh.problem.isEmpty()) {
                throw Error(Fault::NotCurrent, fresh.problem);
            }
            return resolve(context.cache().database(), stream(Kind::User), user).isNull();
        } catch (const Error& error) {
            guard.note(site, error);
            say(Tr::tr("Could not find out whether the site %1 has that user. %2")
                    .arg(inQuotes(site.profile.name), error.message()));
            return false;
        }
    });
    if (sites.isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("No site has a user %1. Check the spelling.").arg(inQuotes(user)));
    }
    return sites;
}

Exit runOnAllSites(Context& context, const Command& command, const Arguments& arguments) {
    requireOneSite(arguments, "--listen");
    QList<KnownSite> sites = allSitesOf(context, arguments, true);
    LockoutGuard guard;
    if (command.words == u"watch" && !arguments.has("--once")) {
        return watchInTurn(context, command, arguments, sites);
    }
    if (command.words == u"offboard") {
        sites = sitesWithUser(sites, arguments, guard);
    }
    std::optional<RowPrinter> printer;
    const Exit exit = SiteRounds(command, arguments, sites, guard).runOnce([&](const Report& rows) {
        if (!printer) {
            printer.emplace(context.format(), rows.table.columns, rows.brief);
        }
        std::ranges::for_each(rows.table.rows, [&printer](const QVariantList& row) { printer->print(row); });
    });
    if (printer) {
        printer->finish();
    }
    return exit;
}

/// The path of another site's cache, beside the one that --cache names.
QString cacheBeside(const QString& cache, const Connection& site) {
    const QByteArray address = (site.server.toString() + '\n' + folded(site.site)).toUtf8();
    return QString("%1.%2-%3.db")
        .arg(cache, site.site.isEmpty() ? "default" : safeFileName(folded(site.site)).left(30),
             QString::fromLatin1(QCryptographicHash::hash(address, QCryptographicHash::Sha256).toHex().left(6)));
}

} // namespace

QList<KnownSite> allSitesOf(Context& context, const Arguments& arguments, bool asksServer) {
    QList<KnownSite> sites = savedSites(context.profiles());
    if (context.hasNamedConnection() || sites.isEmpty()) {
        const Profile own = context.profile();
        const QList<KnownSite> saved = std::exchange(sites, {});
        // The window adds a site by saving a profile for it, and keeps no list of the server's sites.
        QList<KnownSite> ofServer = own.id.isEmpty() || asksServer ? QList<KnownSite>() : saved;
        ofServer.removeIf(
            [&own](const KnownSite& site) { return site.profile.connection.server != own.connection.server; });
        if (ofServer.size() > 1 && !QFile::exists(context.cachePath() + ".sites")) {
            return ofServer;
        }
        const QJsonArray listed = listedSites(context, asksServer);
        const QString holder = siteOfNamedCache(context, arguments).value_or(own.connection.site);
        for (const QJsonValue each : listed) {
            if (each["is_suspended"].toBool()) {
                say(Tr::tr("The site %1 is suspended, and is left out.").arg(inQuotes(each["name"].toString())));
                continue;
            }
            const QString url = each["site"].toString();
            const auto isIt = [&](const Profile& profile) {
                return profile.connection.server == own.connection.server &&
                       folded(profile.connection.site) == folded(url);
            };
            KnownSite site{isIt(own) && !own.id.isEmpty() ? own : own.forSite(each["name"].toString(), url)};
            // A site that has a profile keeps its settings, such as being read-only.
            if (const auto found = std::ranges::find_if(saved, isIt, &KnownSite::profile);
                found != saved.end() && !own.id.isEmpty() && !isIt(own)) {
                site = *found;
            }
            site.cachePath =
                folded(url) == folded(holder) ? context.cachePath() : context.profiles().cachePath(site.profile);
            sites << site;
        }
        for (const KnownSite& site : std::as_const(ofServer)) {
            const auto isIt = [&site](const QJsonValue& each) {
                return folded(each["site"].toString()) == folded(site.profile.connection.site);
            };
            sites << (std::any_of(listed.begin(), listed.end(), isIt) ? QList<KnownSite>() : QList<KnownSite>{site});
        }
    }
    for (KnownSite& site : sites) {
        if (const QString cache = arguments.text("--cache"); !cache.isEmpty() && site.cachePath != cache) {
            site.cachePath = cacheBeside(cache, site.profile.connection);
        }
    }
    return sites;
}

Exit onEachSite(Context& context, const Arguments& arguments, const std::function<Exit(Context& site)>& work) {
    const Command command{.run = [&work](Context& site, const Arguments&) { return work(site); }};
    return SiteRounds(command, arguments, allSitesOf(context, arguments, false)).runOnce({});
}

void requireOneSite(const Arguments& arguments, const QString& option) {
    if (arguments.has(option) && arguments.has("--all-sites")) {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 works on one site at a time. Leave out either that option or --all-sites.").arg(option));
    }
}

Report withSiteColumns(Report rows, const Profile& profile) {
    rows.brief = (rows.brief.isEmpty() ? rows.table.keys() : rows.brief) << "site";
    rows.table.columns << Columns{"site", "profile"};
    for (QVariantList& row : rows.table.rows) {
        row << profile.connection.site << (profile.id.isEmpty() ? QVariant() : profile.name);
    }
    return rows;
}

QList<Command> withAllSites(QList<Command> commands) {
    static const QStringList takers{"sync", "watch", "offboard"};
    for (Command& command : commands) {
        if (takers.contains(command.words)) {
            command.parameters << allSitesFlag;
            command.run = [one = command](Context& context, const Arguments& arguments) {
                return arguments.has("--all-sites") ? runOnAllSites(context, one, arguments)
                                                    : one.run(context, arguments);
            };
        }
    }
    return commands;
}

KnownSite otherSiteOf(Context& context, const Arguments& arguments) {
    Profile profile;
    if (arguments.has("--from")) {
        profile = context.profiles().named(arguments.text("--from"));
    } else if (qEnvironmentVariableIsSet("TABWARDEN_FROM_SITE")) {
        const Profile own = context.profile();
        profile = own.forSite(variable("FROM_SITE").isEmpty() ? Tr::tr("the default site") : variable("FROM_SITE"), {});
        Connection& connection = profile.connection;
        setAddress(connection,
                   variable("FROM_SERVER").isEmpty() ? connection.server.toString() : variable("FROM_SERVER"),
                   variable("FROM_SITE"));
        connection.tokenName =
            variable("FROM_TOKEN_NAME").isEmpty() ? connection.tokenName : variable("FROM_TOKEN_NAME");
        if (!variable("FROM_TOKEN_SECRET").isEmpty()) {
            connection.method = SignInMethod::Token;
        }
        // A secret from the keychain goes only to the server that it was given for.
        if (!variable("FROM_TOKEN_SECRET").isEmpty() || connection.server != own.connection.server) {
            profile.account.clear();
        }
    } else {
        throw Error(Fault::BadInput, Tr::tr("Give the other site with --from PROFILE, or in TABWARDEN_FROM_SITE."));
    }
    profile.connection.readOnly = true;
    const bool isBesideCache = arguments.has("--cache") && !arguments.has("--from");
    return {profile, isBesideCache ? cacheBeside(arguments.text("--cache"), profile.connection)
                                   : context.profiles().cachePath(profile)};
}

} // namespace tw::cli
