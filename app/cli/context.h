#pragma once

#include "app/cli/command.h"
#include "app/cli/output.h"
#include "services/acrosssites/knownsite.h"
#include "services/audit/policy.h"
#include "services/cache/query.h"
#include "services/domain/report.h"
#include "services/profiles/profiles.h"
#include "services/site/site.h"

namespace tw::cli {

/// The site, cache and settings that the global options and the environment select. Each is opened when a command first
/// asks for it.
class Context {
public:
    explicit Context(const Arguments& arguments);
    /// A context for a site other than the one that the options select. With `collected`, printed rows go there instead
    /// of to stdout.
    Context(const Arguments& arguments, KnownSite site, Report* collected = nullptr);

    Format format() const { return m_format; }
    const Profiles& profiles() const { return m_profiles; }

    /// For commands that only read the cache: needs no secret and never signs in.
    Cache& cache();
    Site& site();
    /// Like `site`, for a command that must ask Tableau first. Throws Fault::NotCurrent if there is no secret to sign
    /// in with.
    Site& siteToAsk();
    /// The profile that `site` uses. Its id is empty if it comes from the environment. Throws Fault::BadInput if the
    /// environment names a different site from the saved profile's.
    Profile profile() const;

    /// Whether --profile or the environment names a connection.
    bool hasNamedConnection() const;
    /// The path of the cache, as far as it can be determined without signing in.
    QString cachePath() const;
    /// Uses these secrets instead of the environment's, for a connection that has no profile.
    void useSecrets(const Secrets& secrets) { m_secrets = secrets; }

    /// The mail server from the TABWARDEN_SMTP variables if they are set, otherwise the profile's. The result may be
    /// unset.
    Task<MailServer> findMailServer() const;
    /// The proxy and certificate settings for hosts other than Tableau.
    Route route();

    /// An item by id, name or path. Throws Fault::BadInput.
    Record find(const QString& kind, const QString& idOrName);
    QList<Record> findAll(const QString& kind, const QStringList& idsOrNames);
    /// Like `findAll`, but checks the names against the server first. Throws Fault::NotCurrent if Tableau cannot be
    /// asked.
    QList<Record> findAllCurrent(const QString& kind, const QStringList& idsOrNames);
    Record findCurrent(const QString& kind, const QString& idOrName) {
        return findAllCurrent(kind, {idOrName}).first();
    }
    /// Like `find`, but it never asks the server.
    Record findCached(const QString& kind, const QString& idOrName);

    /// Syncs a stream that is synced only on demand. Throws unless the result is complete.
    void syncNow(Kind kind);

    /// Prints on stderr when these streams were synced, but only if the output format is a table.
    void sayAge(const QList<const Stream*>& streams);
    void printTable(const Table& table, const QStringList& briefKeys = {});
    void printSaved(const QString& file, qint64 rows) const;
    /// Prints a report that does not come from a question, or saves it if --output is given. Returns Exit::Partial if
    /// it is incomplete.
    Exit print(const Report& report);
    /// From --policy or TABWARDEN_POLICY, with any --days.
    Policy policy() const;
    /// Signs out, if this run signed in for itself.
    void close();

private:
    /// The path of the profile's cache. Signs in if the site's id is needed to find it.
    QString findCacheOf(const Profile& profile, Session& session) const;
    /// The environment's secrets, if they are meant for this connection's server. They are meant for the server that
    /// TABWARDEN_SERVER names, else for that of --profile, else for the one that all profiles share.
    Secrets environmentSecretsFor(const Connection& connection) const;
    /// Checks the cache's site by its address, for a command that does not sign in and so cannot compare ids.
    void requireCacheOfThisSite();

    Arguments m_arguments;
    std::optional<KnownSite> m_other;
    Report* m_collected = nullptr;
    std::optional<Secrets> m_secrets;
    Format m_format;
    std::optional<qint64> m_parallel;
    Profiles m_profiles = Profiles::standard();
    std::unique_ptr<Cache> m_cache;
    std::unique_ptr<Site> m_site;
};

inline const CliParameter policyFile{
    "--policy", "The policy file, with thresholds, exemptions and exceptions; or set TABWARDEN_POLICY",
    CliParameter::Takes::One, "FILE"};
inline const CliParameter policyDays{"--days", "The threshold in days; 90 unless the policy says otherwise",
                                     CliParameter::Takes::One, "N"};
inline const CliParameter reportFile{"-o,--output", "Save the rows as a .csv, .xlsx or .html file",
                                     CliParameter::Takes::One, "FILE"};

/// For an unknown kind, throws Fault::BadInput with a list of the valid kinds.
const Stream& streamOfKind(const QString& kind);
} // namespace tw::cli
