#include "services/acrosssites/comparison.h"

#include "services/access/capabilities.h"
#include "services/cache/resolve.h"
#include "services/core/text.h"

namespace tw {
namespace {

/// By the name of a user or group: what they are allowed and denied, in words.
using RulesByName = QMap<QString, QSet<QString>>;

struct Compared {
    Record item;
    /// Below the project that is compared; empty for that project itself.
    QString path;
    /// Nothing if a lock governs the item, or its permissions have not been read.
    std::optional<RulesByName> rules;
};

struct ComparedSide {
    /// By folded path and kind.
    QMap<QString, Compared> items;
    QString caveat;
};

std::optional<RulesByName> rulesInWords(Database& database, const Record& item) {
    if (database.value("SELECT 1 FROM fetched WHERE stream = 'permissions' AND parent_id = ?", {item.id()}).isNull()) {
        return std::nullopt;
    }
    RulesByName rules;
    for (const Record& rule :
         selectRecords(database, queryOf(Kind::Permission, {{{field::parentId}, Filter::Test::Equals, item.id()}}))) {
        const Kind kind = kindInScope(rule[field::scope], item.kind());
        for (const auto& [wording, capabilities] : {std::pair(Tr::tr("allowed %1"), rule[field::allowed]),
                                                    std::pair(Tr::tr("denied %1"), rule[field::denied])}) {
            for (const QString& capability : capabilities) {
                rules[rule.name()] << wording.arg(capabilityLabel(kind, capability));
            }
        }
    }
    if (item.kind() == Kind::Project) {
        rules[Tr::tr("The project's lock")] << modeLabel(modeOf(item));
    }
    return rules;
}

ComparedSide readSide(const KnownSite& site, const QString& project) {
    const std::unique_ptr<Database> database = openCacheOf(site);
    const Record top = database ? resolve(*database, stream(Kind::Project), project) : Record();
    if (top.isNull()) {
        throw Error(Fault::BadInput, Tr::tr("The cache of %1 has no project %2. Check the path, or sync that site.")
                                         .arg(inQuotes(site.profile.name), inQuotes(project)));
    }
    const QStringList projects =
        database->texts("WITH RECURSIVE below (id) AS (SELECT ? UNION SELECT p.id FROM projects_rows p JOIN below ON "
                        "p.parent_project_id = below.id) SELECT id FROM below",
                        {top.id()});
    const Kinds kinds = Kinds{Kind::Project} + contentKinds;
    ComparedSide side;
    for (const Kind kind : kinds) {
        const Filter within{{kind == Kind::Project ? field::id : field::projectId}, Filter::Test::OneOf, projects};
        for (const Record& item : selectRecords(*database, queryOf(kind, {within}))) {
            const QString path = item[field::path].mid(top[field::path].size() + 1);
            side.items[folded(path) + '\n' + kindName(kind)] = {item, path, rulesInWords(*database, item)};
        }
    }
    const QString caveat = coverageOf(*database, streams(kinds + Kinds{Kind::Permission})).caveat;
    side.caveat = caveat.isEmpty() ? caveat : Tr::tr("%1: %2").arg(site.profile.name, caveat);
    return side;
}

/// Returns a short sentence on whose permissions differ, and a line for each of them.
std::pair<QString, QString> describeDifference(const KnownSite& from, const RulesByName& first, const KnownSite& to,
                                               const RulesByName& second) {
    const auto onlyOn = [](const KnownSite& site, const QSet<QString>& rules) {
        QStringList sorted = rules.values();
        sorted.sort();
        return rules.isEmpty() ? QString() : Tr::tr("Only on %1: %2.").arg(site.profile.name, sorted.join(", "));
    };
    QStringList names = first.keys() + second.keys();
    names.removeDuplicates();
    names.removeIf([&](const QString& name) { return first[name] == second[name]; });
    QStringList lines;
    for (const QString& name : std::as_const(names)) {
        lines << joinSentences(
            {name + '.', onlyOn(from, first[name] - second[name]), onlyOn(to, second[name] - first[name])});
    }
    return {Tr::tr("Permissions differ for %1.").arg(someOf(names, 3)), lines.join('\n')};
}

} // namespace

Report compareProjects(const KnownSite& from, const QString& fromProject, const KnownSite& to,
                       const QString& toProject) {
    const ComparedSide first = readSide(from, fromProject);
    const ComparedSide second = readSide(to, toProject);
    Report report{{Columns()
                       .item()
                       .name()
                       .text("path", Tr::tr("Path"))
                       .identifies()
                       .state("state", Tr::tr("State"))
                       .identifies()
                       .text("detail", Tr::tr("Detail"))
                       .hidden("other_id")
                       .text("summary", Tr::tr("Difference"))},
                  {"name", "kind", "summary", "path"}};
    const auto add = [&report](const Compared& one, const QString& id, const QString& otherId, const char* state,
                               const QString& detail, const QString& summary = {}) {
        report.table.rows.append({kindName(one.item.kind()), orNull(id), one.item.name(), one.path, state, detail,
                                  orNull(otherId), summary.isEmpty() ? detail : summary});
    };
    for (const auto& [key, one] : first.items.asKeyValueRange()) {
        const Compared other = second.items.value(key);
        const QString id = one.item.id();
        if (other.item.isNull()) {
            add(one, id, {}, "missing", Tr::tr("Not on %1.").arg(to.profile.name));
            continue;
        }
        if (one.item.kind() != Kind::Project && one.item[field::updatedAt] > other.item[field::updatedAt]) {
            add(one, id, other.item.id(), "newer",
                Tr::tr("Last changed or refreshed on %1, but the copy on %2 dates from %3.")
                    .arg(one.item[field::updatedAt].left(10), to.profile.name, other.item[field::updatedAt].left(10)));
        }
        if (one.rules && other.rules && *one.rules != *other.rules) {
            const auto [summary, detail] = describeDifference(from, *one.rules, to, *other.rules);
            add(one, id, other.item.id(), "rules", detail, summary);
        }
    }
    for (const auto& [key, other] : second.items.asKeyValueRange()) {
        if (!first.items.contains(key)) {
            add(other, {}, other.item.id(), "extra", Tr::tr("Only on %1.").arg(to.profile.name));
        }
    }
    report.caveat = joinSentences({first.caveat, second.caveat});
    report.incomplete = !report.caveat.isEmpty();
    report.summary = Tr::tr("%Ln difference(s).", nullptr, int(report.table.rows.size()));
    return report;
}

} // namespace tw
