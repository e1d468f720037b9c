#include "services/audit/inspection.h"

#include "services/cache/query.h"
#include "services/cache/resolve.h"
#include "services/core/error.h"
#include "services/core/text.h"
#include "services/lineage/unseenreaders.h"

#include <QDateTime>

namespace tw {
namespace {

/// With no evidence.
Finding findingOn(const Record& item) {
    const bool isPersonal = item.stream().column(field::projectId) != nullptr && item[field::projectId].isEmpty();
    const QString place = (isPersonal ? Tr::tr("Personal space") : item[field::projectPath]) +
                          (item.kind() == Kind::View ? '/' + item[field::workbookName] : QString());
    return {item.ref(), item.name(), {}, item[field::ownerId], item[field::ownerName], place, item[field::version]};
}

} // namespace

void Inspection::run(const QList<AuditRule>& rules, const Policy& policy,
                     const std::function<void(qsizetype index, AuditResult& result)>& take) {
    const auto handOver = [&](qsizetype index) {
        AuditResult result = finish();
        take(index, result);
    };
    std::map<qsizetype, Running> waiting;
    for (qsizetype index = 0; index < rules.size(); ++index) {
        start(rules[index], policy);
        if (m_running.visit) {
            waiting[index] = std::exchange(m_running, {});
        } else {
            handOver(index);
        }
    }
    if (waiting.empty()) {
        return;
    }
    bool isFirst = true;
    forEachShareOfContent(m_database, [&](const AccessModel& model) {
        // Every share starts with all the projects.
        const std::span all(model.items.constData(), size_t(model.items.size()));
        const auto items = all.subspan(
            std::exchange(isFirst, false) ? 0 : std::ranges::count(all, Kind::Project, &AccessModel::Item::kind));
        for (auto& [index, running] : waiting) {
            std::swap(m_running, running);
            m_running.visit(model, items);
            std::swap(m_running, running);
        }
    });
    for (auto& [index, running] : waiting) {
        m_running = std::move(running);
        handOver(index);
    }
}

void Inspection::start(const AuditRule& rule, const Policy& policy) {
    m_running = {{rule}, policy.limitsFor(rule.id)};
    resolveExemptProjects();
    for (const Policy::Exception& exception : policy.exceptions) {
        if (exception.rule == rule.id) {
            m_running.exceptions[exception.id] = exception;
        }
    }
    rule.inspect(*this);
}

AuditResult Inspection::finish() {
    AuditResult result = std::move(m_running.result);
    Kinds& used = m_running.used;
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    result.evidence = used + m_running.alsoRead;
    const bool lacksFiles =
        result.rule.needsFiles && statusOf(m_database, stream(Kind::File)).state == StreamState::Never;
    const Coverage coverage = coverageOf(m_database, streams(lacksFiles ? Kinds{Kind::File} : used));
    result.caveat =
        result.caveat.contains(coverage.caveat) ? result.caveat : joinSentences({coverage.caveat, result.caveat});
    result.syncedAt = coverage.syncedAt;
    result.site =
        m_database
            .value("SELECT server || iif(content_url = '', '', ', site ' || content_url) FROM site ORDER BY rowid DESC")
            .toString();
    return result;
}

void Inspection::describe(QList<Finding>& findings) {
    QHash<Kind, QStringList> missing;
    for (const Finding& finding : std::as_const(findings)) {
        if (!m_described.contains(finding.item.id)) {
            missing[finding.item.kind()] << finding.item.id;
        }
    }
    const QStringList columns{field::id,      field::name,      field::projectId,    field::projectPath,
                              field::ownerId, field::ownerName, field::workbookName, field::version};
    for (const auto& [kind, ids] : missing.asKeyValueRange()) {
        forEachRecord(
            m_database, selectKeys(m_database, queryOf(kind, {{{field::id}, Filter::Test::OneOf, ids}})),
            [this](const Record& item) { m_described[item.id()] = findingOn(item); }, columns);
    }
    for (Finding& finding : findings) {
        const QString evidence = finding.evidence;
        finding = m_described.value(finding.item.id, finding);
        finding.evidence = evidence;
    }
}

QList<const AuditedItem*> Inspection::items(const Kinds& kinds) {
    QList<const AuditedItem*> all;
    for (const Kind kind : kinds) {
        for (const AuditedItem& item : inventory(kind).items) {
            all << &item;
        }
    }
    m_running.used << kinds;
    return all;
}

const AuditedItems& Inspection::inventory(Kind kind) {
    if (!m_inventories.contains(kind)) {
        m_inventories[kind] = AuditedItems::of(m_database, kind);
    }
    return m_inventories[kind];
}

void Inspection::onEachShare(const ShareVisitor& visit) {
    m_running.visit = visit;
    m_running.used << Kind::Permission;
}

const BuiltInProjects& Inspection::builtIn() {
    if (!m_builtIn) {
        m_builtIn = BuiltInProjects::of(m_database);
    }
    return *m_builtIn;
}

const QHash<QString, QStringList>& Inspection::readersOfSources() {
    if (m_readers) {
        return *m_readers;
    }
    QHash<QString, QStringList> readers;
    m_database.each(R"(
        SELECT DISTINCT s.luid, e.target NOT NULL, iif(t.kind = 'embedded_datasource', w.luid, t.id) FROM lineage_rows s
        LEFT JOIN lineage_links e ON e.source = s.n LEFT JOIN lineage_rows t ON t.n = e.target
        LEFT JOIN lineage_rows w ON w.n = t.parent
        WHERE s.luid IN (SELECT id FROM datasources_rows) AND s.kind = 'datasource'
            -- Only the Metadata API can show that a source has no reader.
            AND (e.target NOT NULL OR s.id NOT GLOB 'file:*'))",
                    {}, [&](const QString& source, bool isRead, const QString& reader) {
                        readers[source] << (isRead ? QStringList{reader} : QStringList());
                    });
    const QMultiHash<QString, UnseenReader> unseen = unseenReaders(m_database);
    for (const auto& [source, reader] : unseen.asKeyValueRange()) {
        readers[source] << reader.item.id;
    }
    return m_readers.emplace(readers);
}

bool Inspection::canRelyOn(const Kinds& kinds) {
    m_running.used << kinds;
    return std::ranges::none_of(streams(kinds),
                                [this](const Stream* each) { return statusOf(m_database, *each).isIncomplete(); });
}

QString Inspection::cutoffBy(Kind kind) {
    const StreamStatus status = statusOf(m_database, stream(kind));
    const QDateTime synced = parseTime(status.syncedAt);
    return status.onTableausClock(
        (synced.isValid() ? synced : QDateTime::currentDateTimeUtc()).addDays(-m_running.limits.days));
}

void Inspection::note(QList<Finding>& list, const AuditedItem& item, const QString& evidence) {
    if (m_running.exemptProjects.contains(item.kind == Kind::Project ? item.id : item.projectId) ||
        !m_running.limits.exemptTagAmong(item.tags).isEmpty()) {
        return;
    }
    Finding finding{.item = {item.kind, item.id}, .evidence = evidence};
    const Policy::Exception exception = m_running.exceptions.value(item.id);
    const bool accepted = exception.expires.isValid() && exception.expires >= QDate::currentDate();
    if (exception.expires.isValid()) {
        finding.evidence +=
            ' ' + (accepted ? Tr::tr("Accepted until %1: %2") : Tr::tr("Its exception expired on %1: %2"))
                      .arg(exception.expires.toString(Qt::ISODate), exception.reason);
    }
    (accepted ? m_running.result.accepted : list) << finding;
}

void Inspection::resolveExemptProjects() {
    if (m_running.limits.exemptProjects.isEmpty()) {
        return;
    }
    m_running.used << Kind::Project;
    const ProjectTree tree = projectTree(m_database);
    for (const QString& name : m_running.limits.exemptProjects) {
        const Record project = resolve(m_database, stream(Kind::Project), name);
        // Otherwise renaming a project would quietly take its protection away.
        if (project.isNull()) {
            throw Error(
                Fault::BadInput,
                Tr::tr("The policy exempts the project %1, which is not in the cache. Sync, or correct the policy.")
                    .arg(inQuotes(name)));
        }
        for (const QString& id : tree.subtree(project.id())) {
            m_running.exemptProjects << id;
        }
    }
}

} // namespace tw
