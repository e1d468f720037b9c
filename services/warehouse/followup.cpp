#include "services/warehouse/followup.h"

#include "services/cache/query.h"
#include "services/core/text.h"
#include "services/lineage/gaps.h"
#include "services/today/concern.h"
#include "services/warehouse/schemacheck.h"

#include <QJsonDocument>

namespace tw {
namespace {

/// By each item's id: its kind, its name, and since when its owner was to be told.
QJsonObject itemsToldOf(Database& database, const WarehouseChanges& changes) {
    return QJsonDocument::fromJson(markOf(database, markNameOf(changes)).toByteArray()).object();
}

} // namespace

QString markNameOf(const WarehouseChanges& given) {
    QStringList changes;
    for (const auto& [what, table, column] : given.changes) {
        changes << folded((QStringList{what, column} + table).join('\n'));
    }
    return "warehouse changes " + fingerprintOf(changes, {});
}

Breakages breakagesIn(const Table& rows) {
    constexpr qsizetype mostNamed = 10;
    Breakages found;
    QHash<QString, QStringList> sentences;
    for (qsizetype row = 0; row < rows.rows.size(); ++row) {
        const ItemRef item = rows.itemsAt(row).value(0);
        const QVariant breaks = rows.cell(row, "breaks");
        if (breaks == false || item.isNull()) {
            continue;
        }
        if (!sentences.contains(item.id)) {
            found.items << item;
        }
        const QStringList sheets = rows.cell(row, "sheets").toStringList();
        const QString effect = breaks.isNull()    ? Tr::tr("%1, which may break this.")
                               : sheets.isEmpty() ? Tr::tr("%1, which breaks this.")
                                                  : Tr::tr("%1, which breaks these sheets:");
        sentences[item.id] << effect.arg(describeChangeAt(rows, row, inQuotes)) +
                                  (breaks.isNull() || sheets.isEmpty() ? QString()
                                                                       : ' ' + someOf(sheets, mostNamed) + '.');
    }
    for (const auto& [id, all] : sentences.asKeyValueRange()) {
        found.notes[id] = joinSentences(all.mid(0, mostNamed)
                                        << (all.size() > mostNamed ? Tr::tr("And %L1 more.").arg(all.size() - mostNamed)
                                                                   : QString()));
    }
    return found;
}

void noteOwnersTold(Store& store, const WarehouseChanges& changes, const QList<ItemRef>& items) {
    QJsonObject told = itemsToldOf(store.database(), changes);
    for (const ItemRef& item : items) {
        if (!told.contains(item.id)) {
            told[item.id] = QJsonObject{{"kind", kindName(item.kind())},
                                        {"name", findRecord(store.database(), item).name()},
                                        {"since", isoNow()}};
        }
    }
    setMark(store, markNameOf(changes), QString::fromUtf8(QJsonDocument(told).toJson(QJsonDocument::Compact)));
}

Report followUpReport(Database& database, const WarehouseChanges& changes) {
    const Report check = schemaCheckReport(database, changes);
    Report report{.table = {Columns()
                                .item()
                                .name()
                                .state("state", Tr::tr("State"))
                                .hidden("owner_id")
                                .text("owner_name", Tr::tr("Owner"))
                                .time("told_at", Tr::tr("Emailed or drafted"))
                                .text("detail", Tr::tr("What breaks"))},
                  .brief = {"name", "state", "owner_name", "told_at", "detail"},
                  .caveat = check.caveat,
                  .incomplete = check.incomplete,
                  .findings = {{"state", Comparison::Is, "open"}}};
    const Breakages still = breakagesIn(check.table);
    const QJsonObject told = itemsToldOf(database, changes);
    QList<ItemRef> items = still.items;
    for (auto each = told.begin(); each != told.end(); ++each) {
        if (!still.notes.contains(each.key())) {
            items.append({findKind(each->toObject()["kind"].toString()), each.key()});
        }
    }
    const bool hasGaps = lineageGaps(database, true).incomplete;
    int mended = 0;
    for (const ItemRef& each : std::as_const(items)) {
        const Record item = findRecord(database, each);
        const QVariant toldAt = database.value(
            "SELECT max(seen_at) FROM notices_rows WHERE id = ? AND seen_at >= ? AND status IN ('sent', 'drafted')",
            {each.id, orNull(told[each.id]["since"].toString())});
        const QString state =
            still.notes.contains(each.id) ? "open" : (item.isNull() ? "deleted" : (hasGaps ? "unknown" : "mended"));
        mended += state == u"mended" || state == u"deleted" ? 1 : 0;
        report.table.rows.append(
            {kindName(each.kind()), each.id, item.isNull() ? told[each.id]["name"].toString() : item.name(), state,
             orNull(item[field::ownerId]), orNull(item[field::ownerName]), toldAt, orNull(still.notes.value(each.id))});
    }
    report.summary = items.isEmpty() ? check.summary
                                     : Tr::tr("%L1 of %Ln item(s) mended or deleted, as of the last sync.", nullptr,
                                              int(items.size()))
                                           .arg(mended);
    return report;
}

} // namespace tw
