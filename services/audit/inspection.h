#pragma once

#include "services/access/model.h"
#include "services/audit/audit.h"
#include "services/audit/inventory.h"
#include "services/cache/builtinitems.h"
#include "services/cache/status.h"

namespace tw {

/// What the rules read, each part loaded once for them all, and where the rule that is running puts its verdicts.
class Inspection {
public:
    explicit Inspection(Database& database) : m_database(database) {}

    /// Its findings have only their item and their evidence, until they are given to `describe`.
    AuditResult run(const AuditRule& rule, const Policy& policy);
    void describe(QList<Finding>& findings);

    Database& database() { return m_database; }
    const Policy::Limits& limits() const { return m_limits; }
    /// Projects and content. If a stream is incomplete, the result says that items may be missing.
    QList<const AuditedItem*> items(const Kinds& kinds);
    const AuditedItems& inventory(Kind kind);
    const QHash<QString, ItemUsage>& usage();
    const AccessModel& access();
    const BuiltInProjects& builtIn();
    /// For each published source that lineage has or a Pulse metric reads: the LUIDs of the workbooks built on it, and
    /// the ids of all else that it feeds.
    const QHash<QString, QStringList>& readersOfSources();
    /// Whether these streams are complete, so that what they lack does not exist. If not, the result says so.
    bool canRelyOn(const Kinds& kinds);
    /// For what a rule reads without resting on its being complete.
    void alsoReads(const Kinds& kinds) { m_alsoRead << kinds; }
    /// The limit's days before that stream was synced, so that an old cache accuses nobody. It is on Tableau's clock.
    QString cutoffBy(Kind kind);

    /// For a rule that works out itself what its findings may lack.
    void doubt(const QString& caveat) { m_result.caveat = caveat; }
    void found(const AuditedItem& item, const QString& evidence) { note(m_result.findings, item, evidence); }
    void cannotTell(const AuditedItem& item, const QString& why) { note(m_result.unknown, item, why); }

private:
    void note(QList<Finding>& list, const AuditedItem& item, const QString& evidence);
    void resolveExemptProjects();

    Database& m_database;
    std::map<Kind, AuditedItems> m_inventories;
    std::optional<QHash<QString, ItemUsage>> m_usage;
    /// By item, with no evidence.
    QHash<QString, Finding> m_described;
    std::optional<AccessModel> m_access;
    std::optional<BuiltInProjects> m_builtIn;
    std::optional<QHash<QString, QStringList>> m_readers;
    Policy::Limits m_limits;
    QSet<QString> m_exemptProjects;
    QHash<QString, Policy::Exception> m_exceptions;
    Kinds m_used;
    Kinds m_alsoRead;
    AuditResult m_result;
};

QList<RuleCount> countFindings(Inspection& inspection, const Policy& policy);

// The rules, by what they look at.
void findStale(Inspection& site);
void findUnusedRefreshes(Inspection& site);
void findOrphanedSources(Inspection& site);
void findUncertifiedSources(Inspection& site);
void findFailingRefreshes(Inspection& site);
void findEmbeddedCredentials(Inspection& site);
void findEmptyProjects(Inspection& site);
void findMissingDescriptions(Inspection& site);
void findUnlicensedOwners(Inspection& site);
void findInactiveUsers(Inspection& site);
void findUnusedGroups(Inspection& site);
void findPermissionDrift(Inspection& site);
void findOpenContent(Inspection& site);
void findOpenViews(Inspection& site);
void findUserRules(Inspection& site);
void findOpenData(Inspection& site);
void findIdleUserFilters(Inspection& site);
void findLocalFiles(Inspection& site);
void findUnusedFields(Inspection& site);

void findAnswers(Inspection& site, const SavedQuestion& question);

/// The rules among these that let All Users or Guest do something.
Rules openRules(const AccessModel& model, Rules rules);

} // namespace tw
