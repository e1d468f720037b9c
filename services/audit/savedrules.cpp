#include "services/audit/inspection.h"
#include "services/core/error.h"
#include "services/core/text.h"

// The audit rules that saved questions make.
namespace tw {
namespace {

/// A task, subscription or connection is exempt if the item that it belongs to is.
AuditedItem auditedAnswer(Database& database, const ItemRef& item) {
    AuditedItem audited{item.kind(), item.id};
    Record record = findRecord(database, item);
    for (int depth = 0; depth < 3 && !record.isNull(); ++depth) {
        audited.tags << record.tags();
        audited.projectId = audited.projectId.isEmpty() ? record[field::projectId] : audited.projectId;
        QString holder;
        for (const Field<QString> key :
             {field::workbookId, field::targetId, field::flowId, field::viewId, field::contentId, field::parentId}) {
            holder = holder.isEmpty() ? record[key] : holder;
        }
        record = holder.isEmpty() ? Record() : findRecord(database, itemWithId(database, holder));
    }
    return audited;
}

} // namespace

void findAnswers(Inspection& site, const SavedQuestion& question) {
    Database& database = site.database();
    Report report;
    try {
        report = question.answer(database);
    } catch (const Error& error) {
        if (error.fault() != Fault::BadInput) {
            throw;
        }
        // One question that does not fit this site must not keep the other rules from running.
        site.doubt(error.message());
        return;
    }
    QStringList tested;
    std::ranges::transform(question.where, std::back_inserter(tested), &Condition::column);
    const Table table = report.query ? tableOf(database, report, {field::kind, field::id}) : report.table;
    const Table values = tested.isEmpty() ? Table() : tableOf(database, report, tested);
    if (report.query) {
        Kinds kinds;
        std::ranges::transform(report.query->streams, std::back_inserter(kinds), &Stream::kind);
        site.canRelyOn(kinds);
    }
    const auto usualEvidence = [&](qsizetype row) {
        QStringList facts;
        for (const Column& column : values.columns) {
            const QString value = plainText(values.cell(row, column.key));
            facts << Tr::tr("%1: %2.").arg(column.label, value.isEmpty() ? Tr::tr("none") : value);
        }
        return facts.isEmpty() ? Tr::tr("It matches the question %1.").arg(inQuotes(question.label()))
                               : facts.join(' ');
    };
    QSet<QString> seen;
    int nameless = 0;
    for (qsizetype row = 0; row < table.rows.size(); ++row) {
        const QString id = table.cell(row, field::id).toString();
        ItemRef item{findKind(table.cell(row, field::kind).toString().toLower()), id};
        item = keyOf(database, item).stream != nullptr ? item : ItemRef(Kind::LineageNode, id);
        if (keyOf(database, item).stream == nullptr) {
            ++nameless;
        } else if (!seen.contains(id)) {
            seen << id;
            const QString evidence = table.cell(row, "evidence").toString();
            site.found(auditedAnswer(database, item), evidence.isEmpty() ? usualEvidence(row) : evidence);
        }
    }
    site.doubt(joinSentences(
        {report.caveat, nameless == 0
                            ? QString()
                            : Tr::tr("%Ln row(s) of %1 does(do) not match any item in the cache.", nullptr, nameless)
                                  .arg(inQuotes(question.label()))}));
}

} // namespace tw
