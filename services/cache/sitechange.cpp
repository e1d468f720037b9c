#include "services/cache/sitechange.h"

#include "services/cache/audience.h"
#include "services/cache/query.h"
#include "services/cache/status.h"
#include "services/core/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace tw {
namespace {

const QStringList changeTypeNames{"added", "changed", "removed"};

QList<SiteChange> changesWhere(Database& database, const QString& condition, const QVariantList& arguments) {
    QList<SiteChange> changes;
    database.each(
        R"(SELECT n, kind, id, parent_id, name, change, field, "before", "after", seen_at, belongs_to, plan_id, facts FROM changes_rows WHERE )" +
            condition,
        arguments,
        [&](qint64 number, const QString& kind, const QString& id, const QString& parentId, const QString& name,
            const QString& type, const QString& field, const QString& before, const QString& after,
            const QString& seenAt, const QString& belongsTo, const QString& planId, const QString& facts) {
            ItemRef item(findKind(kind), id);
            item.parentId = parentId;
            if (item.stream != nullptr) {
                changes.append({number, item, name, SiteChange::Type(changeTypeNames.indexOf(type)), field, before,
                                after, seenAt, belongsTo, planId, QJsonDocument::fromJson(facts.toUtf8()).object()});
            }
        });
    return changes;
}

/// Rows from before the exact lists were kept have only the text, with | between the entries.
QStringList listIn(const QJsonValue& exact, const QString& text) {
    return exact.isArray() ? exact.toVariant().toStringList() : text.split('|', Qt::SkipEmptyParts);
}

QString holderOf(const Record& record) {
    for (const Field<QString> key : {field::parentId, field::workbookId, field::datasourceId, field::flowId,
                                     field::itemId, field::contentId, field::viewId}) {
        if (!record[key].isEmpty()) {
            return record[key];
        }
    }
    return {};
}

/// A sync can remove a project before what was in it, so the history is asked for those that are gone.
QString pathOfDeleted(Database& database, const Record& item) {
    QStringList names{item.name()};
    QSet<QString> passed;
    for (QString id = item[field::projectId] + item[field::parentProjectId]; !id.isEmpty() && !passed.contains(id);) {
        passed << id;
        const Record project = findRecord(database, {Kind::Project, id});
        names.prepend(project.isNull() ? database
                                             .value("SELECT facts ->> 'path' FROM changes_rows WHERE id = ? AND kind = "
                                                    "'project' AND change = 'removed'",
                                                    {id})
                                             .toString()
                                       : project.name());
        id = project[field::parentProjectId];
    }
    return names.size() == 1 || names.contains(QString()) ? item[field::path] : names.join('/');
}

/// What cannot be looked up once the item is gone: where it was, whose, and whether anybody needed it.
QJsonObject factsOfDeleted(Database& database, const Record& item) {
    const Record usage = findRecord(database, {Kind::Usage, item.id()});
    QJsonObject facts{{"path", pathOfDeleted(database, item)},
                      {"project_id", item[field::projectId]},
                      {"owner_id", item[field::ownerId]},
                      {"owner", item[field::ownerName]},
                      {"created_at", item[field::createdAt]},
                      {"last_used_at", usage[field::lastAccessedAt]},
                      {"never_used", usage[field::neverUsed] == true},
                      {"audience", Audiences(database, {item.id()}).of(item.id()).size()}};
    if (const QVariant hits = usage.isNull() ? QVariant() : usage.value(QString("hits_90_days")); !hits.isNull()) {
        facts["uses"] = hits.toLongLong();
    }
    if (item.kind() == Kind::Workbook) {
        facts["readers"] = 0;
        return facts;
    }
    // Left out if it is not known.
    const QVariant node = database.value("SELECT n FROM lineage_rows WHERE luid = ?", {item.id()});
    if (!node.isNull() && statusOf(database, stream(Kind::LineageNode)).hasBaseline) {
        facts["readers"] =
            database
                .value("SELECT (SELECT count(*) FROM lineage_links WHERE source = ?) + (SELECT count(*) FROM " +
                           stream(Kind::PulseMetric).table + " WHERE datasource_id = ?)",
                       {node, item.id()})
                .toLongLong();
    }
    return facts;
}

/// The capabilities in a permission row's summary, such as "Allow Read, Filter. Deny Write."
Rules rulesInSummary(const QString& rowId, const QString& summary) {
    Rules rules;
    for (const auto& [mode, capabilities] : partsOfRuleSummary(summary)) {
        for (const QString& capability : capabilities) {
            rules[RuleKey::of(rowId, capability)] = mode;
        }
    }
    return rules;
}

bool holdsAll(const QStringList& list, const QStringList& entries) {
    return std::ranges::all_of(entries, [&list](const QString& entry) { return list.contains(entry); });
}

} // namespace

QList<std::pair<QString, QStringList>> partsOfRuleSummary(const QString& summary) {
    static const QRegularExpression part(R"((Allow|Deny) ([^.]*)\.)");
    QList<std::pair<QString, QStringList>> parts;
    for (const QRegularExpressionMatch& match : part.globalMatch(summary)) {
        parts.emplace_back(match.captured(1), match.captured(2).split(", "));
    }
    return parts;
}

bool SiteChange::isDeliberate() const {
    static const QStringList keys{
        field::siteRole,    field::ownerId, field::projectId,   field::parentProjectId,   field::name,
        field::description, field::tags,    field::isCertified, field::certificationNote, field::contentPermissions};
    static const Kinds kinds = contentKinds + Kinds{Kind::Project, Kind::User, Kind::Group};
    return item.kind() == Kind::Permission || item.kind() == Kind::GroupUser ||
           (type == Type::Changed && keys.contains(field) &&
            (kinds.contains(item.kind()) || (item.kind() == Kind::View && field == field::tags)));
}

QStringList SiteChange::listBefore() const {
    return listIn(facts["before"], before);
}

QStringList SiteChange::listAfter() const {
    return listIn(facts["after"], after);
}

std::pair<Rules, Rules> SiteChange::rulesAround() const {
    if (type != Type::Changed) {
        return {rulesInSummary(item.id, before), rulesInSummary(item.id, after)};
    }
    const auto rulesOf = [this](const QStringList& capabilities) {
        return rulesInSummary(item.id, (field == field::allowed ? "Allow " : "Deny ") + capabilities.join(", ") + '.');
    };
    return {before.isEmpty() ? Rules() : rulesOf(listBefore()), after.isEmpty() ? Rules() : rulesOf(listAfter())};
}

bool SiteChange::isEffectOf(const Effect& effect) const {
    const Kind kind = item.kind();
    if (const auto* edit = std::get_if<ItemEdit>(&effect)) {
        // A lock overwrites permissions and a note goes with its certification.
        return edit->after.has(field) || (kind == Kind::Permission && edit->relocates()) ||
               (field == field::certificationNote && edit->after.has(field::isCertified));
    }
    if (const auto* edit = std::get_if<RuleEdit>(&effect)) {
        if (kind != Kind::Permission || edit->replacesAll) {
            return kind == Kind::Permission;
        }
        const auto [earlier, later] = rulesAround();
        const QList<RuleKey> set = edit->rules.keys();
        return std::ranges::count(set, item.id, &RuleKey::rowId) > 0 &&
               std::ranges::all_of(changeBetween(earlier, later).keys(),
                                   [&set](const RuleKey& key) { return set.contains(key); });
    }
    if (const auto* edit = std::get_if<TagEdit>(&effect)) {
        return field == field::tags && holdsAll(listBefore() + edit->added, listAfter()) &&
               holdsAll(listAfter() + edit->removed, listBefore());
    }
    if (const auto* edit = std::get_if<MembershipEdit>(&effect)) {
        return kind == Kind::GroupUser && item.parentId == edit->groupId;
    }
    // Overwriting an item can bring a description and tags.
    return !(std::holds_alternative<std::monostate>(effect) || std::holds_alternative<Republication>(effect)) ||
           field == field::description || field == field::tags;
}

QList<SiteChange> changesAfter(Database& database, qint64 number, qint64 most) {
    return changesWhere(database, "n > ? ORDER BY n LIMIT ?", {number, most});
}

QList<SiteChange> changesNumbered(Database& database, const QList<qint64>& numbers) {
    QStringList texts;
    std::ranges::transform(numbers, std::back_inserter(texts), [](qint64 number) { return QString::number(number); });
    return changesWhere(database, "n IN (SELECT CAST(value AS INTEGER) FROM json_each(?)) ORDER BY n", {texts});
}

QList<qint64> rowsOfSameEdit(Database& database, const SiteChange& change) {
    return database.column<qint64>("SELECT n FROM changes_rows WHERE id = ?1 AND kind = 'permission' AND parent_id = "
                                   "?2 AND n BETWEEN ?3 - 1 AND ?3 + 1 AND change = 'changed' AND field != ?4",
                                   {change.item.id, change.item.parentId, change.number, change.field});
}

qint64 lastChangeNumber(Database& database) {
    return database.value("SELECT max(n) FROM changes_rows").toLongLong();
}

void logChange(Database& database, const Record& record, SiteChange::Type type, const QString& field,
               const QVariant& before, const QVariant& after) {
    QJsonObject facts;
    if (type == SiteChange::Type::Removed && contentKinds.contains(record.kind())) {
        facts = factsOfDeleted(database, record);
    } else if (type == SiteChange::Type::Removed && record.kind() == Kind::Project) {
        facts = {{"path", pathOfDeleted(database, record)}};
    } else if (field == field::tags) {
        facts = {{"before", QJsonArray::fromStringList(before.toStringList())},
                 {"after", QJsonArray::fromStringList(after.toStringList())}};
    }
    const auto text = [](const QVariant& value) { return value.isNull() ? value : plainText(value); };
    // A crash between the commits of the two files makes the next sync see the same change again.
    database.run(
        R"(
        INSERT INTO changes_rows (kind, id, parent_id, name, change, field, "before", "after", seen_at, belongs_to, facts)
        SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11
        WHERE (?5, ?7, ?8) IS NOT (SELECT change, "before", "after" FROM changes_rows
            WHERE id = ?2 AND kind = ?1 AND parent_id IS ?3 AND field IS ?6 ORDER BY n DESC LIMIT 1))",
        {kindName(record.kind()), record.id(), record.value(field::parentId), record.value(field::name),
         changeTypeNames[int(type)], orNull(field), text(before), text(after), isoNow(), orNull(holderOf(record)),
         facts.isEmpty() ? QVariant() : QString::fromUtf8(QJsonDocument(facts).toJson(QJsonDocument::Compact))});
}

qint64 lastChangeNumberBefore(Database& database, const QString& time) {
    return database.value("SELECT n FROM changes_rows WHERE seen_at < ? ORDER BY n DESC LIMIT 1", {time}).toLongLong();
}

void claimChanges(Database& database, qint64 number, const QString& planId, const Effect& effect, const QString& itemId,
                  qint64 beforeSending) {
    for (const SiteChange& change :
         changesWhere(database, "n > min(?1, ?2) AND plan_id IS NULL AND (n > ?1 OR ?3 IN (id, parent_id))",
                      {number, beforeSending, itemId})) {
        if (change.isDeliberate() ? change.isEffectOf(effect)
                                  : change.number > number || std::holds_alternative<Removal>(effect)) {
            database.run("UPDATE changes_rows SET plan_id = ? WHERE n = ?", {planId, change.number});
        }
    }
}

} // namespace tw
