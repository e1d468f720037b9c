#include "services/documents/difference.h"

#include "services/core/text.h"
#include "services/documents/parts.h"
#include "services/documents/remainders.h"

#include <QSet>

#include <map>

namespace tw {
namespace {

/// One row of a part.
struct PartRow {
    const Table* table = nullptr;
    QVariantList cells;

    QVariant operator[](const QString& key) const { return cells.value(table->columns.indexOf(key)); }
};

/// The source, the name, and how many rows with both came before.
using RowIdentity = std::tuple<QString, QString, int>;

std::map<RowIdentity, PartRow> rowsByIdentity(const Table& table, const DocumentPart& part) {
    std::map<RowIdentity, PartRow> rows;
    std::map<RowIdentity, int> seen;
    for (const QVariantList& cells : table.rows) {
        const PartRow row{&table, cells};
        RowIdentity identity{row["source"].toString(), row[part.identity].toString(), 0};
        std::get<int>(identity) = seen[identity]++;
        rows[identity] = row;
    }
    return rows;
}

Table definitionRows(const Document& document) {
    static const QStringList nouns{Tr::tr("Join of %1"),      Tr::tr("Data source filter on %1"), Tr::tr("Set %1"),
                                   Tr::tr("Group or bin %1"), Tr::tr("Shared filter on %1"),      Tr::tr("Action %1"),
                                   Tr::tr("Blend with %1")};
    static const QStringList types{"join", "filter", "set", "grouping", "shared_filter", "action", "blend"};
    QHash<QString, QString> labels;
    for (const Document::Source& source : document.sources) {
        labels[source.name] = source.label();
    }
    Table table{{"source", "name", "definition", "subject", "source_name"}};
    for (const auto& [type, source, name, digest, members] : document.definitions) {
        table.rows.append({orNull(source), types[int(type)] + ": " + name, digest, nouns[int(type)].arg(inQuotes(name)),
                           orNull(labels.value(source))});
    }
    return table;
}

/// "Field “Margin” of Sales".
QString subjectOf(const DocumentPart& part, const PartRow& row, bool withSource) {
    static const QHash<QString, QString> wordings{
        {"sources", Tr::tr("Data source %1")},  {"connections", Tr::tr("Connection %1")},
        {"tables", Tr::tr("Table %1")},         {"fields", Tr::tr("Field %1")},
        {"parameters", Tr::tr("Parameter %1")}, {"outputs", Tr::tr("Output %1")},
        {"sheets", Tr::tr("Sheet %1")},         {"user_filters", Tr::tr("User filter %1")}};
    QString name;
    for (const QString& key : QStringList{"caption", "name", part.identity}) {
        name = name.isEmpty() ? row[key].toString() : name;
    }
    const QString subject =
        wordings.contains(part.name) ? wordings[part.name].arg(inQuotes(name)) : row["subject"].toString();
    const QString source = row["source_name"].toString();
    return withSource && !source.isEmpty() ? Tr::tr("%1 of %2").arg(subject, source) : subject;
}

QString describeChange(const QString& subject, const QString& key, const QVariant& before, const QVariant& after) {
    if (key == u"definition") {
        return Tr::tr("%1 was edited").arg(subject);
    }
    const QString column = sentenceCase(key).toLower().replace("sql", "SQL");
    if (key == u"formula" || key.endsWith("sql")) {
        return Tr::tr("%1 has a different %2")
            .arg(subject, key == u"formula" ? Tr::tr("formula") : Tr::tr("%1 text").arg(column));
    }
    const auto shown = [](const QVariant& value) { return value.isNull() ? Tr::tr("none") : value.toString(); };
    return Tr::tr("%1: %2 %3 → %4").arg(subject, column, shown(before), shown(after));
}

/// The others are there for people, or follow from what is compared elsewhere.
bool isCompared(const DocumentPart& part, const QString& key) {
    static const QStringList forPeople{"used", "source_name", "formula_text", "description", "shows"};
    return !forPeople.contains(key) && (part.name != u"user_filters" || key == u"applied");
}

void addDifferences(const DocumentPart& part, const Document& before, const Document& after, Table& table) {
    const Table oldTable = part.rows(before);
    const Table newTable = part.rows(after);
    const std::map<RowIdentity, PartRow> oldRows = rowsByIdentity(oldTable, part);
    const std::map<RowIdentity, PartRow> newRows = rowsByIdentity(newTable, part);
    const bool withSource = std::max(before.sources.size(), after.sources.size()) > 1;
    const auto add = [&](const PartRow& row, const QVariantList& rest) {
        table.rows << QVariantList{part.name, row["source"], row[part.identity]} + rest;
    };
    for (const auto& [identity, old] : oldRows) {
        const auto found = newRows.find(identity);
        if (found == newRows.end()) {
            add(old, {"removed", {}, {}, {}, Tr::tr("%1 was removed").arg(subjectOf(part, old, withSource))});
            continue;
        }
        const PartRow& now = found->second;
        for (const QString& key : oldTable.keys()) {
            if (isCompared(part, key) && old[key] != now[key]) {
                add(now, {"changed", key, old[key], now[key],
                          describeChange(subjectOf(part, now, withSource), key, old[key], now[key])});
            }
        }
    }
    for (const auto& [identity, now] : newRows) {
        if (!oldRows.contains(identity)) {
            add(now, {"added", {}, {}, {}, Tr::tr("%1 was added").arg(subjectOf(part, now, withSource))});
        }
    }
}

/// The most important first.
enum class Weight { RowSecurity, LostSheet, OtherDatabase, Other };

/// Their names, with those of the sets among them as the part "definitions" has them.
QSet<FieldName> userFiltersOf(const Document& document) {
    QSet<FieldName> names;
    for (const Document::Source& source : document.sources) {
        for (const Document::Field& field : source.fields) {
            if (field.isUserFilter) {
                names << FieldName{source.name, field.name} << FieldName{source.name, "set: " + field.name};
            }
        }
    }
    return names;
}

Weight weightOf(const PartRow& row, const QSet<FieldName>& userFilters) {
    const QString part = row["part"].toString();
    const QString name = row["name"].toString();
    if (userFilters.contains({row["source"].toString(), name}) ||
        (part == u"definitions" && name.startsWith("filter: "))) {
        return Weight::RowSecurity;
    }
    if (part == u"sheets" && (row["change"] == "removed" || row["column"] == "hidden")) {
        return Weight::LostSheet;
    }
    return part == u"connections" ? Weight::OtherDatabase : Weight::Other;
}

} // namespace

Report differenceOf(const Document& before, const Document& after) {
    Report report{{Columns()
                       .text("part", Tr::tr("Part"))
                       .text("source", Tr::tr("Source ID"))
                       .name()
                       .state("change", Tr::tr("Change"))
                       .text("column", Tr::tr("Column"))
                       .text("before", Tr::tr("Before"))
                       .text("after", Tr::tr("After"))
                       .text("description", Tr::tr("Description"))},
                  {"change", "description", "before", "after"}};
    for (const DocumentPart& part :
         documentParts() + QList<DocumentPart>{{"definitions", {}, {}, definitionRows, "name"}}) {
        if (!part.identity.isEmpty()) {
            addDifferences(part, before, after, report.table);
        }
    }
    const QSet<FieldName> userFilters = userFiltersOf(before) + userFiltersOf(after);
    std::ranges::stable_sort(report.table.rows, {},
                             [&](const QVariantList& cells) { return weightOf({&report.table, cells}, userFilters); });
    QSet<std::pair<QString, QString>> explained;
    for (const QVariantList& cells : std::as_const(report.table.rows)) {
        explained.insert({cells[0].toString(), cells[1].toString()});
    }
    report.caveat = describeRemainders(before, after, explained);
    if (!report.table.rows.isEmpty()) {
        report.summary = Tr::tr("%Ln difference(s).", nullptr, int(report.table.rows.size()));
    } else {
        report.summary = report.caveat.isEmpty() ? Tr::tr("No difference was found in what the files define.")
                                                 : Tr::tr("No difference was found in the parts that are compared.");
    }
    report.caveat = joinSentences({report.caveat, Tr::tr("The data in extracts is not compared.")});
    return report;
}

QString describeDifference(const Document& before, const Document& after) {
    constexpr qsizetype mostDescribed = 12;
    const Report difference = differenceOf(before, after);
    const QSet<FieldName> userFilters = userFiltersOf(before) + userFiltersOf(after);
    QStringList sentences;
    for (const QVariantList& cells : difference.table.rows) {
        if (sentences.size() < mostDescribed || weightOf({&difference.table, cells}, userFilters) != Weight::Other) {
            const PartRow row{&difference.table, cells};
            const bool isUserFilter = userFilters.contains({row["source"].toString(), row["name"].toString()});
            sentences << (isUserFilter ? Tr::tr("%1, and it decides which rows each user sees.") : "%1.")
                             .arg(cells.last().toString());
        }
    }
    if (const qsizetype more = difference.table.rows.size() - sentences.size(); more > 0) {
        sentences << Tr::tr("And %L1 more.").arg(more);
    }
    return joinSentences(QStringList{difference.summary} + sentences + QStringList{difference.caveat});
}

} // namespace tw
