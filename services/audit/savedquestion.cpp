#include "services/audit/savedquestion.h"

#include "services/audit/audit.h"
#include "services/cache/resolve.h"
#include "services/core/error.h"
#include "services/core/text.h"
#include "services/formats/editfile.h"

namespace tw {

Query SavedQuestion::query(Database& database) const {
    Query query{.conditions = where, .search = search, .sort = field::name};
    for (const QString& list : lists) {
        query.streams << &streamNamed(list);
    }
    if (!project.isEmpty()) {
        const Record top = resolve(database, stream(Kind::Project), project);
        if (top.isNull()) {
            throw Error(Fault::BadInput,
                        Tr::tr("The cache has no project %1. Check the spelling, or sync if it is new.")
                            .arg(inQuotes(project)));
        }
        query.filters = {
            {{field::projectId, field::parentProjectId}, Filter::Test::OneOf, projectTree(database).subtree(top.id())}};
    }
    return query;
}

Report SavedQuestion::answer(Database& database) const {
    try {
        return sql.isEmpty()
                   ? narrowed(database, listing(database, query(database)), {})
                   : narrowed(database, queryResult(database, sql, maxSqlRows), {.where = where, .search = search});
    } catch (const Error& error) {
        throw error.fault() == Fault::BadInput
            ? error.withMessage(Tr::tr("In the question %1: %2").arg(inQuotes(name), error.message()))
            : error;
    }
}

void SavedQuestion::check(Database& database) const {
    const Columns columns = answer(database).table.columns;
    if (!severity.isEmpty() && (columns.find(field::kind) == nullptr || columns.find(field::id) == nullptr)) {
        throw Error(Fault::BadInput, Tr::tr("An audit rule must name the items that it finds. Select the columns kind "
                                            "and id, or give no severity."));
    }
}

const Stream& streamNamed(const QString& name, const QList<const Stream*>& choices) {
    QStringList names;
    for (const Stream* each : choices) {
        if (each->name == name.trimmed().toLower()) {
            return *each;
        }
        names << each->name;
    }
    throw Error(Fault::BadInput,
                Tr::tr("There is no list called %1. Give one of: %2.").arg(inQuotes(name), names.join(", ")));
}

const Stream& streamNamed(const QString& name) {
    QList<const Stream*> all;
    std::ranges::transform(allStreams(), std::back_inserter(all), [](const Stream& each) { return &each; });
    return streamNamed(name, all);
}

QString freeQuestionName(const QString& title, const QList<SavedQuestion>& others) {
    QStringList taken = auditRuleIds() << "all" << "list";
    std::ranges::transform(others, std::back_inserter(taken), &SavedQuestion::name);
    const QString words = columnKeyOf(title).replace('_', '-').left(60);
    const QString stem = words.isEmpty() ? "question" : words;
    QString name = stem;
    for (int copy = 2; taken.contains(name); ++copy) {
        name = stem + '-' + QString::number(copy);
    }
    return name;
}

const QList<SavedQuestion>& exampleQuestions() {
    static const QList<SavedQuestion> examples{
        {.name = "large-and-unused",
         .title = Tr::tr("Large workbooks, not used for 90 days"),
         .lists = {"workbooks"},
         .where = Condition::parse({"size>100", "last_accessed_at<90d"})},
        {.name = "refreshed-for-leavers",
         .title = Tr::tr("Refreshed daily, with an unlicensed owner"),
         .lists = {"workbooks", "datasources"},
         .where = Condition::parse({"owner.site_role=Unlicensed", "runs_a_week>=7"})},
        {.name = "certified-and-old",
         .title = Tr::tr("Certified extracts, not changed for 30 days"),
         .lists = {"datasources"},
         .where = Condition::parse({"is_certified=true", "has_extracts=true", "updated_at<30d"})},
        {.name = "administrators",
         .title = Tr::tr("Administrators"),
         .lists = {"users"},
         .where = Condition::parse({"site_role~Administrator"})},
        {.name = "same-name",
         .title = Tr::tr("Workbooks that share a name"),
         .sql = "SELECT kind, id, name, project_path, owner_name, updated_at FROM workbooks\n"
                "WHERE fold(name) IN (SELECT fold(name) FROM workbooks GROUP BY 1 HAVING count(*) > 1)\n"
                "ORDER BY fold(name), updated_at DESC"}};
    return examples;
}

} // namespace tw
