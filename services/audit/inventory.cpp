#include "services/audit/inventory.h"

#include "services/cache/query.h"
#include "services/domain/values.h"

namespace tw {

AuditedItems AuditedItems::of(Database& database, Kind kind) {
    const QString sql = QString("SELECT id, %1, owner_id, created_at, %2, description, %3 FROM %4 ORDER BY n")
                            .arg(placeColumn(kind), kind == Kind::Project ? "'[]'" : "tags",
                                 kind == Kind::Datasource ? "is_certified" : "NULL", stream(kind).table);
    AuditedItems inventory;
    // Owners and projects repeat from row to row, and are held once.
    QSet<QString> ids;
    database.each(sql, {},
                  [&](const QString& id, const QString& project, const QString& owner, const QString& createdAt,
                      const QStringList& tags, const QString& description, std::optional<bool> isCertified) {
                      inventory.places[id] = inventory.items.size();
                      inventory.items.append({kind, id, *ids.insert(project), *ids.insert(owner), createdAt, tags,
                                              !description.trimmed().isEmpty(), isCertified});
                  });
    inventory.items.squeeze();
    return inventory;
}

const AuditedItem* AuditedItems::find(const QString& id) const {
    const qsizetype place = places.value(id, -1);
    return place < 0 ? nullptr : &items[place];
}

std::optional<AuditedItem> auditedView(Database& database, const QString& id) {
    std::optional<AuditedItem> view;
    database.each("SELECT v.project_id, v.tags, w.tags FROM views_rows v LEFT JOIN workbooks_rows w ON w.id = "
                  "v.workbook_id WHERE v.id = ?",
                  {id}, [&](const QString& project, const QStringList& tags, const QStringList& workbookTags) {
                      view = {.kind = Kind::View, .id = id, .projectId = project, .tags = tags + workbookTags};
                  });
    return view;
}

QHash<QString, ItemUsage> loadUsage(Database& database) {
    QHash<QString, ItemUsage> all;
    using Hit = std::optional<bool>;
    database.each(R"(
        SELECT id, last_accessed_at, never_used, source = 'usage_stats', hits_14_days > 0, hits_30_days > 0,
               hits_90_days > 0, hits_365_days > 0, hits_total > 0,
               iif(source = 'usage_stats', (SELECT sum(total_view_count) = 0 AND count(total_view_count) = count(*)
                                            FROM views_rows WHERE workbook_id = u.id), 0)
        FROM usage_rows u)",
                  {},
                  [&](const QString& id, const QString& last, bool never, bool isCounted, Hit fortnight, Hit month,
                      Hit quarter, Hit year, bool hasAnyHit, bool viewsSayNever) {
                      all[id] = {last, never, isCounted, {fortnight, month, quarter, year}, viewsSayNever, hasAnyHit};
                  });
    return all;
}

} // namespace tw
