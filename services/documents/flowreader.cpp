#include "services/documents/flowreader.h"

#include "services/core/error.h"
#include "services/core/text.h"
#include "services/core/wholefile.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace tw {
namespace {

constexpr qint64 maxFlowBytes = 100 << 20;

QString tidiedSql(const QJsonValue& value) {
    return value.toString().replace("\r\n", "\n").trimmed();
}

QString withoutQuotes(const QJsonValue& name) {
    static const QRegularExpression quoted(R"(\A["`\[](.*)["`\]]\z)");
    return name.toString().replace(quoted, R"(\1)");
}

class FlowStep {
public:
    FlowStep(const QJsonObject& flow, const QJsonObject& node) : m_node(node) {
        const QString id = node["connectionId"].toString();
        const QJsonValue wrapper = flow["dataConnections"][id];
        m_base = flow["connections"][wrapper["baseConnectionId"].toString(id)]["connectionAttributes"];
        for (const QJsonValue& layer :
             {m_base, wrapper["modifiedConnectionAttributes"], node["connectionAttributes"], node["attributes"]}) {
            const QJsonObject values = layer.toObject();
            for (auto each = values.begin(); each != values.end(); ++each) {
                m_attributes[each.key()] = each.value();
            }
        }
    }

    Document::Source source() const {
        Document::Source source{.name = m_node["name"].toString()};
        if (m_base.isObject()) {
            source.links << link();
        }
        if (isInput()) {
            source.relations = inputs();
            for (const QJsonValue field : m_node["fields"].toArray()) {
                source.fields.append({.name = field["name"].toString(), .datatype = field["type"].toString()});
            }
        }
        return source;
    }

    Document::Output output() const {
        if (const QString name = m_node["datasourceName"].toString(); !name.isEmpty()) {
            return {"datasource", name, m_node["projectName"].toString()};
        }
        if (const QString name = withoutQuotes(m_attributes["tablename"]); !name.isEmpty()) {
            return {"table",
                    name,
                    {},
                    {withoutQuotes(m_attributes["dbname"]), withoutQuotes(m_attributes["schema"]), name}};
        }
        for (const QString& key : m_node.keys()) {
            if (key.endsWith("OutputFile") && !m_node[key].toString().isEmpty()) {
                return {"file", m_node[key].toString()};
            }
        }
        return {"other", m_node["name"].toString()};
    }

    bool isInput() const {
        return m_node["baseType"].toString() == u"input" || m_node["nodeType"].toString().contains(".Load");
    }

private:
    QString attribute(const char* key) const { return m_attributes[QLatin1String(key)].toVariant().toString(); }

    /// A step can still have the path from before the flow was moved or packaged, so this is the connection's.
    QString file() const { return m_base[attribute("class") == u"hyper" ? "dbname" : "filename"].toString(); }

    /// Only these attributes are taken, since others can hold a password.
    Document::Link link() const {
        Document::Link link{.type = attribute("class"),
                            .server = attribute("server"),
                            .port = attribute("port"),
                            .database = attribute("class") == u"hyper" ? QString() : attribute("dbname"),
                            .user = attribute("username"),
                            .file = file(),
                            .initialSql = tidiedSql(m_attributes["one-time-sql"])};
        for (const char* key : {"schema", "warehouse", "service", "projectName", "datasourceName"}) {
            if (!attribute(key).isEmpty()) {
                link.settings[key] = attribute(key);
            }
        }
        return link;
    }

    QList<Document::Relation> inputs() const {
        using RelationType = Document::Relation::Type;
        const QJsonValue relation = m_node["relation"];
        if (!attribute("datasourceName").isEmpty()) {
            return {{RelationType::PublishedSource, attribute("projectName") + '/' + attribute("datasourceName")}};
        }
        if (relation["type"].toString() == u"query") {
            return {{RelationType::CustomSql, m_node["name"].toString(), tidiedSql(relation["query"])}};
        }
        if (!relation["table"].toString().isEmpty()) {
            return {{RelationType::Table, relation["table"].toString()}};
        }
        QList<Document::Relation> files;
        for (const QJsonValue matched : m_node["matchedFiles"].toArray()) {
            files.append({RelationType::File, matched.toString()});
        }
        return !files.isEmpty()
                   ? files
                   : QList<Document::Relation>{{file().isEmpty() ? RelationType::Other : RelationType::File, file()}};
    }

    const QJsonObject m_node;
    /// The attributes of its connection. Undefined if it has none.
    QJsonValue m_base;
    /// Those, overlaid by its data connection's and then by its own.
    QJsonObject m_attributes;
};

} // namespace

Document flowFrom(QIODevice& json) {
    const QByteArray bytes = readAtMost(json, maxFlowBytes + 1);
    if (bytes.size() > maxFlowBytes) {
        throw Error(Fault::BadInput, Tr::tr("its flow is over the limit of %1 MB.").arg(maxFlowBytes >> 20));
    }
    const QJsonObject flow = QJsonDocument::fromJson(bytes).object();
    if (!flow["nodes"].isObject()) {
        throw Error(Fault::BadInput, Tr::tr("it is cut short, or is not the JSON of a flow."));
    }
    Document document{.isFlow = true, .hasDetails = true};
    QStringList steps;
    for (const QJsonValue node : flow["nodes"].toObject()) {
        const FlowStep step(flow, node.toObject());
        const bool isOutput = node["baseType"].toString() == u"output";
        if (step.isInput() || isOutput) {
            document.sources << step.source();
        }
        if (isOutput) {
            document.outputs << step.output();
        }
        steps << QString::fromUtf8(QJsonDocument(node.toObject()).toJson(QJsonDocument::Compact));
    }
    document.remainders["steps"] = {Tr::tr("the steps of the flow"), fingerprintOf(steps, {})};
    return document;
}

} // namespace tw
