#pragma once

#include "services/access/model.h"
#include "services/audit/audit.h"
#include "services/audit/inventory.h"
#include "services/cache/builtinitems.h"
#include "services/cache/status.h"

#include <span>

namespace tw {

/// The context in which audit rules run. It loads each piece of data once for all the rules, and collects the verdicts
/// of each.
class Inspection {
public:
    /// `items` are those of the model that no earlier share had.
    using ShareVisitor = std::function<void(const AccessModel& model, std::span<const AccessModel::Item> items)>;

    explicit Inspection(Database& database) : m_database(database) {}

    /// Runs the rules, and passes each result to `take` as soon as it is complete, which can be after that of a later
    /// rule. The findings have only their item and evidence until they are passed to `describe`.
    void run(const QList<AuditRule>& rules, const Policy& policy,
             const std::function<void(qsizetype index, AuditResult& result)>& take);
    void describe(QList<Finding>& findings);

    Database& database() { return m_database; }
    const Policy::Limits& limits() const { return m_running.limits; }
    /// The projects or content of these kinds. If a stream is incomplete, the audit's result warns that items may be
    /// missing.
    QList<const AuditedItem*> items(const Kinds& kinds);
    const AuditedItems& inventory(Kind kind);
    /// A large site's permissions are too many to hold, so they are read a share at a time, once for all the rules.
    /// `visit` is therefore called only after the rule's own function has returned.
    void onEachShare(const ShareVisitor& visit);
    const BuiltInProjects& builtIn();
    /// For each published data source that is in lineage or that a Pulse metric reads: the LUIDs of the workbooks built
    /// on it, and the ids of everything else that it feeds.
    const QHash<QString, QStringList>& readersOfSources();
    /// Whether these streams are complete, so that anything missing from them does not exist. If not, the audit's
    /// result warns of it.
    bool canRelyOn(const Kinds& kinds);
    /// Records that the rule reads these streams but does not need them to be complete.
    void alsoReads(const Kinds& kinds) { m_running.alsoRead << kinds; }
    /// The time, on Tableau's clock, that is `limits().days` before that stream's last sync. Counting from the sync
    /// keeps an old cache from making everything look unused.
    QString cutoffBy(Kind kind);

    /// Sets the result's caveat, for a rule that works out for itself what its findings may be missing.
    void doubt(const QString& caveat) { m_running.result.caveat = caveat; }
    void remark(const QString& text) { m_running.result.remark = text; }
    void found(const AuditedItem& item, const QString& evidence) { note(m_running.result.findings, item, evidence); }
    void cannotTell(const AuditedItem& item, const QString& why) { note(m_running.result.unknown, item, why); }

private:
    struct Running {
        AuditResult result;
        Policy::Limits limits;
        QSet<QString> exemptProjects;
        QHash<QString, Policy::Exception> exceptions;
        Kinds used;
        Kinds alsoRead;
        ShareVisitor visit;
    };

    void start(const AuditRule& rule, const Policy& policy);
    AuditResult finish();
    void note(QList<Finding>& list, const AuditedItem& item, const QString& evidence);
    void resolveExemptProjects();

    Database& m_database;
    std::map<Kind, AuditedItems> m_inventories;
    /// Findings without their evidence, by item id. Cached by `describe`.
    QHash<QString, Finding> m_described;

    std::optional<BuiltInProjects> m_builtIn;
    std::optional<QHash<QString, QStringList>> m_readers;
    Running m_running;
};

QList<RuleCount> countFindings(Inspection& inspection, const Policy& policy);

// The built-in audit rules, grouped by what they examine.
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

void findExposedSensitiveData(Inspection& site, const SensitiveClasses& classes);
void findAnswers(Inspection& site, const SavedQuestion& question);

/// Returns only the permission rules that allow something to All Users or Guest.
Rules openRules(const AccessModel& model, Rules rules);

} // namespace tw
