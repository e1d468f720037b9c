#include "services/stewardship/dictionary.h"

#include "services/cache/query.h"
#include "services/core/text.h"
#include "services/lineage/gaps.h"
#include "services/lineage/workbookuse.h"
#include "services/stewardship/dictionarypage.h"
#include "services/stewardship/sensitive.h"

namespace tw {
namespace {

struct Upstream {
    QStringList columns;
    /// The descriptions of the columns that the field reads directly.
    QSet<QString> descriptions;
};

/// The nearest columns above each field, through calculations.
QHash<qint64, Upstream> columnsAbove(Database& database, const QList<qint64>& fields) {
    QHash<qint64, QString> paths;
    for (const KnownColumn& column : knownColumns(database)) {
        paths[column.node] = column.name.dotted();
    }
    QHash<qint64, Upstream> above;
    database.each(R"(
        WITH RECURSIVE up (root, n, is_direct) AS (
            SELECT value, value, 0 FROM json_each(?)
            UNION SELECT root, e.source, up.n = root AND r.type = 'ColumnField'
            FROM up CROSS JOIN lineage_rows r ON r.n = up.n AND r.kind != 'column'
            CROSS JOIN lineage_links e ON e.target = up.n AND e.kind = 0)
        SELECT root, up.n, iif(is_direct, c.description, NULL)
        FROM up CROSS JOIN lineage_rows c ON c.n = up.n WHERE c.kind = 'column')",
                  {numberList(fields)}, [&](qint64 field, qint64 column, const QString& description) {
                      above[field].columns << paths.value(column);
                      if (!description.trimmed().isEmpty()) {
                          above[field].descriptions << description;
                      }
                  });
    for (Upstream& each : above) {
        each.columns.sort();
        each.columns.removeDuplicates();
    }
    return above;
}

QList<qint64> workbooksUsingEach(Database& database, const QList<qint64>& nodes) {
    WorkbookUse use(database);
    QList<qint64> counts;
    std::ranges::transform(nodes, std::back_inserter(counts), [&use](qint64 node) { return use.of({node}); });
    return counts;
}

QString shareDescribed(qint64 described, qint64 all) {
    return QString::number(all == 0 ? 0 : described * 100 / all);
}

const Columns& dictionaryColumns() {
    static const Columns columns = Columns()
                                       .item()
                                       .name()
                                       .hidden("datasource_id")
                                       .text("datasource", Tr::tr("Data source"))
                                       .text("data_type", Tr::tr("Data type"))
                                       .text("description", Tr::tr("Description"))
                                       .text("described_by", Tr::tr("Described by"))
                                       .as(Look::Word)
                                       .text("formula", Tr::tr("Formula"))
                                       .texts("upstream_columns", Tr::tr("Upstream columns"))
                                       .number("workbooks", Tr::tr("Workbooks"))
                                       .texts("classes", Tr::tr("Sensitive data"))
                                       .flag("is_certified", Tr::tr("Certified"))
                                       .text("project_path", Tr::tr("Project"))
                                       .text("owner_name", Tr::tr("Owner"))
                                       .text("datasource_description", Tr::tr("About the data source"));
    return columns;
}

} // namespace

Report dictionaryReport(Database& database, const SensitiveClasses& classes, const QStringList& sourceIds,
                        bool certifiedOnly) {
    Report report{{dictionaryColumns()}};
    report.brief = {"datasource", "name",    "data_type", "description",
                    "workbooks",  "classes", "formula",   "upstream_columns"};
    report.saveAsPage = saveDictionaryPage;
    Query query{.streams = streams({Kind::Datasource}), .sort = field::name};
    if (!sourceIds.isEmpty()) {
        query.filters = {{{field::id}, Filter::Test::OneOf, sourceIds}};
    }
    QList<Record> sources = selectRecords(database, query);
    sources.removeIf([certifiedOnly](const Record& each) { return certifiedOnly && each[field::isCertified] != true; });
    struct PublishedField {
        qsizetype source;
        QString id, name, dataType, description, formula;
    };
    QList<qint64> nodes;
    QList<PublishedField> fields;
    QSet<qsizetype> withFields;
    // Names, types and formulas repeat from source to source, and are held once.
    QSet<QString> texts;
    database.each(R"(
        SELECT f.n, j.key, f.id, f.name, f.data_type, f.description, f.text
        FROM json_each(?) j CROSS JOIN lineage_rows d ON d.luid = j.value CROSS JOIN lineage_rows f ON f.parent = d.n
        WHERE f.kind = 'field' ORDER BY j.key, f.folded_name)",
                  {idsOf(sources)},
                  [&](qint64 node, qint64 source, const QString& id, const QString& name, const QString& dataType,
                      const QString& description, const QString& formula) {
                      nodes << node;
                      withFields << source;
                      fields.append({source, id, *texts.insert(name), *texts.insert(dataType.toLower()), description,
                                     *texts.insert(formula)});
                  });
    // Each of these needs much memory while it runs, so they run one after the other, before the rows are made.
    SensitiveData sensitive = traceSensitiveData(database, classes);
    sensitive.exposed = {};
    const QList<qint64> uses = workbooksUsingEach(database, nodes);
    QHash<qint64, Upstream> above = columnsAbove(database, nodes);
    qint64 described = 0;
    for (qsizetype index = 0; index < fields.size(); ++index) {
        const PublishedField& each = fields[index];
        const Record& source = sources[each.source];
        const Upstream upstream = above.take(nodes[index]);
        const bool hasOwn = !each.description.trimmed().isEmpty();
        // Tableau shows a column's description only if there is no doubt which one is meant.
        const QString description =
            hasOwn ? each.description
                   : (upstream.descriptions.size() == 1 ? *upstream.descriptions.begin() : QString());
        described += description.isEmpty() ? 0 : 1;
        report.table.rows.append(
            {QStringLiteral("field"), each.id, orNull(each.name), source.id(), source.name(), orNull(each.dataType),
             orNull(description), description.isEmpty() ? QVariant() : QVariant(hasOwn ? "field" : "column"),
             orNull(each.formula), upstream.columns, uses[index], sensitive.classesOfFields.value(nodes[index]),
             source.value(field::isCertified), orNull(source[field::projectPath]), orNull(source[field::ownerName]),
             orNull(source[field::description])});
    }
    report.summary = fields.isEmpty()
                         ? Tr::tr("No field of a published data source is known.")
                         : Tr::tr("%Ln field(s) in %1. %2% have a description.", nullptr, int(fields.size()))
                               .arg(Tr::tr("%Ln data source(s)", nullptr, int(withFields.size())),
                                    shareDescribed(described, fields.size()));
    report.caveat = sensitive.caveat;
    report.incomplete = sensitive.incomplete;
    return report;
}

Report coverageReport(Database& database) {
    const LineageGaps gaps = lineageGaps(database, true);
    Report report{.caveat = gaps.caveat, .incomplete = gaps.incomplete};
    report.table = {Columns()
                        .item()
                        .name()
                        .text("path", Tr::tr("Path"))
                        .text("description", Tr::tr("Description"))
                        .number("workbooks", Tr::tr("Workbooks"))
                        .texts("labels", Tr::tr("Labels"))
                        .text("data_type", Tr::tr("Data type"))
                        .hidden("version")};
    report.brief = {"path", "kind", "workbooks", "description", "labels"};
    QStringList shares;
    WorkbookUse use(database);
    for (const Kind kind : {Kind::DatabaseTable, Kind::DatabaseColumn}) {
        const QList<RowKey> keys = selectKeys(database, queryOf(kind));
        qint64 described = 0;
        qsizetype index = 0;
        forEachRecord(database, keys, [&](const Record& each) {
            const qint64 node = keys[index++].number;
            const QList<qint64> columns =
                kind == Kind::DatabaseTable
                    ? database.column<qint64>("SELECT n FROM lineage_rows WHERE parent = ?", {node})
                    : QList<qint64>{node};
            described += each[field::description].isEmpty() ? 0 : 1;
            report.table.rows.append({kindName(kind), each.id(), orNull(each.name()), orNull(each[field::path]),
                                      orNull(each[field::description]), use.of(columns), each[field::labels],
                                      each.value(QString("data_type")), each[field::version]});
        });
        shares << shareDescribed(described, keys.size());
    }
    const Columns& columns = report.table.columns;
    std::ranges::stable_sort(report.table.rows, {},
                             [text = columns.indexOf("description"), uses = columns.indexOf("workbooks"),
                              path = columns.indexOf("path")](const QVariantList& row) {
                                 return std::tuple(!row[text].isNull(), -row[uses].toLongLong(), row[path].toString());
                             });
    report.summary =
        report.table.rows.isEmpty()
            ? Tr::tr("Tableau Catalog lists no table. Tables that are known only from files cannot be described.")
            : Tr::tr("%1% of the tables and %2% of the columns have a description.").arg(shares[0], shares[1]);
    return report;
}

} // namespace tw
