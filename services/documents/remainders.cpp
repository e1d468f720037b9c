#include "services/documents/remainders.h"

#include "services/core/text.h"
#include "services/documents/sourcereader.h"

namespace tw {
namespace {

/// The name of an element, in the words of Tableau's own windows where those differ.
QString labelOfElement(const QString& name) {
    static const QHash<QString, QString> labels{{"workbook", Tr::tr("the version of Tableau that saved it")},
                                                {"repository-location", Tr::tr("the published location")},
                                                {"windows", Tr::tr("windows and their cards")},
                                                {"style", Tr::tr("colours and formatting (style)")},
                                                {"drill-paths", Tr::tr("hierarchies")},
                                                {"folders-common", Tr::tr("folders")},
                                                {"extract", Tr::tr("the settings of the extract")}};
    return labels.value(name, name);
}

} // namespace

void RemainderReader::add(const QString& key, Document::Remainder remainder) {
    Document::Remainder& kept = (*m_into)[remainder.source + '\n' + key];
    remainder.digest = kept.digest.isEmpty() ? remainder.digest : fingerprintOf({}, {kept.digest, remainder.digest});
    kept = remainder;
}

void RemainderReader::addStart(const Element& started) {
    bool hasAttributes = false;
    started.forEachAttribute([&hasAttributes](QStringView, QStringView) { hasAttributes = true; });
    if (hasAttributes) {
        addOfSection(started.name().toString(), started);
    }
}

void RemainderReader::addOfSection(const QString& section, const Element& part) {
    if (section == u"windows") {
        add("window " + part[u"name"], {labelOfElement(section), part.digestWithout({"hidden", "class"}), true});
    } else {
        add(section, {labelOfElement(section), part.digest()});
    }
}

void RemainderReader::addSource(const Element& source) {
    const QString name = sourceNameOf(source);
    const QString label = inQuotes(source[u"caption"].isEmpty() ? name : source[u"caption"]);
    const auto ofIt = [&label](const QString& what) { return Tr::tr("%1 of %2").arg(what, label); };
    QStringList children{"caption"};
    for (const Element& part : source.children()) {
        const QString kind = part.name().toString();
        children << (children.contains(kind) ? QStringList() : QStringList{kind});
        if (kind == u"column") {
            const bool isGrouping = part.child(u"calculation")[u"class"].endsWith("bin");
            add("column " + part[u"name"],
                {ofIt(Tr::tr("the formats, aliases, comments or default aggregations of fields")),
                 part.digestWithout({"caption", "datatype", "hidden", isGrouping ? "calculation" : "formula"}),
                 true,
                 {},
                 name});
        } else if (kind == u"connection") {
            addConnection(part, name, label);
        } else if (kind == u"object-graph") {
            add(kind, {ofIt(Tr::tr("the logical tables")),
                       part.digestWithout({"relationships"}),
                       false,
                       {"tables", "definitions"},
                       name});
        } else if (kind != u"filter" && kind != u"datasource-dependencies" &&
                   (kind != u"group" || !part[u"user:auto-column"].isEmpty())) {
            add(kind, {ofIt(labelOfElement(kind)), part.digestWithout({"filter"}), false, {}, name});
        }
    }
    add("itself", {ofIt(Tr::tr("the settings")), source.digestWithout(children), true, {}, name});
}

void RemainderReader::addConnection(const Element& connection, const QString& source, const QString& sourceLabel) {
    static const QStringList compared{"relation",     "metadata-records", "cols",     "class",     "server",
                                      "port",         "dbname",           "username", "filename",  "directory",
                                      "one-time-sql", "service",          "schema",   "warehouse", "CATALOG",
                                      "v-http-path",  "resourceName",     "caption"};
    const auto ofIt = [&sourceLabel](const QString& what) { return Tr::tr("%1 of %2").arg(what, sourceLabel); };
    add("connection",
        {ofIt(Tr::tr("other settings of the connections")), connection.digestWithout(compared), false, {}, source});
    for (const Element& part : connection.children()) {
        if (part.name() == u"relation") {
            add("relation", {ofIt(Tr::tr("the settings of the tables, such as pivots")),
                             part.digest(),
                             false,
                             {"tables", "definitions"},
                             source});
        } else if (part.name() == u"metadata-records" || part.name() == u"cols") {
            add("records",
                {ofIt(Tr::tr("the mapping of columns to fields")), part.digest(), false, {"tables", "fields"}, source});
        }
    }
}

void RemainderReader::addParameters(const Element& holder) {
    for (const Element* column : holder.all(u"column")) {
        add("parameter " + (*column)[u"name"],
            {Tr::tr("the allowed values or formats of parameters"),
             column->digestWithout({"caption", "datatype", "calculation", "value"}) +
                 column->child(u"members").digest() + column->child(u"aliases").digest(),
             true});
    }
}

void RemainderReader::addShelfCalculation(const FieldName& name, const Element& calculation) {
    (*m_into)[name.source + "\nshelf " + name.name] = {
        Tr::tr("calculations that were typed on shelves"), calculation.digest(), true, {}, name.source};
}

QString describeRemainders(const Document& before, const Document& after,
                           const QSet<std::pair<QString, QString>>& explained) {
    QSet<QString> labels;
    for (const auto& [one, other] : {std::pair(&before, &after), {&after, &before}}) {
        for (const auto& [key, remainder] : one->remainders.asKeyValueRange()) {
            const auto counterpart = other->remainders.constFind(key);
            // A source that was added or removed has its row.
            const bool isOfLoneSource =
                !remainder.source.isEmpty() && !other->remainders.contains(remainder.source + "\nitself");
            const bool differs = counterpart == other->remainders.constEnd() ? !remainder.hasOwnRow && !isOfLoneSource
                                                                             : counterpart->digest != remainder.digest;
            const auto explains = [&, source = remainder.source](const QString& part) {
                return explained.contains({part, source});
            };
            if (differs && std::ranges::none_of(remainder.explainedBy, explains)) {
                labels << remainder.label;
            }
        }
    }
    QStringList sorted = labels.values();
    sorted.sort();
    return sorted.isEmpty()
               ? QString()
               : Tr::tr("The files also differ in parts that are not compared: %1.").arg(sorted.join("; "));
}

} // namespace tw
