#include "services/documents/sourcereader.h"

#include "services/documents/references.h"

#include <QRegularExpression>

namespace tw {
namespace {

QString tidied(QString text) {
    return text.replace("\r\n", "\n").trimmed();
}

/// Every < and > is stored twice, except those around a parameter.
QString customSqlFrom(const QString& stored) {
    static const QRegularExpression doubled(R"((<\[Parameters\]\.\[(?:[^\]]|\]\])*+\]>)|(<)<|(>)>)");
    return tidied(stored).replace(doubled, R"(\1\2\3)");
}

Document::Link linkFrom(const Element& element, const QString& name) {
    Document::Link link{name,
                        element[u"class"],
                        element[u"server"],
                        element[u"port"],
                        element[u"dbname"],
                        element[u"username"],
                        element[u"filename"],
                        tidied(element[u"one-time-sql"])};
    for (const auto& [attribute, key] : {std::pair(u"service", "service"),
                                         {u"schema", "schema"},
                                         {u"warehouse", "warehouse"},
                                         {u"CATALOG", "catalog"},
                                         {u"v-http-path", "http_path"},
                                         {u"resourceName", "virtual_connection"},
                                         {u"resourceId", "virtual_connection_id"}}) {
        if (const QString value = element[attribute]; !value.isEmpty()) {
            link.settings[key] = value;
        }
    }
    if (link.type == u"hyper" || link.type == u"dataengine") {
        link.file = std::exchange(link.database, {});
    } else if (!link.file.isEmpty() && !element[u"directory"].isEmpty()) {
        link.file.prepend(element[u"directory"] + '/');
    } else if (link.type != u"sqlproxy" && !element[u"directory"].isEmpty()) {
        link.settings["directory"] = element[u"directory"];
    }
    return link;
}

class SourceReader {
public:
    SourceReader(const Element& element, FieldUse& use)
        : m_element(element), m_use(use), m_source{sourceNameOf(element), element[u"caption"]} {}

    Document::Source read() {
        const QList<const Element*> connections = m_element.all(u"connection");
        std::ranges::for_each(connections, [this](const Element* each) { readConnection(*each); });
        std::ranges::for_each(m_element.all(u"column"), [this](const Element* each) { readColumn(*each); });
        std::ranges::for_each(m_element.all(u"group"), [this](const Element* each) { readSet(*each); });
        std::ranges::for_each(connections, [this](const Element* each) { readJoinKeys(*each); });
        m_use.addInstances(m_element, m_source.name);
        m_source.isIncremental =
            std::ranges::any_of(m_element.all(u"extract/connection/refresh"),
                                [](const Element* each) { return (*each)[u"incremental-updates"] == u"true"; });
        readFiltersAndMentions();
        for (const auto& [name, named] : m_formulaNames.asKeyValueRange()) {
            m_use.noteDirect(named, m_source.name, "field", {m_source.name, name});
        }
        m_source.alwaysNeeds.removeDuplicates();
        return m_source;
    }

private:
    using Purpose = FieldUse::Purpose;

    Document::Field& fieldNamed(const QString& name) {
        if (!m_places.contains(name)) {
            m_places[name] = m_source.fields.size();
            m_source.fields.append({.name = name});
        }
        return m_source.fields[m_places[name]];
    }

    void readConnection(const Element& connection) {
        const QList<const Element*> named = connection.all(u"named-connections/named-connection");
        for (const Element* each : named) {
            m_source.links << linkFrom(each->child(u"connection"), (*each)[u"name"]);
        }
        if (named.isEmpty()) {
            m_source.links << linkFrom(connection, {});
        }
        if (connection[u"class"] == u"sqlproxy") {
            m_source.isPublished = true;
            m_source.contentUrl = connection[u"dbname"];
        } else {
            // Where only older readers are given the relations, the logical tables have them too.
            const QList<const Element*> relations = connection.all(u"relation");
            for (const Element* each :
                 relations.isEmpty() ? m_element.all(u"object-graph/objects/object/properties") : relations) {
                if ((*each)[u"context"].isEmpty()) {
                    readRelation(*each);
                }
            }
        }
        for (const Element* record : connection.all(u"metadata-records/metadata-record")) {
            readRecord(*record);
        }
        for (const Element* map : connection.all(u"cols/map")) {
            m_fieldsByColumn[nameParts((*map)[u"value"])] = bareName((*map)[u"key"]);
        }
    }

    void readRelation(const Element& element) {
        using RelationType = Document::Relation::Type;
        const QString type = element[u"type"];
        Document::Relation relation{.link = element[u"connection"]};
        if (type == u"table") {
            relation.table = element[u"table"];
        } else if (type == u"batch-union") {
            relation.table = element[u"name"];
        } else if (type == u"text") {
            relation = {RelationType::CustomSql, element[u"name"], customSqlFrom(element.text()), relation.link};
        } else if (type == u"stored-proc") {
            relation = {RelationType::StoredProcedure, element[u"stored-proc"], {}, relation.link};
        } else {
            std::ranges::for_each(element.all(u"relation"), [this](const Element* each) { readRelation(*each); });
            return;
        }
        m_tablesByAlias[element[u"name"]] = relation.table;
        if (!m_tables.contains(relation.table)) {
            m_tables << relation.table;
            m_source.relations << relation;
        }
    }

    void readRecord(const Element& record) {
        const QString name = record.child(u"local-name").text();
        if (name.isEmpty() || (record[u"class"] != u"column" && record[u"class"] != u"measure")) {
            return;
        }
        Document::Field& field = fieldNamed(bareName(name));
        const QString alias = bareName(record.child(u"parent-name").text());
        field.caption = record.child(u"caption").text();
        field.datatype = record.child(u"local-type").text();
        field.isHidden = record.child(u"hidden").text() == u"true";
        field.column = record.child(u"remote-name").text();
        field.table = m_tablesByAlias.value(alias);
        m_fieldsByColumn[{alias, field.column}] = field.name;
        for (const Element* attribute : record.all(u"attributes/attribute")) {
            if ((*attribute)[u"name"] == u"formula") {
                // It is written as a string.
                const QString quoted = attribute->text();
                setFormula(field, quoted.mid(1, quoted.size() - 2).replace("\\\"", "\""));
                m_formulaNames[field.name] = field.needs;
            }
        }
    }

    static void setFormula(Document::Field& field, const QString& formula) {
        const FormulaFacts facts = factsOfFormula(formula);
        field.formula = tidied(formula);
        field.hasEmptyFormula = field.formula.isEmpty();
        field.needs = facts.fields;
        field.isUserFilter = facts.callsUserFunction;
    }

    void readColumn(const Element& column) {
        const QString name = column[u"name"];
        if (name.isEmpty() || name == u"[:Measure Names]" || column[u"datatype"] == u"table") {
            return;
        }
        Document::Field& field = fieldNamed(bareName(name));
        for (const auto& [key, value] : {std::pair(u"caption", &field.caption), {u"datatype", &field.datatype}}) {
            *value = column[key].isEmpty() ? *value : column[key];
        }
        field.isHidden = column[u"hidden"].isEmpty() ? field.isHidden : column[u"hidden"] == u"true";
        for (const Element* calculation : column.all(u"calculation")) {
            field.isDerived = true;
            if ((*calculation)[u"class"] == u"tableau") {
                setFormula(field, (*calculation)[u"formula"]);
            } else {
                addNamedFields(*calculation, Naming::Any, field.needs);
            }
            m_formulaNames[field.name] = field.needs;
            for (const Element* ordering : calculation->all(u"table-calc")) {
                const QList<FieldName> names = fieldsNamedIn(*ordering, Naming::Any);
                field.needs << names;
                m_use.noteDirect(names, m_source.name, "table_calculation", {m_source.name, field.name});
            }
        }
        for (const Element* run : column.all(u"desc/formatted-text/run")) {
            // Tableau writes Æ before each line break.
            field.description += QString(run->text()).replace("Æ\n", "\n");
        }
        field.description = tidied(field.description);
    }

    void readSet(const Element& group) {
        const QString name = bareName(group[u"name"]);
        const bool isNew = !m_places.contains(name);
        Document::Field& set = fieldNamed(name);
        // Some sets have a column too, and so are fields.
        if (isNew) {
            set.isSet = true;
            set.caption = group[u"caption"];
        }
        set.isDerived = true;
        for (const Element& filter : group.children()) {
            const QList<FieldName> names = fieldsNamedIn(filter, Naming::Any);
            set.needs << names;
            m_use.noteDirect(names, m_source.name, "set", {m_source.name, name});
        }
        group.walk([&set](const Element& each) {
            set.isUserFilter = set.isUserFilter || factsOfFormula(each[u"expression"]).callsUserFunction;
            return true;
        });
        m_use.note({{{}, name}}, m_source.name, Purpose::Mention);
    }

    void need(const QList<FieldName>& names, Purpose purpose, const QString& userKind) {
        m_use.noteDirect(names, m_source.name, userKind, {{}, m_source.label()});
        m_use.note(names, m_source.name, purpose);
        std::ranges::transform(names, std::back_inserter(m_source.alwaysNeeds), &FieldName::name);
    }

    /// A join names columns of tables, and the rest of the file fields.
    void readJoinKeys(const Element& connection) {
        for (const Element* relation : connection.all(u"relation")) {
            relation->walk([this](const Element& each) {
                if (each.name() == u"expression") {
                    for (const auto& [alias, column] : factsOfFormula(each[u"op"]).fields) {
                        need({{{}, m_fieldsByColumn.value({alias, column}, column)}}, Purpose::Need, "join");
                    }
                }
                return true;
            });
        }
    }

    void readFiltersAndMentions() {
        // These only define fields, or sort them into folders.
        static const QStringList noUse{"column",  "connection",  "datasource-dependencies",
                                       "extract", "folder",      "folders-common",
                                       "group",   "object-graph"};
        for (const Element& part : m_element.children()) {
            if (part.name() == u"filter") {
                need(fieldsNamedIn(part, Naming::Any), Purpose::SourceFilter, "filter");
            } else if (!noUse.contains(part.name())) {
                m_use.note(fieldsNamedIn(part, Naming::Any), m_source.name, Purpose::Mention);
            }
        }
        for (const Element* refresh : m_element.all(u"extract/connection/refresh")) {
            if (const QString key = (*refresh)[u"increment-key"]; !key.isEmpty()) {
                need({{{}, bareName(key)}}, Purpose::Need, "extract");
            }
        }
        for (const auto& [path, userKind] :
             {std::pair(u"object-graph/relationships", "join"), {u"extract/filter", "extract"}}) {
            for (const Element* part : m_element.all(path)) {
                need(fieldsNamedIn(*part, Naming::Any), Purpose::Need, userKind);
            }
        }
        for (const Element* path : m_element.all(u"drill-paths/drill-path")) {
            m_use.noteDirect(fieldsNamedIn(*path, Naming::Any), m_source.name, "hierarchy", {{}, (*path)[u"name"]});
        }
    }

    const Element& m_element;
    FieldUse& m_use;
    Document::Source m_source;
    QHash<QString, qsizetype> m_places;
    /// What each calculation, bin or group names, by its own name.
    QMap<QString, QList<FieldName>> m_formulaNames;
    QSet<QString> m_tables;
    QHash<QString, QString> m_tablesByAlias;
    /// By a table's alias and a column's name.
    QHash<QStringList, QString> m_fieldsByColumn;
};

/// Of a join, only its type and its clause count, since the tables in it have rows of their own.
void addJoins(const Element& relation, const QString& source, QList<Document::Definition>& found) {
    const QString type = relation[u"type"];
    QStringList members;
    for (const Element* inner : relation.all(u"relation")) {
        addJoins(*inner, source, found);
        members << (*inner)[u"name"];
    }
    members.removeAll(QString());
    if (type == u"join" || type == u"union" || type == u"batch-union") {
        const QString digest = type == u"batch-union" ? relation.digest() : relation.child(u"clause").digest();
        found.append({Document::Definition::Type::Join, source,
                      members.isEmpty() ? relation[u"name"] : members.join(", "),
                      QStringList{type, relation[u"join"], digest}.join(' ').simplified()});
    }
}

} // namespace

QList<Document::Definition> definitionsIn(const Element& element) {
    using DefinitionType = Document::Definition::Type;
    const QString source = sourceNameOf(element);
    QList<Document::Definition> found;
    for (const Element* relation : element.all(u"connection/relation")) {
        addJoins(*relation, source, found);
    }
    for (const Element* each : element.all(u"object-graph/relationships/relationship")) {
        const QString ends =
            each->child(u"first-end-point")[u"object-id"] + ", " + each->child(u"second-end-point")[u"object-id"];
        found.append({DefinitionType::Join, source, ends, each->digest()});
    }
    for (const Element* filter : element.all(u"filter") + element.all(u"extract/filter")) {
        found.append({DefinitionType::Filter, source, bareName((*filter)[u"column"]), filter->digest(),
                      filter->child(u"groupfilter").digest()});
    }
    for (const Element* set : element.all(u"group")) {
        // Tableau makes these for actions and exclusions, which are compared where they stand.
        if ((*set)[u"user:auto-column"].isEmpty()) {
            found.append({DefinitionType::Set, source, bareName((*set)[u"name"]), set->digest()});
        }
    }
    for (const Element* column : element.all(u"column")) {
        if (const Element& calculation = column->child(u"calculation"); calculation[u"class"].endsWith("bin")) {
            found.append({DefinitionType::Grouping, source, bareName((*column)[u"name"]), calculation.digest()});
        }
    }
    return found;
}

Document::Source sourceFrom(const Element& element, FieldUse& use) {
    return SourceReader(element, use).read();
}

QString sourceNameOf(const Element& element) {
    return element[element[u"name"].isEmpty() ? u"formatted-name" : u"name"];
}

} // namespace tw
