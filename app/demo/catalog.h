#pragma once

#include "app/demo/content.h"

#include <QJsonObject>

#include <deque>

namespace tw::demo {

constexpr const char* fieldThatSuccessorsLack = "Channel";

/// The name of the demo's database of that connection type.
QString databaseNameFor(const QString& type);

/// The LUID of "schema.table" or "schema.table.column".
QString assetLuid(const QString& name);

/// The demo site as the Metadata API sees it. It is derived from the content, so the same content gives the same
/// catalog.
class Catalog {
public:
    struct Node {
        QJsonObject values;
        QHash<QString, QList<Node*>> links;

        QString text(const QString& key) const { return values[key].toString(); }
    };

    explicit Catalog(Content& content);
    Q_DISABLE_COPY_MOVE(Catalog)

    /// The nodes of one list, such as "fields" or "databaseTables".
    QList<Node*> list(const QString& name) const { return m_lists.value(name); }

    /// The table or column with this LUID, or null.
    const Node* asset(const QString& luid) const { return m_bySeed.value(luid); }

private:
    /// The node's id is derived from `seed`.
    Node& add(const QString& list, const QString& type, const QString& seed, const QString& name);
    static void adopt(Node& holder, const QString& down, Node& child, const QString& up);
    Node& tableFor(const Item& item, int which);
    Node& addField(Node& source, const QString& type, const QString& name);
    void read(Node& source, Node& table, const QString& except = {});
    void calculate(Node& source, const QString& name, const QString& formula);
    void addSource(const Item& item);
    void addWorkbook(const Item& item, const QList<Item>& views);
    void addFlow(const Item& item);
    void addLabel(const Item& label);

    std::deque<Node> m_nodes;
    QHash<QString, Node*> m_bySeed;
    QHash<QString, QList<Node*>> m_lists;
};

} // namespace tw::demo
