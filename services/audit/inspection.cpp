#include "services/audit/inspection.h"

#include "services/cache/query.h"
#include "services/core/text.h"

#include <QDateTime>

namespace tw {

AuditResult Inspection::run(const AuditRule& rule, const Policy& policy) {
    m_result = {&rule};
    m_used.clear();
    m_limits = policy.limitsFor(rule.id);
    resolveExemptProjects();
    m_exceptions.clear();
    for (const Policy::Exception& exception : policy.exceptions) {
        if (exception.rule == rule.id) {
            m_exceptions[exception.id] = exception;
        }
    }
    rule.inspect(*this);
    m_used.removeDuplicates();
    const Coverage coverage = coverageOf(m_database, streams(m_used));
    m_result.caveat = coverage.caveat;
    m_result.syncedAt = coverage.syncedAt;
    m_result.site =
        m_database.value("SELECT server || iif(content_url = '', '', ', site ' || content_url) FROM site").toString();
    return m_result;
}

QList<Record> Inspection::rows(const QStringList& streamNames) {
    QList<Record> all;
    for (const QString& name : streamNames) {
        if (!m_rows.contains(name)) {
            m_rows[name] = selectRecords(m_database, queryOf(name));
        }
        all << m_rows[name];
    }
    m_used << streamNames;
    return all;
}

Record Inspection::find(const QString& streamName, const QString& id) {
    return streamName == "views" ? findRecord(m_database, {&stream(streamName), id}) : byId(streamName).value(id);
}

const AccessModel& Inspection::access() {
    if (!m_access) {
        m_access = loadRuleHolders(m_database);
    }
    m_used << "permissions";
    return *m_access;
}

bool Inspection::canRelyOn(const QStringList& streamNames) {
    m_used << streamNames;
    return std::ranges::none_of(streams(streamNames),
                                [this](const Stream* each) { return statusOf(m_database, *each).isIncomplete(); });
}

QString Inspection::cutoffBy(const QString& streamName) {
    const QDateTime synced = parseTime(statusOf(m_database, stream(streamName)).syncedAt);
    return isoTime((synced.isValid() ? synced : QDateTime::currentDateTimeUtc()).addDays(-m_limits.days));
}

const QHash<QString, Record>& Inspection::byId(const QString& streamName) {
    if (!m_byId.contains(streamName)) {
        const QStringList used = m_used;
        QHash<QString, Record>& index = m_byId[streamName];
        for (const Record& record : rows({streamName})) {
            index[record.id()] = record;
        }
        m_used = used;
    }
    return m_byId[streamName];
}

void Inspection::note(QList<Finding>& list, const Record& item, const QString& evidence) {
    const QString kind = item.stream().kind;
    const QStringList tags =
        item.tags() + (kind == "view" ? find("workbooks", item.text("workbook_id")).tags() : QStringList());
    if (m_exemptProjects.contains(kind == "project" ? item.id() : item.text("project_id")) ||
        std::ranges::any_of(m_limits.exemptTags,
                            [&tags](const QString& tag) { return tags.contains(tag, Qt::CaseInsensitive); })) {
        return;
    }
    const bool isPersonal = item.stream().column("project_id") != nullptr && item.text("project_id").isEmpty();
    const QString place = (isPersonal ? Tr::tr("Personal space") : item.text("project_path")) +
                          (kind == "view" ? '/' + item.text("workbook_name") : QString());
    Finding finding{item.ref(), item.name(), evidence, item.text("owner_id"), item.text("owner_name"), place};
    const Policy::Exception exception = m_exceptions.value(item.id());
    const bool accepted = exception.expires >= QDate::currentDate();
    if (exception.expires.isValid()) {
        finding.evidence +=
            ' ' + (accepted ? Tr::tr("Accepted until %1: %2") : Tr::tr("Its exception expired on %1: %2"))
                      .arg(exception.expires.toString(Qt::ISODate), exception.reason);
    }
    (accepted ? m_result.accepted : list) << finding;
}

void Inspection::resolveExemptProjects() {
    m_exemptProjects.clear();
    const ProjectTree tree(m_limits.exemptProjects.isEmpty() ? QList<Record>() : rows({"projects"}));
    for (const QString& name : m_limits.exemptProjects) {
        const Record project = resolve(m_database, stream("projects"), name);
        // Otherwise renaming a project would quietly take its protection away.
        if (project.isNull()) {
            throw Error(
                Fault::BadInput,
                Tr::tr("The policy exempts the project %1, which is not in the cache. Sync, or mend the policy.")
                    .arg(inQuotes(name)));
        }
        for (const QString& id : tree.subtree(project.id())) {
            m_exemptProjects << id;
        }
    }
}

} // namespace tw
