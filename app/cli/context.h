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

/// What the global options and the environment select, opened when a command first asks for it.
class Context {
public:
    explicit Context(const Arguments& arguments);
    /// For another site than the one that the options select. With `collected`, its rows go there and not to stdout.
    Context(const Arguments& arguments, KnownSite site, Report* collected = nullptr);

    Format format() const { return m_format; }
    const Profiles& profiles() const { return m_profiles; }

    /// For commands that only read the cache: needs no secret and never signs in.
    Cache& cache();
    Site& site();
    /// The same for a command that must ask Tableau first. Throws Fault::NotCurrent if there is no secret for that.
    Site& siteToAsk();
    /// The connection that `site` uses. Its id is empty if it comes from the environment. Throws Fault::BadInput if the
    /// environment names another site than a saved one.
    Profile profile() const;

    /// --profile or the environment names a connection.
    bool hasNamedConnection() const;
    /// As far as can be told without signing in.
    QString cachePath() const;
    /// In place of the environment's, for a connection that has no profile.
    void useSecrets(const Secrets& secrets) { m_secrets = secrets; }

    /// From the TABWARDEN_SMTP variables if there are any, else the profile's. It may not be set.
    Task<MailServer> findMailServer() const;
    /// For hosts other than Tableau.
    Route route();

    /// An item by id, name or path. Throws Fault::BadInput.
    Record find(const QString& kind, const QString& idOrName);
    QList<Record> findAll(const QString& kind, const QStringList& idsOrNames);
    /// The same by the names that the items have now. Throws Fault::NotCurrent if Tableau cannot be asked.
    QList<Record> findAllCurrent(const QString& kind, const QStringList& idsOrNames);
    Record findCurrent(const QString& kind, const QString& idOrName) {
        return findAllCurrent(kind, {idOrName}).first();
    }
    /// Like `find`, but it never asks the server.
    Record findCached(const QString& kind, const QString& idOrName);

    /// For a stream that is synced only on demand. Throws unless it is complete.
    void syncNow(Kind kind);

    /// On stderr, in the table format: when these streams were synced.
    void sayAge(const QList<const Stream*>& streams);
    void printTable(const Table& table, const QStringList& briefKeys = {});
    void printSaved(const QString& file, qint64 rows) const;
    /// For a report that no question gives. Partial if it is incomplete. With --output, it is saved instead.
    Exit print(const Report& report);
    /// From --policy or TABWARDEN_POLICY, with any --days.
    Policy policy() const;
    /// Signs out, if this run signed in for itself.
    void close();

private:
    /// Signs in if only the site's id can tell.
    QString findCacheOf(const Profile& profile, Session& session) const;
    /// They are for the server that TABWARDEN_SERVER names, else for that of --profile, else for that of all profiles.
    Secrets environmentSecretsFor(const Connection& connection) const;
    /// For a command that does not sign in, and so must go by the address.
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

inline const CliParameter policyFile{"--policy", "Thresholds, exemptions and exceptions; or set TABWARDEN_POLICY",
                                     CliParameter::Takes::One, "FILE"};
inline const CliParameter policyDays{"--days", "90 unless the policy says otherwise", CliParameter::Takes::One, "N"};
inline const CliParameter reportFile{"-o,--output", "Save it as .csv, .xlsx or .html", CliParameter::Takes::One,
                                     "FILE"};

/// Throws Fault::BadInput, naming those that exist.
const Stream& streamOfKind(const QString& kind);
} // namespace tw::cli
