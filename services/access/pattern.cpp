#include "services/access/pattern.h"

#include "services/access/capabilities.h"
#include "services/access/model.h"
#include "services/cache/resolve.h"
#include "services/cache/status.h"
#include "services/core/error.h"
#include "services/core/text.h"

namespace tw {
namespace {

/// The ids of the project and those below it, by their folded names from it downwards.
QMap<QStringList, QString> projectsByPlace(const ProjectTree& tree, const QString& topId) {
    QHash<QString, QStringList> places;
    QMap<QStringList, QString> ids;
    for (const QString& id : tree.subtree(topId)) {
        places[id] = id == topId ? QStringList() : places.value(tree.parentOf(id)) << folded(tree.project(id).name());
        ids[places[id]] = id;
    }
    return ids;
}

class DriftFinder {
public:
    DriftFinder(Database& database, Record pattern, Record copy)
        : m_model(loadAccessModel(database, QStringList())), m_pattern(std::move(pattern)), m_copy(std::move(copy)) {
        const QList<Record> theirs = groupsOfPattern(database, m_copy.id());
        for (const Record& group : groupsOfPattern(database, m_pattern.id())) {
            const auto twin =
                std::ranges::find(theirs, folded(proposedGroupName(group.name(), m_pattern.name(), m_copy.name())),
                                  [](const Record& each) { return folded(each.name()); });
            if (twin != theirs.end()) {
                swaps[group.id()] = twin->id();
            }
        }
    }

    Report run() {
        const ProjectTree& tree = m_model.tree();
        const QMap<QStringList, QString> inPattern = projectsByPlace(tree, m_pattern.id());
        const QMap<QStringList, QString> inCopy = projectsByPlace(tree, m_copy.id());
        QMap<QStringList, QString> all = inPattern;
        all.insert(inCopy);
        for (const auto& [place, id] : all.asKeyValueRange()) {
            m_project = id;
            if (inPattern.contains(place) && inCopy.contains(place)) {
                compare(inPattern[place], inCopy[place]);
            } else {
                const auto presence = [](bool isThere) { return isThere ? Tr::tr("Exists") : Tr::tr("Missing"); };
                add("project", {}, presence(inPattern.contains(place)), presence(inCopy.contains(place)));
            }
        }
        QStringList pairs;
        for (const auto& [old, twin] : swaps.asKeyValueRange()) {
            pairs << Tr::tr("%1 stands for %2").arg(inQuotes(m_model.nameOf(twin)), inQuotes(m_model.nameOf(old)));
        }
        pairs.sort();
        m_report.summary = joinSentences({Tr::tr("%Ln difference(s).", nullptr, int(m_report.table.rows.size())),
                                          pairs.isEmpty() ? QString() : pairs.join(", ") + '.'});
        if (!m_unread.isEmpty()) {
            m_report.caveat = Tr::tr("The permissions of %1 have not been synced, so they are not compared.")
                                  .arg(someOf(m_unread, 5));
        }
        return m_report;
    }

    GroupSwaps swaps;

private:
    void add(const QString& what, const QString& grantee, const QString& inPattern, const QString& inCopy,
             const QString& appliesTo = {}) {
        if (inPattern != inCopy) {
            m_report.table.rows.append({kindName(Kind::Project), m_project, m_model.nameOf(m_project), what,
                                        orNull(grantee), orNull(appliesTo), orNull(inPattern), orNull(inCopy)});
        }
    }

    QString lockOf(const QString& id) const {
        return m_model.tree().rulerOf(id) == id ? modeLabel(modeOf(m_model.tree().project(id)))
                                                : Tr::tr("Locked by a project above");
    }

    void compare(const QString& patternId, const QString& copyId) {
        const ProjectTree& tree = m_model.tree();
        add("lock", {}, lockOf(patternId), lockOf(copyId));
        if (patternId != m_pattern.id() && tree.rulerOf(patternId) != patternId && tree.rulerOf(copyId) != copyId) {
            return;
        }
        const std::shared_ptr<const Rules> first = m_model.rules.value(tree.rulerOf(patternId));
        const std::shared_ptr<const Rules> second = m_model.rules.value(tree.rulerOf(copyId));
        if (!first || !second) {
            m_unread << inQuotes(m_model.nameOf(first ? copyId : patternId));
            return;
        }
        const Rules wanted = withGroupsSwapped(*first, swaps);
        QMap<QString, std::pair<QStringList, QStringList>> byRow;
        for (const RuleKey& key : changeBetween(wanted, *second).keys()) {
            const QString label = capabilityLabel(kindInScope(key.scope, Kind::Project), key.capability);
            for (const auto& [mode, words] : {std::pair(wanted.value(key), &byRow[key.rowId()].first),
                                              std::pair(second->value(key), &byRow[key.rowId()].second)}) {
                if (!mode.isEmpty()) {
                    *words << (mode == "Deny" ? Tr::tr("%1 (denied)").arg(label) : label);
                }
            }
        }
        for (const auto& [row, words] : byRow.asKeyValueRange()) {
            const RuleKey key = RuleKey::of(row, {});
            const Stream& about = stream(kindInScope(key.scope, Kind::Project));
            add("permissions", m_model.nameOf(key.granteeId), words.first.join(", "), words.second.join(", "),
                key.scope == ownScope ? about.singular : Tr::tr("%1, by default").arg(about.plural));
        }
    }

    AccessModel m_model;
    Record m_pattern;
    Record m_copy;
    /// The project that rows are being added for.
    QString m_project;
    QStringList m_unread;
    Report m_report{.table = {Columns()
                                  .item()
                                  .text("path", Tr::tr("Project"))
                                  .identifies()
                                  .text("difference", Tr::tr("Difference"))
                                  .as(Look::Word)
                                  .identifies()
                                  .text("grantee", Tr::tr("User or group"))
                                  .identifies()
                                  .text("applies_to", Tr::tr("Applies to"))
                                  .identifies()
                                  .text("in_pattern", Tr::tr("In the pattern"))
                                  .text("in_copy", Tr::tr("In the other project"))},
                    .brief = {"path", "difference", "grantee", "applies_to", "in_pattern", "in_copy"}};
};

} // namespace

QList<GroupSwap> parseGroupSwaps(Database& database, const QStringList& texts) {
    QList<GroupSwap> swaps;
    for (const QString& text : texts) {
        GroupSwap swap;
        // Either name may hold an equals sign.
        for (qsizetype at = text.indexOf('='); at > 0 && swap.old.isNull(); at = text.indexOf('=', at + 1)) {
            swap = {resolve(database, stream(Kind::Group), text.left(at).trimmed()), text.mid(at + 1).trimmed()};
        }
        if (swap.old.isNull() || swap.newName.isEmpty()) {
            throw Error(
                Fault::BadInput,
                Tr::tr("%1 does not name an existing group and a new one. Write it as OLD=NEW, such as North=South.")
                    .arg(inQuotes(text)));
        }
        if (folded(swap.newName) == folded(swap.old.name()) ||
            std::ranges::count(swaps, swap.old.id(), [](const GroupSwap& each) { return each.old.id(); }) > 0) {
            throw Error(Fault::BadInput,
                        Tr::tr("Give the group %1 one other group to take its place.").arg(inQuotes(swap.old.name())));
        }
        swaps << swap;
    }
    return swaps;
}

Rules withGroupsSwapped(const Rules& rules, const GroupSwaps& swaps) {
    Rules swapped;
    for (const auto& [key, mode] : rules.asKeyValueRange()) {
        QString& kept =
            swapped[{key.scope, key.granteeKind, swaps.value(key.granteeId, key.granteeId), key.capability}];
        kept = kept == "Deny" ? kept : mode;
    }
    return swapped;
}

QString proposedGroupName(const QString& group, const QString& pattern, const QString& copy) {
    return group.contains(pattern, Qt::CaseInsensitive) ? QString(group).replace(pattern, copy, Qt::CaseInsensitive)
                                                        : (copy + ' ' + group).trimmed();
}

QList<Record> groupsOfPattern(Database& database, const QString& projectId) {
    const ProjectTree tree = projectTree(database);
    const QStringList ids = database.texts(
        "SELECT DISTINCT grantee_id FROM permissions_rows WHERE parent_id IN (SELECT value FROM json_each(?))",
        {tree.subtree(projectId) << tree.rulerOf(projectId)});
    Query query = queryOf(Kind::Group, {{{field::id}, Filter::Test::OneOf, ids}});
    query.sort = field::name;
    return selectRecords(database, query);
}

Report compareProjects(Database& database, const Record& pattern, const Record& copy, const QList<GroupSwap>& swaps) {
    for (const Record& project : {pattern, copy}) {
        if (findRecord(database, project.ref()).isNull()) {
            throw Error(Fault::BadInput,
                        Tr::tr("The project %1 has been deleted. Choose another.").arg(inQuotes(project.name())));
        }
    }
    DriftFinder finder(database, pattern, copy);
    for (const GroupSwap& swap : swaps) {
        const Record twin = resolve(database, stream(Kind::Group), swap.newName);
        if (twin.isNull()) {
            throw Error(Fault::BadInput,
                        Tr::tr("There is no group named %1. Check the name, or sync.").arg(inQuotes(swap.newName)));
        }
        finder.swaps[swap.old.id()] = twin.id();
    }
    Report report = finder.run();
    const ProjectTree tree = projectTree(database);
    const QString readAt = database
                               .value("SELECT min(fetched_at) FROM fetched WHERE stream = 'permissions' AND parent_id "
                                      "IN (SELECT value FROM json_each(?))",
                                      {tree.subtree(pattern.id()) + tree.subtree(copy.id())})
                               .toString();
    if (!readAt.isEmpty()) {
        report.summary = joinSentences(
            {report.summary,
             Tr::tr("The oldest of these permissions were read %1. A sync reads them again when they are an hour old.")
                 .arg(relativeTime(parseTime(readAt)))});
    }
    report.caveat = joinSentences(
        {report.caveat, coverageOf(database, streams({Kind::Project, Kind::Group, Kind::Permission})).caveat});
    report.incomplete = !report.caveat.isEmpty();
    return report;
}

} // namespace tw
