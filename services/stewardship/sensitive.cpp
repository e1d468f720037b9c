#include "services/stewardship/sensitive.h"

#include "services/cache/status.h"
#include "services/core/error.h"
#include "services/core/text.h"
#include "services/lineage/gaps.h"

#include <map>
#include <span>

namespace tw {
namespace {

/// The values of the sensitivity labels on each column, by its LUID. Before 2023, "sensitive_data" was a warning.
QMultiHash<QString, QString> sensitivityLabels(Database& database) {
    QMultiHash<QString, QString> labels;
    database.each("SELECT DISTINCT item_id, value FROM labels_rows WHERE item_kind = 'column' AND is_active IS NOT 0 "
                  "AND (fold(category) = 'sensitivity' OR fold(value) = 'sensitive_data')",
                  {}, [&labels](const QString& luid, const QString& value) { labels.insert(luid, value); });
    return labels;
}

QString classNamed(Database& database, const SensitiveClasses& classes, const QString& typed) {
    const QStringList names = sensitiveClassNames(database, classes);
    const auto found = std::ranges::find(names, folded(typed.trimmed()), folded);
    if (found == names.end()) {
        throw Error(Fault::BadInput,
                    Tr::tr("There is no class of sensitive data named %1. Add it to the policy, or give one of: %2.")
                        .arg(inQuotes(typed), names.join(", ")));
    }
    return names.contains(typed) ? typed : *found;
}

class SensitiveTracer {
public:
    explicit SensitiveTracer(Database& database) : m_database(database) {}

    SensitiveData trace(const SensitiveClasses& classes, const QString& onlyClass) {
        findColumns(classes);
        m_data.columns.removeIf(
            [&onlyClass](const SensitiveColumn& each) { return !onlyClass.isEmpty() && each.className != onlyClass; });
        // All that lies below a large site's sensitive columns is too much to hold at once.
        constexpr qsizetype columnsAtOnce = 500;
        for (qsizetype first = 0; first < m_data.columns.size(); first += columnsAtOnce) {
            const std::span some(&m_data.columns[first],
                                 size_t(std::min(columnsAtOnce, m_data.columns.size() - first)));
            QList<qint64> roots;
            std::ranges::transform(some, std::back_inserter(roots),
                                   [](const SensitiveColumn& each) { return each.column.node; });
            LineageGraph graph = loadGraph(m_database, roots, Direction::Down);
            std::ranges::for_each(some, [&](SensitiveColumn& each) { follow(graph, each); });
        }
        for (auto& [key, exposed] : m_exposed) {
            exposed.columns.sort();
            exposed.columns.removeDuplicates();
            m_data.exposed << std::move(exposed);
        }
        noteGaps();
        return m_data;
    }

private:
    void findColumns(const SensitiveClasses& classes) {
        QList<std::pair<QString, ClassMatcher>> matchers;
        for (const auto& [name, patterns] : classes.asKeyValueRange()) {
            matchers.emplace_back(name, ClassMatcher(patterns));
        }
        const QMultiHash<QString, QString> labels = sensitivityLabels(m_database);
        m_unplacedLabels = QSet<QString>(labels.keyBegin(), labels.keyEnd());
        const QList<KnownColumn> known = knownColumns(m_database);
        noteIdlePatterns(classes, known);
        for (const KnownColumn& column : known) {
            m_unplacedLabels.remove(column.luid);

            const QStringList labelled = labels.values(column.luid);
            for (const QString& value : labelled) {
                m_data.columns.append({column, value, true});
            }
            for (const auto& [name, matcher] : std::as_const(matchers)) {
                if (!labelled.contains(name) && matcher.matches(column.name)) {
                    m_data.columns.append({column, name});
                }
            }
        }
    }

    void noteIdlePatterns(const SensitiveClasses& classes, const QList<KnownColumn>& columns) {
        QStringList idle;
        for (const QStringList& patterns : classes) {
            for (const QString& text : patterns) {
                const ColumnPattern pattern(text);
                if (text != personalNamesPattern && !pattern.isException() &&
                    std::ranges::none_of(columns,
                                         [&pattern](const KnownColumn& each) { return pattern.matches(each.name); })) {
                    idle << inQuotes(text);
                }
            }
        }
        m_data.idlePatterns =
            idle.isEmpty() ? QString() : Tr::tr("These patterns match no column: %1.").arg(someOf(idle, 5));
    }

    void follow(LineageGraph& graph, SensitiveColumn& sensitive) {
        graph.roots = {sensitive.column.node};
        const Reach reach = walk(graph);
        const QString path = sensitive.column.name.dotted();
        for (const auto& [number, finding] : reach.findings.asKeyValueRange()) {
            const LineageGraph::Node& node = graph[number];
            if (node.kind == u"field" && graph[node.parent].kind == u"datasource") {
                if (QStringList& names = m_data.classesOfFields[number]; !names.contains(sensitive.className)) {
                    names << sensitive.className;
                }
            }
            if ((node.kind != u"workbook" && node.kind != u"datasource" && node.kind != u"flow") ||
                node.luid.isEmpty()) {
                continue;
            }
            sensitive.workbooks += node.kind == u"workbook" ? 1 : 0;
            ExposedItem& exposed = m_exposed[{node.luid, sensitive.className}];
            if (exposed.columns.isEmpty() || finding.certainty < exposed.certainty) {
                exposed = {{findKind(node.kind), node.luid},
                           node.name,
                           sensitive.className,
                           exposed.columns,
                           finding.certainty,
                           pathTo(graph, reach, number)};
            }
            exposed.columns << path;
        }
    }

    void noteGaps() {
        const LineageGaps known = lineageGaps(m_database, true);
        m_data.unindexed = known.unindexed;
        QStringList gaps;
        if (statusOf(m_database, stream(Kind::Label)).isIncomplete()) {
            gaps << Tr::tr("Not all labels have been read, so columns with a sensitivity label may be missing.");
        }
        if (!m_unplacedLabels.isEmpty()) {
            gaps << Tr::tr("%Ln column(s) with a sensitivity label is(are) not in lineage yet. Run a full sync.",
                           nullptr, int(m_unplacedLabels.size()));
        }
        m_data.caveat = joinSentences(QStringList{known.caveat} + gaps);
        m_data.incomplete = known.incomplete || !gaps.isEmpty();
    }

    Database& m_database;
    SensitiveData m_data;
    /// By the item's LUID and the class.
    std::map<std::pair<QString, QString>, ExposedItem> m_exposed;
    /// The LUIDs of the labelled columns that lineage does not have.
    QSet<QString> m_unplacedLabels;
};

} // namespace

QList<KnownColumn> knownColumns(Database& database) {
    QList<KnownColumn> columns;
    database.each(R"(
        SELECT c.n, c.id, iif(t.kind = 'table' AND t.luid NOT NULL, c.luid, NULL), coalesce(t.catalog, d.name), t.schema,
            t.name, c.name
        FROM lineage_rows c LEFT JOIN lineage_rows t ON t.n = c.parent LEFT JOIN lineage_rows d ON d.n = t.parent
        WHERE c.kind = 'column' ORDER BY 4, 5, 6, 7, 2)",
                  {},
                  [&columns](qint64 node, const QString& id, const QString& luid, const QString& databaseName,
                             const QString& schema, const QString& table, const QString& name) {
                      columns.append({node, id, luid, {databaseName, schema, table, name}});
                  });
    return columns;
}

SensitiveData traceSensitiveData(Database& database, const SensitiveClasses& classes, const QString& onlyClass) {
    return SensitiveTracer(database).trace(classes,
                                           onlyClass.isEmpty() ? QString() : classNamed(database, classes, onlyClass));
}

QStringList sensitiveClassNames(Database& database, const SensitiveClasses& classes) {
    QStringList labels = sensitivityLabels(database).values();
    labels.sort();
    QStringList names = classes.keys() + labels;
    names.removeDuplicates();
    return names;
}

} // namespace tw
