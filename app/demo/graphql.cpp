#include "app/demo/answers.h"
#include "app/demo/catalog.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace tw::demo {
namespace {

struct Selection {
    QString alias;
    QString name; ///< "..." for an inline fragment, whose type is then the alias.
    QJsonObject arguments;
    bool included = true;
    std::vector<Selection> children;
};

struct Invalid {
    QString message;
};

class QueryParser {
public:
    QueryParser(const QString& query, QJsonObject variables) : m_variables(std::move(variables)) {
        static const QRegularExpression token(R"(#[^\n]*|(\.\.\.|"[^"]*"|[$@]?\w+|[^\s,]))");
        for (const auto& match : token.globalMatch(query)) {
            if (match.capturedLength(1) > 0) {
                m_tokens << match.captured(1);
            }
        }
        m_tokens.remove(0, std::max<qsizetype>(0, m_tokens.indexOf("{")));
    }

    std::vector<Selection> selections(int depth = 0) {
        if (!accept("{") || depth > maxDepth) {
            throw Invalid{"The query is not well-formed."};
        }
        std::vector<Selection> all;
        while (!accept("}")) {
            Selection& one = all.emplace_back();
            one.name = one.alias = take();
            if (one.name == "..." && accept("on")) {
                one.alias = take();
            } else if (accept(":")) {
                one.name = take();
            }
            one.arguments = accept("(") ? members(")", 0) : QJsonObject();
            if (const bool skips = accept("@skip"); (skips || accept("@include")) && accept("(")) {
                one.included = members(")", 0).value("if").toBool() != skips;
            }
            if (m_tokens.value(0) == "{") {
                one.children = selections(depth + 1);
            }
        }
        return all;
    }

private:
    static constexpr int maxDepth = 12;

    QString take() {
        if (m_tokens.isEmpty()) {
            throw Invalid{"The query ends too early."};
        }
        return m_tokens.takeFirst();
    }

    bool accept(const char* token) { return m_tokens.value(0) == token && !take().isEmpty(); }

    QJsonObject members(const char* end, int depth) {
        QJsonObject object;
        while (depth < maxDepth && !accept(end)) {
            const QString key = take();
            accept(":");
            const QString token = take();
            if (token == "{") {
                object[key] = members("}", depth + 1);
            } else {
                object[key] = token.startsWith('$') ? m_variables.value(token.mid(1))
                                                    : QJsonDocument::fromJson('[' + token.toUtf8() + ']')[0];
            }
        }
        return object;
    }

    QJsonObject m_variables;
    QStringList m_tokens;
};

class Execution {
public:
    explicit Execution(const Content& content) : m_content(content), m_left(content.metadata.nodeLimit) {}

    bool wasCut() const { return m_left < 0; }

    QJsonValue listOf(QList<Catalog::Node*> nodes, const Selection& selection) {
        const QJsonObject filter = selection.arguments["filter"].toObject();
        for (const QString& key : filter.keys()) {
            const QStringList allowed = filter[key].toVariant().toStringList();
            nodes.removeIf([&, field = QString(key).remove("Within")](const Catalog::Node* node) {
                return !allowed.contains(node->text(field));
            });
        }
        if (!selection.name.endsWith("Connection")) {
            return objects(nodes, selection);
        }
        const qsizetype first = selection.arguments["after"].toString().toInt();
        const QList<Catalog::Node*> page =
            nodes.mid(first, std::clamp(selection.arguments["first"].toInt(100), 1, 1000));
        QJsonObject connection{{"totalCount", nodes.size()},
                               {"pageInfo", QJsonObject{{"hasNextPage", first + page.size() < nodes.size()},
                                                        {"endCursor", QString::number(first + page.size())}}}};
        for (const Selection& child : selection.children) {
            if (child.name == "nodes") {
                connection["nodes"] = objects(page, child);
            }
        }
        return connection;
    }

private:
    QJsonArray objects(const QList<Catalog::Node*>& nodes, const Selection& selection) {
        QJsonArray array;
        for (const Catalog::Node* node : nodes) {
            if (--m_left < 0) {
                break;
            }
            QJsonObject object;
            fill(object, *node, selection);
            array << object;
        }
        return array;
    }

    void fill(QJsonObject& object, const Catalog::Node& node, const Selection& selection) {
        static const QStringList single{"database", "table", "datasource", "workbook", "remoteField", "remoteColumn",
                                        "sheet",    "flow",  "column",     "field",    "asset"};
        for (const Selection& child : selection.children) {
            if (m_content.metadata.lacking.contains(child.name)) {
                throw Invalid{"FieldUndefined: Field '" + child.name + "' is undefined"};
            }
            if (!child.included) {
                continue;
            }
            if (child.name == "...") {
                if (child.alias == node.text("__typename") || child.alias == "DataField" ||
                    (child.alias == "FieldReferencingField" && node.values.contains("formula"))) {
                    fill(object, node, child);
                }
            } else if (child.children.empty()) {
                object[child.alias] = node.values.contains(child.name) ? node.values[child.name] : QJsonValue();
            } else {
                const QJsonValue linked = listOf(node.links.value(QString(child.name).remove("Connection")), child);
                object[child.alias] =
                    single.contains(child.name) ? (linked[0].isObject() ? linked[0] : QJsonValue()) : linked;
            }
        }
    }

    const Content& m_content;
    int m_left;
};

QJsonObject warning(const QString& code, int nodeLimit) {
    return {{"message", "Showing partial results."},
            {"extensions", QJsonObject{{"code", code}, {"properties", QJsonObject{{"nodeLimit", nodeLimit}}}}}};
}

} // namespace

Response answerGraphql(const Content& content, const Catalog& catalog, const Call& call) {
    const QJsonDocument request = QJsonDocument::fromJson(call.body);
    Execution execution(content);
    QJsonObject data;
    try {
        for (const Selection& root :
             QueryParser(request["query"].toString(), request["variables"].toObject()).selections()) {
            if (content.metadata.lacking.contains(root.name)) {
                throw Invalid{"FieldUndefined: Field '" + root.name + "' is undefined"};
            }
            const QList<Catalog::Node*> nodes =
                catalog.list(root.name.endsWith("Connection") ? root.name.chopped(10) : root.name);
            data[root.alias] = execution.listOf(nodes.mid(content.metadata.backfilling ? nodes.size() / 2 : 0), root);
        }
    } catch (const Invalid& invalid) {
        return jsonAnswer({{"errors", QJsonArray{QJsonObject{{"message", "Validation error: " + invalid.message}}}}});
    }
    QJsonObject reply{{"data", data}};
    if (execution.wasCut() || content.metadata.backfilling) {
        reply["errors"] = QJsonArray{
            warning(execution.wasCut() ? "NODE_LIMIT_EXCEEDED" : "BACKFILL_RUNNING", content.metadata.nodeLimit)};
    }
    return jsonAnswer(reply);
}

} // namespace tw::demo
