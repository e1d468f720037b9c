#include "services/questions/audits.h"

#include "services/core/text.h"
#include "services/operations/catalog/catalog.h"
#include "services/operations/fixes/fixes.h"
#include "services/questions/question.h"

namespace tw {
namespace {

const Input<Record> auditedOwner{"--owner"};

Report listOfRules(const Policy& policy) {
    Report report{{Columns()
                       .text("rule", Tr::tr("Audit"))
                       .text("title", Tr::tr("Title"))
                       .text("fix", Tr::tr("Fix"))
                       .state("severity", Tr::tr("Severity"))
                       .ranked(severities)
                       .text("meaning", Tr::tr("Meaning"))},
                  {"rule", "severity", "title", "fix"}};
    for (const AuditRule& rule : auditRules(policy)) {
        report.table.rows.append({rule.id, rule.title,
                                  orNull(fixFor(catalog(), {rule.id}).value_or(Fix()).label.remove(QChar(0x2026))),
                                  rule.severity, rule.meaning});
    }
    return report;
}

} // namespace

QList<AuditResult> auditsAskedFor(const Inquiry& inquiry) {
    const QString rule = inquiry[auditedRule].toLower();
    const QList<AuditResult> results =
        runAudits(inquiry.database, inquiry.policy, rule == u"all" ? QStringList() : QStringList{rule});
    return inquiry[auditedOwner].isNull() ? results : onlyOwnedBy(results, inquiry[auditedOwner].id());
}

void askAboutAudits(QList<Question>& all) {
    Question audit{.command = "audit",
                   .help = Tr::tr("Audit the cache for things that need attention"),
                   .policy = Question::PolicyUse::WithDays};
    audit.text({.name = auditedRule,
                .help = Tr::tr("An audit rule's name, “all” to run them all, or “list” to list them"),
                .required = false,
                .initial = "all"});
    const auto everything = audit.flag(
        {.name = "--everything", .help = Tr::tr("Also list accepted findings, and items that could not be checked")});
    audit.item({.name = auditedOwner,
                .help = Tr::tr("Only the items that this user owns"),
                .valueName = "USER",
                .kinds = {Kind::User}});
    audit.answer = [=](const Inquiry& in) {
        return in.inputs.given(auditedRule).value_or("list").toLower() == u"list"
                   ? listOfRules(in.policy)
                   : auditReport(auditsAskedFor(in), in[everything]);
    };
    all << audit;
}

} // namespace tw
