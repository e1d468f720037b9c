#include "services/acrosssites/comparison.h"

#include "services/cache/resolve.h"
#include "services/core/text.h"

namespace tw {
namespace {

struct Compared {
    Record item;
    /// Below the project that is compared; empty for that project itself.
    QString path;
    /// Each rule in words, with people and groups by name. Nothing if a lock governs it, or they have not been read.
    std::optional<QSet<QString>> rules;
};

struct ComparedSide {
    /// By folded path and kind.
    QMap<QString, Compared> items;
    QString caveat;
};

std::optional<QSet<QString>> rulesInWords(Database& database, const Record& item) {
    if (database.value("SELECT 1 FROM fetched WHERE stream = 'permissions' AND parent_id = ?", {item.id()}).isNull()) {
        return std::nullopt;
    }
    QSet<QString> rules;
    for (const Record& rule :
         selectRecords(database, queryOf(Kind::Permission, {{{field::parentId}, Filter::Test::Equals, item.id()}}))) {
        const QString who = rule.name();
        for (const QString& capability : rule[field::allowed]) {
            rules << Tr::tr("%1 allowed %2").arg(who, capability);
        }
        for (const QString& capability : rule[field::denied]) {
            rules << Tr::tr("%1 denied %2").arg(who, capability);
        }
    }
    if (item.kind() == Kind::Project) {
        rules << item[field::contentPermissions];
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

QString rulesOnlyOn(const KnownSite& site, const QSet<QString>& rules) {
    QStringList sorted = rules.values();
    sorted.sort();
    return rules.isEmpty() ? QString() : Tr::tr("Only on %1: %2.").arg(site.profile.name, someOf(sorted, 20));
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
                       .hidden("other_id")},
                  {"name", "kind", "state", "detail", "path"}};
    const auto add = [&report](const Compared& one, const QString& id, const QString& otherId, const char* state,
                               const QString& detail) {
        report.table.rows.append(
            {kindName(one.item.kind()), orNull(id), one.item.name(), one.path, state, detail, orNull(otherId)});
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
            add(one, id, other.item.id(), "rules",
                joinSentences(
                    {rulesOnlyOn(from, *one.rules - *other.rules), rulesOnlyOn(to, *other.rules - *one.rules)}));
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
