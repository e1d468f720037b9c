#include "services/core/embeddedsecrets.h"
#include "services/core/error.h"
#include "services/core/text.h"
#include "services/documents/filtersandjoins.h"
#include "services/documents/flowreader.h"
#include "services/documents/references.h"
#include "services/documents/remainders.h"
#include "services/documents/sourcereader.h"
#include "services/formats/tableaufile.h"

#include <QDir>

namespace tw {
namespace {

constexpr QStringView dependencies = u"datasource-dependencies";

/// A workbook with 50 data sources of 2,000 fields, and 1,000 sheets that use 200 each, has 300,000.
constexpr qsizetype mostKept = 500'000;

/// Holds one source or sheet at a time, so that its memory follows the largest of those and not the file.
class DocumentReader {
public:
    explicit DocumentReader(QIODevice& device) : m_xml(&device) {
        // Tableau uses prefixes that it does not always declare.
        m_xml.setNamespaceProcessing(false);
    }

    Document read() {
        while (!m_xml.atEnd() && !m_xml.isStartElement() && !m_xml.isDTD()) {
            m_xml.readNext();
        }
        const QStringView root = m_xml.isStartElement() ? m_xml.qualifiedName() : QStringView();
        m_document.isWorkbook = root == u"workbook";
        if (m_document.isWorkbook) {
            readWorkbook();
        } else if (root == u"datasource") {
            readSourceFile(Element::read(m_xml, 0));
        } else {
            throw Error(Fault::BadInput,
                        Tr::tr("it is not the XML of a workbook or a data source, nor the JSON of a flow."));
        }
        noteLooseUses();
        shareFilters();
        m_document.hasDetails = true;
        m_use.resolve(m_document);
        return m_document;
    }

private:
    using Purpose = FieldUse::Purpose;

    /// Moves to the next child of the element at this depth. False at that element's end.
    bool nextChild(qsizetype depth) {
        for (;;) {
            const QXmlStreamReader::TokenType token = readNextChecked(m_xml, depth);
            if (token == QXmlStreamReader::StartElement && isForOlderReaders(m_xml.qualifiedName())) {
                Element::read(m_xml, depth);
            } else if (token == QXmlStreamReader::StartElement || token == QXmlStreamReader::EndElement) {
                return token == QXmlStreamReader::StartElement;
            }
        }
    }

    void readWorkbook() {
        m_remainders.addStart(Element::started(m_xml));
        while (nextChild(1)) {
            m_remainders.addStart(Element::started(m_xml));
            const QString section = plainName(m_xml.qualifiedName()).toString();
            while (nextChild(2)) {
                readPart(section, Element::read(m_xml, 2));
            }
        }
        for (Document::Sheet& sheet : m_document.sheets) {
            sheet.isHidden = m_hidden.contains(sheet.name);
        }
    }

    void readSourceFile(const Element& root) {
        addSource(root);
        for (const Element* list : root.all(dependencies)) {
            if ((*list)[u"datasource"] == u"Parameters") {
                readParameters(*list);
            }
        }
    }

    void readPart(const QString& section, const Element& part) {
        if (section == u"datasources" && part.name() == u"datasource") {
            part[u"name"] == u"Parameters" ? readParameters(part) : addSource(part);
        } else if (section == u"worksheets" || section == u"dashboards") {
            readSheet(part);
        } else if (section == u"windows") {
            if (part[u"hidden"] == u"true" || part[u"class"] == u"hidden-worksheet") {
                m_hidden << part[u"name"];
            }
            keep(1);
            m_remainders.addOfSection(section, part);
        } else if (section == u"actions") {
            readUses(part, "action", part[part[u"caption"].isEmpty() ? u"name" : u"caption"]);
            readLooseUses(part);
            if (part.name().endsWith(u"action")) {
                keep(1);
                const QString name = part[part[u"caption"].isEmpty() ? u"name" : u"caption"];
                m_document.definitions.append({Document::Definition::Type::Action, {}, name, part.digest()});
            } else {
                m_remainders.addOfSection(section, part);
            }
        } else if (section == u"shared-views") {
            readUses(part, {}, {}, &m_document.sharedFilters);
            for (const Element* filter : part.all(u"filter")) {
                m_shared[part[u"name"]].append(
                    {filterFrom(*filter, {}, {}), fieldsNamedIn(*filter, Naming::WithSource)});
                m_document.definitions.append({Document::Definition::Type::SharedFilter, part[u"name"],
                                               bareName((*filter)[u"column"]), filter->digest()});
            }
        } else {
            if (part.name() == u"datasource-relationship") {
                keep(1);
                m_document.definitions.append(
                    {Document::Definition::Type::Blend, part[u"source"], part[u"target"], part.digest()});
            } else {
                m_remainders.addOfSection(section, part);
            }
            if (section != u"thumbnails" && section != u"external") {
                readUses(part, part.name() == u"datasource-relationship" ? "blend" : QString(), part[u"target"]);
            }
        }
    }

    void addSource(const Element& element) {
        const Document::Source& source = m_document.sources.emplace_back(sourceFrom(element, m_use));
        m_sourcePlaces.insert(source.name, m_sourcePlaces.value(source.name, m_document.sources.size() - 1));
        const QList<Document::Definition> definitions = definitionsIn(element);
        keep(1 + source.fields.size() + source.links.size() + source.relations.size() + definitions.size());
        m_document.definitions << definitions;
        m_document.joins << joinsIn(element, source.name);
        for (const Element* filter : element.all(u"filter")) {
            m_document.filters << filterFrom(*filter, source.name, {});
        }
        m_remainders.addSource(element);
        for (const Document::Field& field : source.fields) {
            m_defined << FieldName{source.name, field.name};
        }
    }

    void readParameters(const Element& holder) {
        m_remainders.addParameters(holder);
        for (const Element* each : holder.all(u"column")) {
            const Element& column = *each;
            keep(1);
            m_document.parameters.append(
                {bareName(column[u"name"]), column[u"caption"], column[u"datatype"], column[u"value"]});
            const QList<FieldName> names = fieldsNamedIn(column, Naming::WithSource);
            m_use.note(names, {}, Purpose::Need);
            const Document::Parameter& added = m_document.parameters.last();
            m_use.noteDirect(names, {}, "parameter", {{}, added.caption.isEmpty() ? added.name : added.caption});
        }
    }

    void readSheet(const Element& element) {
        using SheetType = Document::Sheet::Type;
        Document::Sheet sheet{.name = element[u"name"], .definition = element.digest()};
        sheet.fields =
            readUses(element, element.name() == u"dashboard" ? "dashboard" : "sheet", sheet.name, &sheet.filters);
        for (const Element* filter : element.all(u"table/view/filter")) {
            m_document.filters << filterFrom(*filter, {}, sheet.name);
        }
        if (element.name() == u"dashboard") {
            sheet.type = element[u"type"] == u"storyboard" ? SheetType::Story : SheetType::Dashboard;
            element.walk([&sheet](const Element& each) {
                sheet.shows << each[each.name() == u"zone" ? u"name" : u"captured-sheet"];
                return true;
            });
            sheet.shows.removeAll(QString());
            sheet.shows.removeDuplicates();
        }
        for (const Element* source : element.all(u"table/view/datasources/datasource")) {
            sheet.sources << (*source)[u"name"];
        }
        keep(1 + sheet.shows.size());
        m_document.sheets << sheet;
    }

    /// A filter for all sheets on a data source is stored once, and counts for each of them.
    void shareFilters() {
        for (const Document::Sheet& sheet : std::as_const(m_document.sheets)) {
            for (const QString& source : sheet.sources) {
                for (auto [filter, names] : m_shared.value(source)) {
                    keep(1);
                    filter.sheet = sheet.name;
                    m_document.filters << filter;
                    m_use.noteDirect(names, {}, "sheet", {{}, sheet.name});
                }
            }
        }
    }

    /// Notes, and returns, all that it names. With a `userKind`, what it names outside its lists of dependencies counts
    /// as used directly by `user`. `filtered` gets what its filters name.
    QList<FieldName> readUses(const Element& part, const QString& userKind, const QString& user,
                              QList<FieldName>* filtered = nullptr) {
        QList<FieldName> names;
        QList<FieldName> listed;
        part.walk([&](const Element& each) {
            if (each.name() == dependencies) {
                readDependencies(each, listed);
                return false;
            }
            if (each.name() == u"filter") {
                const QList<FieldName> named = fieldsNamedIn(each, Naming::WithSource);
                m_use.note(named, {}, Purpose::SheetFilter);
                if (filtered != nullptr) {
                    *filtered << named;
                }
                names << named;
                return false;
            }
            addNamedFields(each, Naming::WithSource, names);
            return true;
        });
        if (!userKind.isEmpty()) {
            m_use.noteDirect(names, {}, userKind, {{}, user});
        }
        names << listed;
        const QSet<FieldName> distinct(names.begin(), names.end());
        keep(distinct.size());
        names = distinct.values();
        m_use.note(names, {}, Purpose::Need);
        return names;
    }

    /// An action can name a field without its source, or by its caption. It may then be any source's.
    void readLooseUses(const Element& action) {
        QSet<QString> names;
        action.walk([&names](const Element& each) {
            for (const QString& caption :
                 each[u"name"] == u"field-captions" ? each[u"value"].split(',') : QStringList()) {
                names << caption;
            }
            return true;
        });
        for (const auto& [source, name] : fieldsNamedIn(action, Naming::Any)) {
            names << (source.isEmpty() ? name : QString());
        }
        keep(names.size());
        m_looseNames += names;
    }

    void noteLooseUses() {
        for (const Document::Source& source : std::as_const(m_document.sources)) {
            for (const Document::Field& field : source.fields) {
                if (m_looseNames.contains(field.name) || m_looseNames.contains(field.label())) {
                    m_use.note({{{}, field.name}}, source.name, Purpose::Need);
                }
            }
        }
    }

    /// Counts what the document holds on to.
    void keep(qsizetype count) {
        if ((m_kept += count) > mostKept) {
            throw Error(Fault::BadInput,
                        Tr::tr("it exceeds the limit of %L1 fields, sheets and uses of fields.").arg(mostKept));
        }
    }

    void readDependencies(const Element& list, QList<FieldName>& names) {
        const QString source = list[u"datasource"];
        m_use.addInstances(list, source);
        for (const Element& each : list.children()) {
            const FieldName name{source, bareName(each[u"name"])};
            names << name;
            if (m_defined.contains(name) || each.name() != u"column") {
                continue;
            }

            if (const Element& calculation = each.child(u"calculation"); !calculation.name().isEmpty()) {
                m_use.addShelfCalculation(name, calculation);
                m_remainders.addShelfCalculation(name, calculation);
            } else if (m_sourcePlaces.contains(source) && !m_undeclared.contains(name)) {
                m_undeclared << name;
                m_document.sources[m_sourcePlaces[source]].undeclared << name.name;
            }
        }
    }

    QXmlStreamReader m_xml;
    Document m_document;
    RemainderReader m_remainders{&m_document.remainders};
    FieldUse m_use;
    QSet<FieldName> m_defined;
    QSet<FieldName> m_undeclared;
    /// Of the first source of each name.
    QHash<QString, qsizetype> m_sourcePlaces;
    /// See `readLooseUses`.
    QSet<QString> m_looseNames;
    qsizetype m_kept = 0;
    QSet<QString> m_hidden;
    /// The shared filters of each data source, with all that each names.
    QHash<QString, QList<std::pair<Document::Filter, QList<FieldName>>>> m_shared;
};

} // namespace

Document parseDocument(const QString& path) {
    Document document;
    readDocumentIn(path, contentKinds, FileCheck::Document,
                   [&document](QIODevice& device) { document = parseDocument(device); });
    return document;
}

Document parseDocument(QIODevice& xml) {
    Document document = xml.peek(64).trimmed().startsWith('{') ? flowFrom(xml) : DocumentReader(xml).read();
    const auto hide = [](std::initializer_list<QString*> texts) {
        for (QString* text : texts) {
            *text = withoutEmbeddedSecrets(*text);
        }
    };
    for (Document::Source& source : document.sources) {
        for (Document::Link& link : source.links) {
            hide({&link.server, &link.database, &link.file, &link.initialSql});
        }
        for (Document::Relation& relation : source.relations) {
            hide({&relation.table, &relation.sql});
        }
    }
    for (Document::Output& output : document.outputs) {
        hide({&output.name});
    }
    return document;
}

Document readDocument(const QString& path) {
    try {
        return parseDocument(path);
    } catch (const Error& error) {
        throw error.withMessage(
            Tr::tr("%1 cannot be read: %2 Give a .twb, .twbx, .tds, .tdsx, .tfl or .tflx file as Tableau saved it.")
                .arg(QDir::toNativeSeparators(path), error.message()));
    }
}

} // namespace tw
