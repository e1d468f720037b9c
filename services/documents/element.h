#pragma once

#include <QStringList>
#include <QXmlStreamReader>

#include <functional>
#include <vector>

namespace tw {

/// A name without its `_.fcp.FEATURE.true...` prefixes.
QStringView plainName(QStringView name);
/// It has a prefix `_.fcp.FEATURE.false...`, and so is a twin of something else, for older readers.
bool isForOlderReaders(QStringView name);

/// An element of a Tableau document, as a reader with every feature sees it.
class Element {
public:
    /// Reads the element that has just started, to its end. `depth` is the number of those around it. Throws
    /// Fault::BadInput if it is too large to hold.
    static Element read(QXmlStreamReader& xml, qsizetype depth);
    /// The same without its content, which is left to be read.
    static Element started(const QXmlStreamReader& xml);

    QStringView name() const { return QStringView(m_tag).left(m_tag.indexOf(QChar::Null)); }
    /// Empty if it has none.
    QString operator[](QStringView key) const;
    const QString& text() const { return m_text; }
    const std::vector<Element>& children() const { return m_children; }

    /// An empty one if there is none.
    const Element& child(QStringView childName) const;
    /// By a path such as "named-connections/named-connection".
    QList<const Element*> all(QStringView path) const;
    void forEachAttribute(const std::function<void(QStringView key, QStringView value)>& visit) const;
    /// A short hash of its XML, whatever the quotes, the layout and the order of attributes.
    QString digest() const { return digestWithout({}); }
    /// The same without the attributes and the elements of these names, at any depth.
    QString digestWithout(const QStringList& names) const;
    /// Itself and all below it, except below those for which `visit` returns false.
    void walk(const std::function<bool(const Element&)>& visit) const;

private:
    /// `room` is how many more elements may be read, and `end` the place in the text beyond which none may.
    static Element read(QXmlStreamReader& xml, qsizetype depth, qsizetype& room, qint64 end);

    /// Its name and then each key and value, each ended by a NUL, which XML cannot hold. One string for them all makes
    /// reading far quicker.
    QString m_tag;
    QString m_text;
    std::vector<Element> m_children;
};

} // namespace tw
