#include "app/cli/context.h"
#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/tableau/sitecalls.h"

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

constexpr qsizetype maxSqlRows = 1'000'000;
constexpr qint64 maxLimit = 1'000'000'000;

const Column& columnNamed(const Stream& stream, const QString& key) {
    if (const Column* column = stream.column(key.trimmed().toLower())) {
        return *column;
    }
    throw Error(
        Fault::BadInput,
        Tr::tr("%1 has no column %2. Give one of: %3.").arg(stream.name, inQuotes(key), stream.keys().join(", ")));
}

QList<Filter> filtersFrom(const Stream& stream, const QString& clause) {
    if (!clause.contains('=')) {
        throw Error(Fault::BadInput, Tr::tr("--where takes COLUMN=VALUE, not %1.").arg(inQuotes(clause)));
    }
    const Column& column = columnNamed(stream, clause.section('=', 0, 0));
    const QString text = clause.section('=', 1);
    Filter filter{{column.key}, Filter::Test::Equals, text};
    bool valid = true;
    if (text.isEmpty() ||
        (text == "null" && (column.type != Type::Text || column.internal) && column.type != Type::List)) {
        filter.test = Filter::Test::IsNull;
    } else if (column.type == Type::Integer) {
        filter.value = text.toLongLong(&valid);
    } else if (column.type == Type::Boolean) {
        valid = QStringList{"true", "false", "1", "0"}.contains(text.toLower());
        filter.value = QVariant(text).toBool();
    } else if (column.type == Type::Time) {
        const QDate day = text.size() == 10 ? QDate::fromString(text, Qt::ISODate) : QDate();
        if (day.isValid()) {
            return {{{column.key}, Filter::Test::AtLeast, text},
                    {{column.key}, Filter::Test::Before, day.addDays(1).toString(Qt::ISODate)}};
        }
        filter.value = timeFrom(text, column.key);
    }
    if (!valid) {
        throw Error(Fault::BadInput, (column.type == Type::Integer ? Tr::tr("%1 takes a whole number, not %2.")
                                                                   : Tr::tr("%1 takes true or false, not %2."))
                                         .arg(column.key, inQuotes(text)));
    }
    return {filter};
}

Exit list(Context& context, const Arguments& arguments) {
    const Stream& listed = streamNamed(arguments.text("STREAM"), syncedStreams());
    Query query{.streams = {&listed},
                .descending = arguments.has("--descending"),
                .limit = arguments.number("--limit", 0, maxLimit).value_or(-1)};
    query.sort = columnNamed(listed, arguments.optional("--sort").value_or("name")).key;
    for (const QString& clause : arguments.all("--where")) {
        query.filters << filtersFrom(listed, clause);
    }
    QStringList brief;
    for (const Column& column : listed.columns) {
        if (column.shown) {
            brief << column.key;
        }
    }
    context.print(query, listed.keys(), brief << "id");
    return context.reportCoverage(query.streams);
}

Exit show(Context& context, const Arguments& arguments) {
    if (arguments.text("KIND") == "site" && !arguments.has("ID")) {
        SiteSettings settings = runToEnd(readSiteSettings(&context.site().session(), {}));
        settings["kind"] = "site";
        printOne(context.format(), settings.keys(), settings.values());
        return Exit::Done;
    }
    if (!arguments.has("ID")) {
        throw Error(Fault::BadInput, Tr::tr("Give `show KIND ID` or `show site`."));
    }
    const Record known = context.find(arguments.text("KIND"), arguments.text("ID"));
    const Record fresh = runToEnd(context.site().refresh(known.ref(), {}));
    if (fresh.isNull()) {
        throw Error(Fault::Refused, Tr::tr("%1 is no longer on the site.").arg(inQuotes(known.name())));
    }
    printOne(context.format(), fresh.stream().keys(), fresh.values());
    return Exit::Done;
}

Exit search(Context& context, const Arguments& arguments) {
    if (arguments.text("TEXT").isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("Give some text to search for."));
    }
    Query query = searchEverything(arguments.text("TEXT"));
    query.limit = arguments.number("--limit", 0, maxLimit).value_or(-1);
    context.print(query, {"kind", "id", "name", "path"}, {"name", "kind", "path", "id"});
    return context.reportCoverage(query.streams);
}

Exit sql(Context& context, const Arguments& arguments) {
    const Table table = runToEnd(awaited(context.cache().runSql(arguments.text("QUERY"), maxSqlRows, {})));
    printRows(context.format(), table);
    if (table.truncated) {
        say(Tr::tr("Only the first %L1 rows are printed. Narrow the query, or page it with LIMIT and OFFSET.")
                .arg(maxSqlRows));
    }
    return table.truncated ? Exit::Partial : Exit::Done;
}

Exit changes(Context& context, const Arguments& arguments) {
    Query query = queryOf(Kind::Change);
    if (arguments.has("--since")) {
        query.filters.append({{field::seenAt}, Filter::Test::AtLeast, timeFrom(arguments.text("--since"), "--since")});
    }
    context.print(query,
                  {"kind", "id", "name", "change", "field", "before", "after", "seen_at", "parent_id", "parent_name",
                   "before_text", "after_text"},
                  {"seen_at", "kind", "name", "parent_name", "change", "field", "before_text", "after_text"});
    return Exit::Done;
}

Exit journal(Context& context, const Arguments& /*arguments*/) {
    context.print(queryOf(Kind::Step),
                  {"plan_id", "action", "kind", "id", "status", "detail", "name", "position", "updated_at"},
                  {"name", "status", "plan_id", "detail", "updated_at"});
    return Exit::Done;
}

} // namespace

QList<Command> readCommands() {
    const CliParameter limit{"--limit", "At most this many rows", Takes::One, "N"};
    return {{"list",
             "The cached rows of a stream",
             {{"STREAM", "Such as workbooks, views or users"},
              {"--where", "Only rows with this value; an empty one finds those with none", Takes::Many, "COLUMN=VALUE"},
              {"--sort", "By this column (name by default)", Takes::One, "COLUMN"},
              {"--descending", "Largest first", Takes::Nothing},
              limit},
             list},
            {"show",
             "One item, or the site's settings, fresh from the server",
             {{"KIND", "Such as workbook or project; or site"}, {"ID", "A LUID, name or path", Takes::Optional}},
             show},
            {"search",
             "Find text in names, descriptions and tags",
             {{"TEXT", "Literal text, in any letter case"}, limit},
             search},
            {"sql", "A read-only query; each stream is a view", {{"QUERY", "One SELECT statement"}}, sql},
            {"changes",
             "What syncs and plans saw added, changed and removed",
             {{"--since", "ISO 8601, or an age such as 12h or 7d", Takes::One, "TIME"}},
             changes},
            {"journal", "The steps of every plan that was started", {}, journal}};
}

} // namespace tw::cli
