#include "services/documents/element.h"

#include "services/core/error.h"
#include "services/core/text.h"
#include "services/formats/tableaufile.h"

#include <QCryptographicHash>
#include <QVarLengthArray>

namespace tw {
namespace {

constexpr QStringView featurePrefix = u"_.fcp.";

// A data source or a sheet is held whole, in several times its size. One with 10,000 fields has some 200,000 elements
// in 10 MB.
constexpr qsizetype mostElementsInAPart = 1'000'000;
constexpr qint64 mostCharactersInAPart = 64'000'000;

/// Takes the next part off a tag.
QStringView takePart(QStringView& rest) {
    const QStringView part = rest.left(rest.indexOf(QChar::Null));
    rest = rest.mid(part.size() + 1);
    return part;
}

/// The same text for the same XML. The dependencies are left out, since they only repeat the sources.
void addCanonical(const Element& element, const QStringList& without, std::u16string& text) {
    QVarLengthArray<std::pair<QStringView, QStringView>> attributes;
    element.forEachAttribute([&](QStringView key, QStringView value) {
        if (!key.startsWith(u"xmlns") && !without.contains(key)) {
            attributes.emplace_back(key, value);
        }
    });
    std::ranges::sort(attributes);
    const auto add = [&text](char16_t mark, QStringView part) { (text += mark).append(part.utf16(), part.size()); };
    add(u'<', element.name());
    for (const auto& [key, value] : attributes) {
        add(u'\0', key);
        add(u'=', value);
    }
    add(u'\0', QStringView(element.text()).trimmed());
    for (const Element& child : element.children()) {
        if (child.name() != u"datasource-dependencies" && !without.contains(child.name())) {
            addCanonical(child, without, text);
        }
        // Among the copies of fields is the one thing that only the sheet has: how its table calculations run.
        for (const Element* instance :
             child.name() == u"datasource-dependencies" ? child.all(u"column-instance") : decltype(child.all({}))()) {
            if (!instance->children().empty()) {
                addCanonical(*instance, without, text);
            }
        }
    }
    text += u'>';
}

} // namespace

QStringView plainName(QStringView name) {
    const qsizetype end = name.startsWith(featurePrefix) ? name.lastIndexOf(u"...") : -1;
    return end < 0 ? name : name.sliced(end + 3);
}

bool isForOlderReaders(QStringView name) {
    return name.startsWith(featurePrefix) && name.contains(u".false...");
}

Element Element::started(const QXmlStreamReader& xml) {
    const QXmlStreamAttributes attributes = xml.attributes();
    qsizetype size = xml.qualifiedName().size() + 1;
    for (const QXmlStreamAttribute& each : attributes) {
        size += each.qualifiedName().size() + each.value().size() + 2;
    }
    Element element;
    element.m_tag.resize(size);
    // QString::append would check the room, and whether it is shared, for each part.
    QChar* end = element.m_tag.data();
    const auto put = [&end](QStringView part) {
        end = std::ranges::copy(part, end).out;
        *end++ = QChar::Null;
    };
    put(plainName(xml.qualifiedName()));
    for (const QXmlStreamAttribute& each : attributes) {
        if (!isForOlderReaders(each.qualifiedName())) {
            put(plainName(each.qualifiedName()));
            put(each.value());
        }
    }
    element.m_tag.truncate(end - element.m_tag.constData());
    return element;
}

Element Element::read(QXmlStreamReader& xml, qsizetype depth) {
    qsizetype room = mostElementsInAPart;
    return read(xml, depth, room, xml.characterOffset() + mostCharactersInAPart);
}

Element Element::read(QXmlStreamReader& xml, qsizetype depth, qsizetype& room, qint64 end) {
    --room;
    Element element = started(xml);
    for (;;) {
        const QXmlStreamReader::TokenType token = readNextChecked(xml, depth + 1);
        if (room < 0 || xml.characterOffset() > end) {
            throw Error(Fault::BadInput,
                        Tr::tr("one of its data sources or sheets is over the limit of %L1 XML elements or %2 MB.")
                            .arg(mostElementsInAPart)
                            .arg(mostCharactersInAPart / 1'000'000));
        }
        if (token == QXmlStreamReader::StartElement) {
            const bool isTwin = isForOlderReaders(xml.qualifiedName());
            if (Element inner = read(xml, depth + 1, room, end); !isTwin) {
                element.m_children.push_back(std::move(inner));
            }
        } else if (token == QXmlStreamReader::Characters && (!element.m_text.isEmpty() || !xml.isWhitespace())) {
            element.m_text += xml.text();
        } else if (token == QXmlStreamReader::EndElement) {
            return element;
        }
    }
}

QString Element::operator[](QStringView key) const {
    QStringView rest = m_tag;
    takePart(rest);
    while (!rest.isEmpty()) {
        const bool isIt = takePart(rest) == key;
        if (const QStringView value = takePart(rest); isIt) {
            return value.toString();
        }
    }
    return {};
}

const Element& Element::child(QStringView childName) const {
    static const Element none;
    const auto found = std::ranges::find(m_children, childName, &Element::name);
    return found == m_children.end() ? none : *found;
}

QList<const Element*> Element::all(QStringView path) const {
    const qsizetype slash = path.indexOf('/');
    QList<const Element*> found;
    for (const Element& each : m_children) {
        if (each.name() == path.left(slash)) {
            found << (slash < 0 ? QList{&each} : each.all(path.sliced(slash + 1)));
        }
    }
    return found;
}

void Element::forEachAttribute(const std::function<void(QStringView, QStringView)>& visit) const {
    QStringView rest = m_tag;
    takePart(rest);
    while (!rest.isEmpty()) {
        const QStringView key = takePart(rest);
        visit(key, takePart(rest));
    }
}

QString Element::digestWithout(const QStringList& names) const {
    std::u16string text;
    addCanonical(*this, names, text);
    const QByteArray bytes = QStringView(text).toUtf8().replace("\r\n", "\n");
    return QString::fromLatin1(QCryptographicHash::hash(bytes, QCryptographicHash::Md5).left(8).toHex());
}

void Element::walk(const std::function<bool(const Element&)>& visit) const {
    if (visit(*this)) {
        for (const Element& each : m_children) {
            each.walk(visit);
        }
    }
}

} // namespace tw
