#include "services/audit/auditexport.h"

#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "services/formats/htmlpage.h"
#include "services/formats/xlsx.h"
#include "services/transfer/filesink.h"
#include "services/transfer/tableexport.h"

namespace tw {
namespace {

QString whyNotRun(const AuditRule& rule) {
    return rule.needsFiles ? Tr::tr("Not run: the site's files have not been read, or the policy turns this audit off.")
                           : Tr::tr("Not run: the policy turns this audit off.");
}

Table summaryTable(const QList<AuditResult>& results) {
    Table table{{"rule", "title", "findings", "accepted", "no_verdict", "as_of", "caveat", "site", "severity"}};
    for (const AuditResult& each : results) {
        table.rows.append({each.rule.id, each.rule.title, each.findings.size(), each.accepted.size(),
                           each.unknown.size(), orNull(each.syncedAt), orNull(each.caveat), each.site,
                           each.rule.severity});
    }
    for (const AuditRule& rule : rulesNotRun(results)) {
        table.rows.append({rule.id, rule.title, {}, {}, {}, {}, whyNotRun(rule), results.first().site, rule.severity});
    }
    return table;
}

void writeAuditPage(const QList<AuditResult>& results, const QString& title, const QString& path) {
    HtmlPage page(path, title,
                  Tr::tr("Audit of %1, made by Tabwarden at %2.").arg(results.value(0).site, isoNow()) + ' ' +
                      auditReport(results).summary);
    page.startTable({Tr::tr("Audit"), Tr::tr("Severity"), Tr::tr("Result"), Tr::tr("Synced at")});
    for (const AuditResult& each : results) {
        const Report report = auditReport({each});
        page.addRow(
            {each.rule.title, each.rule.severity, joinSentences({report.summary, report.caveat}), each.syncedAt});
    }
    for (const AuditRule& rule : rulesNotRun(results)) {
        page.addRow({rule.title, rule.severity, whyNotRun(rule), {}});
    }
    for (const AuditResult& each : results) {
        if (!each.findings.isEmpty() || !each.accepted.isEmpty()) {
            page.startTable({Tr::tr("Name"), Tr::tr("Kind"), Tr::tr("Location"), Tr::tr("Owner"), Tr::tr("Evidence")},
                            each.rule.title);
        }
        for (const Finding& finding : each.findings + each.accepted) {
            page.addRow(
                {finding.name, finding.item.stream->singular, finding.location, finding.ownerName, finding.evidence});
        }
    }
    page.commit();
}

} // namespace

qint64 exportAudit(const QList<AuditResult>& results, const QString& title, const QString& path) {
    const Table findings = auditReport(results).table;
    if (path.endsWith(".xlsx", Qt::CaseInsensitive)) {
        QList<Sheet> sheets{{Tr::tr("Summary"), summaryTable(results)}};
        for (const AuditResult& each : results) {
            sheets.append({each.rule.id, auditReport({each}, true).table});
        }
        writeXlsx(sheets, path);
    } else if (path.endsWith(".html", Qt::CaseInsensitive)) {
        writeAuditPage(results, title, path);
    } else {
        exportTable(findings, path);
    }
    return findings.rows.size();
}

Table exportAuditPerOwner(const QList<AuditResult>& results, const QString& folder, const QString& suffix) {
    QList<AuditResult> empty = results;
    for (AuditResult& result : empty) {
        result.findings = result.accepted = result.unknown = {};
    }
    QMap<QString, QList<AuditResult>> byOwner;
    QHash<QString, QString> names;
    for (qsizetype index = 0; index < results.size(); ++index) {
        for (QList<Finding> AuditResult::* list :
             {&AuditResult::findings, &AuditResult::accepted, &AuditResult::unknown}) {
            for (const Finding& finding : results[index].*list) {
                if (!byOwner.contains(finding.ownerId)) {
                    byOwner[finding.ownerId] = empty;
                }
                byOwner[finding.ownerId][index].*list << finding;
                if (list == &AuditResult::findings) {
                    names[finding.ownerId] = finding.ownerName.isEmpty() ? Tr::tr("No owner") : finding.ownerName;
                }
            }
        }
    }
    Table files{{"file", "owner_id", "owner_name", "row_count"}};
    FreshPaths paths;
    for (const auto& [id, name] : names.asKeyValueRange()) {
        const QString path = paths.in(folder, name, suffix);
        files.rows.append(
            {path, orNull(id), name, exportAudit(byOwner[id], Tr::tr("Tableau audit for %1").arg(name), path)});
    }
    std::ranges::sort(files.rows, {}, [](const QVariantList& row) { return row.first().toString(); });
    return files;
}

} // namespace tw
