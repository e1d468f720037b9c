#include "services/documents/difference.h"

#include "services/core/text.h"
#include "services/documents/parts.h"

#include <QSet>

#include <map>

namespace tw {
namespace {

const QStringList differenceKeys{"part", "source", "name", "change", "column", "before", "after", "description"};

/// One row of a part.
struct PartRow {
    const Table* table = nullptr;
    QVariantList cells;

    QVariant operator[](const QString& key) const { return cells.value(table->keys.indexOf(key)); }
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

/// "Field “Margin” of Sales".
QString subjectOf(const DocumentPart& part, const PartRow& row, bool withSource) {
    static const QHash<QString, QString> wordings{{"sources", Tr::tr("Data source %1")},
                                                  {"connections", Tr::tr("Connection %1")},
                                                  {"tables", Tr::tr("Table %1")},
                                                  {"fields", Tr::tr("Field %1")},
                                                  {"parameters", Tr::tr("Parameter %1")},
                                                  {"sheets", Tr::tr("Sheet %1")},
                                                  {"user_filters", Tr::tr("User filter %1")}};
    QString name;
    for (const QString& key : QStringList{"caption", "name", part.identity}) {
        name = name.isEmpty() ? row[key].toString() : name;
    }
    const QString subject = wordings[part.name].arg(inQuotes(name));
    const QString source = row["source_name"].toString();
    return withSource && !source.isEmpty() ? Tr::tr("%1 of %2").arg(subject, source) : subject;
}

QString describeChange(const QString& subject, const QString& key, const QVariant& before, const QVariant& after) {
    if (key == u"definition") {
        return Tr::tr("%1 was edited").arg(subject);
    }
    const QString column = sentenceCase(key).toLower().replace("sql", "SQL");
    if (key == u"formula" || key.endsWith("sql")) {
        return Tr::tr("%1 has another %2")
            .arg(subject, key == u"formula" ? Tr::tr("formula") : Tr::tr("%1 text").arg(column));
    }
    const auto shown = [](const QVariant& value) { return value.isNull() ? Tr::tr("none") : value.toString(); };
    return Tr::tr("%1: %2 %3 → %4").arg(subject, column, shown(before), shown(after));
}

/// The others are there for people, or follow from what is compared elsewhere.
bool isCompared(const DocumentPart& part, const QString& key) {
    return key != u"used" && key != u"source_name" && (part.name != u"user_filters" || key == u"applied");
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
        for (const QString& key : oldTable.keys) {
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

} // namespace

Report differenceOf(const Document& before, const Document& after) {
    Report report{{differenceKeys}, {"change", "description", "before", "after"}};
    for (const DocumentPart& part : documentParts()) {
        addDifferences(part, before, after, report.table);
    }
    report.summary = report.table.rows.isEmpty() ? Tr::tr("No difference was found. The joins, filters, sets, groups "
                                                          "and bins of data sources are not compared.")
                                                 : Tr::tr("%Ln difference(s).", nullptr, int(report.table.rows.size()));
    return report;
}

QString describeDifference(const Report& difference) {
    constexpr qsizetype mostDescribed = 12;
    const QList<QVariantList>& rows = difference.table.rows;
    QStringList sentences{difference.summary};
    for (const QVariantList& row : rows.mid(0, mostDescribed)) {
        sentences << row.last().toString() + '.';
    }
    if (rows.size() > mostDescribed) {
        sentences << Tr::tr("And %L1 more.").arg(rows.size() - mostDescribed);
    }
    return joinSentences(sentences);
}

QList<Document::Field> fieldsLost(const Document& before, const Document& after) {
    QSet<QString> kept;
    for (const Document::Field& field : after.sources.value(0).fields) {
        kept << field.name;
    }
    QList<Document::Field> lost = before.sources.value(0).fields;
    lost.removeIf([&kept](const Document::Field& field) { return kept.contains(field.name); });
    return lost;
}

} // namespace tw
