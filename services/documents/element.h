#pragma once

#include <QStringList>
#include <QXmlStreamReader>

#include <functional>
#include <vector>

namespace tw {

/// A name without its `_.fcp.FEATURE.true...` prefixes.
QStringView plainName(QStringView name);
/// Whether the name has a prefix `_.fcp.FEATURE.false...`, which marks a duplicate that is meant for older versions of
/// Tableau.
bool isForOlderReaders(QStringView name);

/// An XML element of a Tableau document, as a version of Tableau with every feature would read it.
class Element {
public:
    /// Reads the element that has just started, to its end. `depth` is the number of enclosing elements. Throws
    /// Fault::BadInput if it is too large to hold.
    static Element read(QXmlStreamReader& xml, qsizetype depth);
    /// Returns the element that has just started, with its attributes only. Its content is left unread.
    static Element started(const QXmlStreamReader& xml);

    QStringView name() const { return QStringView(m_tag).left(m_tag.indexOf(QChar::Null)); }
    /// The attribute's value, or empty if there is no such attribute.
    QString operator[](QStringView key) const;
    const QString& text() const { return m_text; }
    const std::vector<Element>& children() const { return m_children; }

    /// The first child of that name, or an empty element if there is none.
    const Element& child(QStringView childName) const;
    /// The descendants at a path such as "named-connections/named-connection".
    QList<const Element*> all(QStringView path) const;
    void forEachAttribute(const std::function<void(QStringView key, QStringView value)>& visit) const;
    /// A short hash of its XML, whatever the quotes, the layout and the order of attributes.
    QString digest() const { return digestWithout({}); }
    /// Like `digest`, but ignores attributes and elements with these names, at any depth.
    QString digestWithout(const QStringList& names) const;
    /// Visits this element and its descendants, skipping the children of any for which `visit` returns false.
    void walk(const std::function<bool(const Element&)>& visit) const;

private:
    /// `room` is how many more elements may be read, and `end` is the character offset at which reading must stop.
    static Element read(QXmlStreamReader& xml, qsizetype depth, qsizetype& room, qint64 end);

    /// Its name and then each key and value, each ended by a NUL, which XML cannot hold. One string for them all makes
    /// reading far quicker.
    QString m_tag;
    QString m_text;
    std::vector<Element> m_children;
};

} // namespace tw
