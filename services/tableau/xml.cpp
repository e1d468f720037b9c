#include "services/tableau/xml.h"

#include "services/core/error.h"
#include "services/core/text.h"

#include <QBuffer>
#include <QRegularExpression>
#include <QXmlStreamReader>
#include <QXmlStreamWriter>

#include <span>

namespace tw {
namespace {

Error notTableauXml() {
    return {Fault::Malformed,
            Tr::tr("The reply was cut short or is not from Tableau. A proxy or gateway may be in the way; try again.")};
}

Error refused(const QString& reason) {
    return {Fault::OverLimit,
            Tr::tr("The reply was refused because it %1, which no Tableau reply does. Check the server "
                   "address and any proxy.")
                .arg(reason)};
}

void write(QXmlStreamWriter& writer, const XmlNode& node) {
    writer.writeStartElement(node.name);
    for (const auto& [key, value] : node.attributes) {
        requireXmlText(value, key);
        writer.writeAttribute(key, value);
    }
    if (!node.text.isEmpty()) {
        writer.writeCharacters(node.text);
    }
    for (const XmlNode& child : node.children) {
        write(writer, child);
    }
    writer.writeEndElement();
}

void collect(const XmlNode& node, const QStringList& path, qsizetype depth, QList<const XmlNode*>& found) {
    if (depth == path.size()) {
        found << &node;
        return;
    }
    for (const XmlNode& child : node.children) {
        if (child.name == path[depth]) {
            collect(child, path, depth + 1, found);
        }
    }
}

/// People paste control characters into descriptions, and some servers pass them on though XML cannot hold them.
QByteArray withoutControlCharacters(const QByteArray& bytes) {
    static const QRegularExpression control(
        R"([\x01-\x08\x0B\x0C\x0E-\x1F]|&#(?:x0*(?:[0-8BCEF]|1[0-9A-F])|0*(?:[0-8]|1[124-9]|2[0-9]|3[01]));)",
        QRegularExpression::CaseInsensitiveOption);
    const auto isControl = [](uchar byte) { return byte < ' ' && byte != '\n' && byte != '\r' && byte != '\t'; };
    if (!bytes.contains("&#") && std::ranges::none_of(bytes, isControl)) {
        return bytes;
    }
    return QString::fromLatin1(bytes).replace(control, "&#xFFFD;").toLatin1();
}

/// Shares one copy of each of a reply's few names among its thousands of elements.
class NamePool {
public:
    QString operator()(QStringView name) {
        const auto found = std::ranges::find_if(m_known, [name](const QString& known) { return known == name; });
        if (found != m_known.end()) {
            return *found;
        }
        return m_known.size() < 100 ? m_known.emplace_back(name.toString()) : name.toString();
    }

private:
    std::vector<QString> m_known;
};

} // namespace

QString XmlNode::attribute(const QString& key) const {
    const auto found = std::ranges::find(attributes, key, &std::pair<QString, QString>::first);
    return found == attributes.end() ? QString() : found->second;
}

const XmlNode& XmlNode::child(const QString& childName) const {
    static const XmlNode none;
    const auto found = std::ranges::find(children, childName, &XmlNode::name);
    return found == children.end() ? none : *found;
}

QList<const XmlNode*> XmlNode::descendants(const QStringList& path) const {
    QList<const XmlNode*> found;
    collect(*this, path, 0, found);
    return found;
}

XmlNode parseXml(const QByteArray& bytes, const QStringList& rowPath,
                 const std::function<void(const XmlNode&)>& takeRow) {
    // Given the bytes themselves, the reader would first decode them all.
    QBuffer source;
    source.setData(withoutControlCharacters(bytes));
    source.open(QIODevice::ReadOnly);
    QXmlStreamReader reader(&source);
    XmlNode document;
    std::vector<XmlNode*> open{&document};
    NamePool names;
    int elements = 0;
    while (!reader.atEnd()) {
        switch (reader.readNext()) {
        case QXmlStreamReader::DTD:
            // A gateway's error page starts with one too, and may pass.
            throw reader.dtdName().compare(u"html", Qt::CaseInsensitive) == 0 ? notTableauXml()
                                                                              : refused(Tr::tr("has a DTD"));
        case QXmlStreamReader::StartElement: {
            if (open.size() == 1 && reader.name() != u"tsResponse" && reader.name() != u"tsRequest") {
                throw notTableauXml();
            }
            if (open.size() > maxXmlDepth) {
                throw refused(Tr::tr("is nested more than %1 deep").arg(maxXmlDepth));
            }
            if (++elements > maxXmlElements) {
                throw refused(Tr::tr("has more than %L1 elements").arg(maxXmlElements));
            }
            XmlNode& node = open.back()->children.emplace_back();
            node.name = names(reader.name());
            const QXmlStreamAttributes attributes = reader.attributes();
            node.attributes.reserve(attributes.size());
            for (const QXmlStreamAttribute& attribute : attributes) {
                node.attributes.emplace_back(names(attribute.name()),
                                             attribute.value().isEmpty() ? QString("") : attribute.value().toString());
            }
            open.push_back(&node);
            break;
        }
        case QXmlStreamReader::EndElement:
            if (takeRow && std::ranges::equal(std::span(open).subspan(2), rowPath, {}, &XmlNode::name)) {
                takeRow(*open.back());
                open[open.size() - 2]->children.pop_back();
            }
            open.pop_back();
            break;
        case QXmlStreamReader::Characters:
            if (!reader.isWhitespace()) {
                open.back()->text += reader.text();
            }
            break;
        default:
            break;
        }
    }
    if (reader.hasError() || document.children.empty()) {
        throw notTableauXml();
    }
    return std::move(document.children.front());
}

QByteArray writeXml(const std::vector<XmlNode>& content, const QString& root, const QString& space) {
    QByteArray bytes;
    QXmlStreamWriter writer(&bytes);
    writer.writeStartDocument();
    writer.writeStartElement(root);
    if (!space.isEmpty()) {
        writer.writeDefaultNamespace(space);
    }
    for (const XmlNode& node : content) {
        write(writer, node);
    }
    writer.writeEndDocument();
    return bytes;
}

void requireXmlText(const QString& text, const QString& what) {
    static const QRegularExpression forbidden(R"([\x{0}-\x{8}\x{B}\x{C}\x{E}-\x{1F}\x{FFFE}\x{FFFF}])");
    if (!text.isValidUtf16() || text.contains(forbidden)) {
        throw Error(Fault::BadInput, Tr::tr("The %1 contains a control character that cannot be sent to Tableau. Type "
                                            "it again instead of pasting it.")
                                         .arg(what));
    }
}

} // namespace tw
