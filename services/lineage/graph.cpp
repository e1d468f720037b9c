#include "services/lineage/graph.h"

#include "services/core/text.h"
#include "services/lineage/sqlnames.h"
#include "services/lineage/unseenreaders.h"

#include <QSet>

namespace tw {
namespace {

using Node = LineageGraph::Node;

const QString nodeColumns = "r.n, r.kind, r.id, r.luid, r.name, r.parent";

bool passesItsInputOn(const QString& kind) {
    return kind == "custom_sql" || kind == "virtual_table";
}

/// Reads a level of the graph with each query.
class Loader {
public:
    Loader(Database& database, const QList<qint64>& roots, Direction direction)
        : m_database(database), m_graph{direction, roots},
          m_unseen(isDown() ? unseenReaders(database) : QMultiHash<QString, UnseenReader>()) {}

    LineageGraph load() {
        read(m_graph.roots);
        for (const qint64 root : m_graph.roots) {
            m_whole << root;
            enqueue(root);
        }
        while (!m_next.isEmpty()) {
            const QList<qint64> level = std::exchange(m_next, {});
            readParents(level);
            followEdges(level);
            openWhole(level);
            isDown() ? matchByName(level) : leaveQueries(level);
            std::ranges::for_each(level, [this](qint64 number) { linkUnseenReaders(number); });
        }
        return std::move(m_graph);
    }

private:
    bool isDown() const { return m_graph.direction == Direction::Down; }

    qint64 take(const Row& row) {
        const qint64 number = row.number("n");
        if (!m_graph.nodes.contains(number)) {
            const QString name = row.text("name");
            m_graph.nodes.insert(number,
                                 {*m_texts.insert(row.text("kind")), row.text("id"), row.text("luid"),
                                  *m_texts.insert(name.isEmpty() ? Tr::tr("(hidden)") : name), row.number("parent")});
        }
        return number;
    }

    void enqueue(qint64 number) {
        if (!m_queued.contains(number)) {
            m_queued << number;
            m_next << number;
        }
    }

    void link(qint64 from, const LineageGraph::Edge& edge) {
        m_graph.nodes[from].edges << edge;
        enqueue(edge.next);
    }

    void select(const QString& more, const QString& joins, const QList<qint64>& numbers,
                const std::function<void(const Row&)>& visit) {
        if (!numbers.isEmpty()) {
            m_database.each("SELECT " + nodeColumns + more + " FROM json_each(?) j CROSS JOIN " + joins +
                                " WHERE r.kind NOT NULL",
                            {numberList(numbers)}, visit);
        }
    }

    void read(const QList<qint64>& numbers) {
        select({}, "lineage_rows r ON r.n = j.value", numbers, [this](const Row& row) { take(row); });
    }

    void readParents(QList<qint64> numbers) {
        while (!numbers.isEmpty()) {
            QSet<qint64> missing;
            for (const qint64 number : numbers) {
                if (const qint64 parent = m_graph[number].parent; parent != 0 && !m_graph.nodes.contains(parent)) {
                    missing << parent;
                }
            }
            numbers = missing.values();
            read(numbers);
        }
    }

    void followEdges(const QList<qint64>& level) {
        // An embedded source repeats the tables of its published parent. Only those that it joins itself are its own.
        const QString joins = QString(R"(lineage_links e ON e.%1 = j.value CROSS JOIN lineage_rows r ON r.n = e.%2
            AND NOT (e.kind = %3 AND EXISTS (
                SELECT 1 FROM lineage_links up CROSS JOIN lineage_rows p ON p.n = up.source AND p.kind = 'datasource'
                CROSS JOIN lineage_links theirs ON theirs.target = p.n AND theirs.source = e.source
                WHERE up.target = e.target AND up.kind = %4)))")
                                  .arg(isDown() ? "source" : "target", isDown() ? "target" : "source")
                                  .arg(int(EdgeKind::Shortcut))
                                  .arg(int(EdgeKind::Feeds));
        select(", j.value AS origin, e.kind AS edge_kind", joins, level, [this](const Row& row) {
            const qint64 next = take(row);
            const qint64 from = row.number("origin");
            const auto kind = EdgeKind(row.number("edge_kind"));
            const QString& fromKind = m_graph[from].kind;
            const bool isWhole =
                isDown() ? m_whole.contains(from) && (fromKind == "database" || passesItsInputOn(m_graph[next].kind))
                         : passesItsInputOn(fromKind);
            if (isWhole && isDown() && !m_whole.contains(next)) {
                m_whole << next;
                // It may have been passed already, as something that is only partly affected.
                m_queued << next;
                m_next << next;
            }
            link(from, {next, kind, kind == EdgeKind::Data || isWhole});
        });
    }

    void openWhole(QList<qint64> level) {
        level.removeIf(
            [this](qint64 number) { return !m_whole.contains(number) || m_graph[number].kind == "database"; });
        select({}, "lineage_rows r ON r.parent = j.value", level, [this](const Row& row) {
            const qint64 part = take(row);
            if (passesItsInputOn(m_graph[part].kind)) {
                m_whole << part;
            }
            link(m_graph[part].parent, {part, EdgeKind::Data, true, true});
        });
    }

    /// Tableau does not link a query's columns to those that it reads, so all there is to go by is their names.
    void matchByName(const QList<qint64>& level) {
        QMultiHash<qint64, qint64> byTable;
        for (const qint64 number : level) {
            if (const Node& node = m_graph[number]; node.kind == "column" && !m_whole.contains(node.parent)) {
                byTable.insert(node.parent, number);
            }
        }
        QList<std::tuple<qint64, qint64, QList<QStringList>>> queries;
        select(", j.value AS origin, r.text",
               "lineage_links e ON e.source = j.value CROSS JOIN lineage_rows r ON r.n = e.target AND r.kind = "
               "'custom_sql'",
               byTable.uniqueKeys(), [&](const Row& row) {
                   queries.emplace_back(take(row), row.number("origin"), namesIn(row.text("text")));
               });
        // A flow's file need not list the columns that a step reads.
        select(", j.value AS origin",
               "lineage_links e ON e.source = j.value CROSS JOIN lineage_rows r ON r.n = e.target AND r.type = "
               "'AnyColumns'",
               byTable.uniqueKeys(), [&](const Row& row) {
                   for (const qint64 column : byTable.values(row.number("origin"))) {
                       link(column, {take(row), EdgeKind::Mention});
                   }
               });
        for (const auto& [query, table, names] : queries) {
            QList<qint64> outputs;
            select({}, "lineage_rows r ON r.parent = j.value", {query}, [&](const Row& row) { outputs << take(row); });
            for (const qint64 column : byTable.values(table)) {
                linkByName(column, outputs, names);
            }
        }
    }

    void linkByName(qint64 column, const QList<qint64>& outputs, const QList<QStringList>& names) {
        const QString name = folded(m_graph[column].name);
        QList<qint64> namesakes = outputs;
        namesakes.removeIf([&](qint64 output) { return folded(m_graph[output].name) != name; });
        // Named other than as its own output, it may feed an expression, a join or a condition, and so any output.
        const bool feedsAny = std::ranges::count_if(names, [&](const QStringList& parts) {
                                  return parts.last() == name;
                              }) > namesakes.size();
        for (const qint64 output : feedsAny ? outputs : namesakes) {
            link(column, {output, EdgeKind::Mention});
        }
    }

    /// From a published source, or from one of its fields.
    void linkUnseenReaders(qint64 number) {
        const bool isField = m_graph[number].kind == "field";
        const qint64 source = isField ? m_graph[number].parent : number;
        for (const UnseenReader& reader : m_unseen.values(m_graph[source].luid)) {
            const qint64 next = numberOf(reader);
            if (!isField) {
                link(number, {next, EdgeKind::Feeds, m_whole.contains(number)});
            } else if (reader.fields.contains(m_graph[number].name, Qt::CaseInsensitive)) {
                link(number, {next, EdgeKind::Data, true});
            } else if (!namesOnlyKnownFields(reader, source)) {
                link(number, {next, EdgeKind::Mention});
            }
        }
    }

    /// Lineage has captions, and a metric may go by internal names.
    bool namesOnlyKnownFields(const UnseenReader& reader, qint64 source) {
        if (!m_fieldNames.contains(source)) {
            m_fieldNames[source] = m_database.texts("SELECT folded_name FROM lineage_rows WHERE parent = ?", {source});
        }
        return !reader.fields.isEmpty() && std::ranges::all_of(reader.fields, [&](const QString& name) {
            return m_fieldNames[source].contains(folded(name));
        });
    }

    /// One that lineage has no node for gets a number below 0.
    qint64 numberOf(const UnseenReader& reader) {
        const QString& luid = reader.item.id;
        if (!m_unseenNumbers.contains(luid)) {
            const qint64 known =
                m_database.value("SELECT n FROM lineage_rows WHERE luid = ? AND kind NOT NULL", {luid}).toLongLong();
            const qint64 number = known != 0 ? known : -1 - m_unseenNumbers.size();
            m_unseenNumbers[luid] = number;
            if (!m_graph.nodes.contains(number)) {
                m_graph.nodes.insert(number, {kindName(reader.item.kind()), luid, luid, reader.name});
            }
        }
        return m_unseenNumbers[luid];
    }

    /// Upstream, a query's column leads on to all that the query reads.
    void leaveQueries(const QList<qint64>& level) {
        for (const qint64 number : level) {
            if (const qint64 parent = m_graph[number].parent; passesItsInputOn(m_graph[parent].kind)) {
                link(number, {parent, EdgeKind::Data, true});
            }
        }
    }

    Database& m_database;
    LineageGraph m_graph;
    QMultiHash<QString, UnseenReader> m_unseen;
    QHash<QString, qint64> m_unseenNumbers;
    QHash<qint64, QStringList> m_fieldNames;
    /// Kinds and names repeat from node to node, and are held once.
    QSet<QString> m_texts;
    QList<qint64> m_next;
    QSet<qint64> m_queued;
    QSet<qint64> m_whole;
};

} // namespace

const LineageGraph::Node& LineageGraph::operator[](qint64 number) const {
    static const Node none;
    const auto found = nodes.constFind(number);
    return found == nodes.constEnd() ? none : *found;
}

qint64 LineageGraph::contentOf(qint64 number) const {
    for (int depth = 0; depth < 3; ++depth, number = (*this)[number].parent) {
        if (const QString& kind = (*this)[number].kind; kind == "workbook" || kind == "datasource" || kind == "flow") {
            return number;
        }
    }
    return 0;
}

LineageGraph loadGraph(Database& database, const QList<qint64>& roots, Direction direction) {
    return Loader(database, roots, direction).load();
}

} // namespace tw
