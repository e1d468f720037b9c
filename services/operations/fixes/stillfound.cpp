#include "services/operations/fixes/stillfound.h"

#include "services/audit/audit.h"
#include "services/core/text.h"
#include "services/operations/inventory/grants.h"
#include "services/sync/sync.h"
#include "services/tableau/readers.h"

namespace tw {
namespace {

struct Verdicts {
    QSet<QString> found;
    /// Why an item has no verdict, by its id.
    QHash<QString, QString> unknown;
};

Task<AuditResult> runRule(Site* site, FindingReason reason, std::stop_token stop) {
    // Otherwise the first steps of archiving would take the reason away from the last.
    reason.limits.includesArchived = true;
    const auto running = site->cache().read(
        [reason](Database& database) { return runAudits(database, {.usual = reason.limits}, {reason.rule}).first(); },
        stop);
    co_return co_await running;
}

Task<Verdicts> auditAfresh(Site* site, FindingReason reason, std::stop_token stop) {
    const AuditResult earlier = co_await runRule(site, reason, stop);
    SyncOptions options{.waitForOthers = std::chrono::minutes(30), .isForAPlan = true};
    for (const Stream* each : streams(earlier.evidence)) {
        // A step that changes permissions checks them itself. Data that was never synced cannot have caused a finding.
        const StreamStatus status = co_await site->ask(statusOf, std::cref(*each));
        if (each->kind != Kind::Permission && status.state != StreamState::Never) {
            options.only << each;
        }
    }
    const StreamStatus lineage = co_await site->ask(statusOf, std::cref(stream(Kind::LineageNode)));
    options.lineage = CompleteScan::of(lineage).scope;
    const QList<StreamStatus> statuses = co_await syncSite(site, options, stop);
    for (const StreamStatus& status : statuses) {
        if (status.state == StreamState::Failed) {
            throw Error(Fault::Refused,
                        Tr::tr("%1 could not be read again. %2").arg(status.stream->plural, status.detail));
        }
    }
    const AuditResult result = co_await runRule(site, reason, stop);
    Verdicts verdicts;
    for (const Finding& finding : result.findings) {
        verdicts.found << finding.item.id;
    }
    for (const Finding& finding : result.unknown) {
        verdicts.unknown[finding.item.id] = finding.evidence;
    }
    co_return verdicts;
}

class StillFound : public Premise {
public:
    StillFound() = default;
    StillFound(FindingReason reason, QStringList ids) : m_reason(std::move(reason)), m_ids(std::move(ids)) {}

    QString name() const override { return "still_found"; }
    bool isEssential() const override { return true; }

    void code(Codec& codec) override {
        // Zero is a value for these, and not the default.
        std::optional<int> days = m_reason.limits.days;
        std::optional<int> popular = m_reason.limits.popularWorkbooks;
        codec("days", days);
        codec("popular_workbooks", popular);
        m_reason.limits.days = *days;
        m_reason.limits.popularWorkbooks = *popular;
        codec("rule", m_reason.rule);
        codec("exempt_tags", m_reason.limits.exemptTags);
        codec("exempt_projects", m_reason.limits.exemptProjects);
        codec("ids", m_ids);
    }

    Task<QString> objection(StepRun run) const override {
        auto auditing = run.reads().get<Verdicts>("audit " + m_reason.rule, [run, reason = m_reason] {
            return auditAfresh(&run.site(), reason, run.stop());
        });
        const Verdicts verdicts = co_await auditing;
        if (std::ranges::any_of(m_ids, [&verdicts](const QString& id) { return verdicts.found.contains(id); })) {
            co_return co_await exemption(run);
        }
        for (const QString& id : m_ids) {
            if (verdicts.unknown.contains(id)) {
                throw Error(Fault::Refused, verdicts.unknown[id]);
            }
        }
        co_return Tr::tr("The audit %1 no longer finds this item. %2")
            .arg(inQuotes(auditRule(m_reason.rule).title), auditRule(m_reason.rule).whyNoLonger);
    }

private:
    /// A tag may have come after the audit that the steps share, and the step has just read its item.
    Task<QString> exemption(StepRun run) const {
        if (m_reason.limits.exemptTags.isEmpty() || !m_ids.contains(run.step().item.id) ||
            !contentKinds.contains(run.step().item.kind())) {
            co_return QString();
        }
        const Record item = co_await run.reads().item(run.step().item);
        const QString tag = m_reason.limits.exemptTagAmong(item.tags());
        co_return tag.isEmpty()
            ? QString()
            : Tr::tr("The item has been tagged %1, and the policy exempts items with that tag.").arg(inQuotes(tag));
    }

    FindingReason m_reason;
    QStringList m_ids;
};

class HasNoReaders : public Premise {
public:
    QString name() const override { return "no_readers"; }
    bool isEssential() const override { return true; }

    Task<QString> objection(StepRun run) const override {
        const Downstream below = co_await readDownstreamOf(run.session(), run.step().item.id, run.stop());
        if (below.items.isEmpty() && !below.doubt.isEmpty()) {
            throw Error(Fault::Refused, below.doubt);
        }
        const auto [metrics, error] = co_await attempt(run.reads().list(Kind::PulseMetric));
        if (error) {
            throw error->withMessage(Tr::tr("Pulse metrics could not be read. %1").arg(error->message()));
        }
        QStringList readers;
        std::ranges::transform(below.items + metrics->where(field::datasourceId, run.step().item.id),
                               std::back_inserter(readers), &Record::name);
        co_return readers.isEmpty() ? QString() : Tr::tr("This data source is now read by %1.").arg(someOf(readers, 5));
    }
};

class IsEmptyOrInNoRule : public Premise {
public:
    QString name() const override { return "empty_or_in_no_rule"; }
    bool isEssential() const override { return true; }

    Task<QString> objection(StepRun run) const override {
        const QList<Record> members = co_await run.readAll(Kind::GroupUser, run.step().item);
        if (members.isEmpty()) {
            co_return QString();
        }
        const QList<SavedRules> grants = co_await findGrants(run, run.step().item.id, false);
        co_return grants.isEmpty()
            ? QString()
            : Tr::tr("The group has members, and a permission rule on %1 names it.").arg(inQuotes(grants.first().name));
    }
};

class NotViewedAgain : public Premise {
public:
    explicit NotViewedAgain(QString workbookId = {}, qint64 count = 0)
        : m_workbookId(std::move(workbookId)), m_count(count) {}

    QString name() const override { return "not_viewed_again"; }

    void code(Codec& codec) override {
        codec("workbook_id", m_workbookId);
        codec("view_count", m_count);
    }

    Task<QString> objection(StepRun run) const override {
        auto reading = run.reads().get<QList<Record>>("views " + m_workbookId,
                                                      [run, id = m_workbookId] { return viewsOf(run, id); });
        const QList<Record> views = co_await reading;
        qint64 count = 0;
        for (const Record& view : views) {
            count += view[field::totalViewCount].value_or(0);
        }
        co_return count > m_count ? Tr::tr("Someone has opened the workbook since the last sync.") : QString();
    }

private:
    static Task<QList<Record>> viewsOf(StepRun run, QString workbookId) {
        co_return co_await run.readAll(Kind::View, ItemRef(Kind::Workbook, workbookId));
    }

    QString m_workbookId;
    qint64 m_count;
};

} // namespace

std::shared_ptr<Premise> stillFound(const FindingReason& reason, const QStringList& itemIds) {
    return std::make_shared<StillFound>(reason, itemIds);
}

Task<Freshened> freshenEvidence(Site* site, FindingReason reason, std::stop_token stop) {
    const AuditResult earlier = co_await runRule(site, reason, stop);
    Freshness wanted;
    for (const Stream* each : streams(earlier.evidence)) {
        // What was never synced can take hours, and the audit says that it is missing.
        const StreamStatus status = co_await site->ask(statusOf, std::cref(*each));
        if (status.state != StreamState::Never) {
            (each->kind == Kind::Permission ? wanted.everything : wanted.whole) << each->kind;
        }
    }
    co_return co_await freshen(site, wanted, stop);
}

std::shared_ptr<Premise> isEmptyOrInNoRule() {
    return std::make_shared<IsEmptyOrInNoRule>();
}

std::shared_ptr<Premise> hasNoReaders() {
    return std::make_shared<HasNoReaders>();
}

std::shared_ptr<Premise> notViewedAgain(const QString& workbookId, qint64 viewCount) {
    return std::make_shared<NotViewedAgain>(workbookId, viewCount);
}

void addFindingPremises(StepTypes& types) {
    types.addPremise<StillFound>();
    types.addPremise<HasNoReaders>();
    types.addPremise<IsEmptyOrInNoRule>();
    types.addPremise<NotViewedAgain>();
}

} // namespace tw
