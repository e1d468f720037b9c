#pragma once

#include <QList>
#include <QStringList>

#include <functional>
#include <vector>

namespace tw {

constexpr int maxXmlDepth = 32;
constexpr int maxXmlElements = 2'000'000;

/// An element of a request or reply, by local name.
struct XmlNode {
    QString name;
    QList<std::pair<QString, QString>> attributes;
    std::vector<XmlNode> children;
    QString text;

    /// A null string if there is no such attribute.
    QString attribute(const QString& key) const;
    /// The first child of that name, or an empty node.
    const XmlNode& child(const QString& childName) const;
    /// Every element at the end of this path of element names.
    QList<const XmlNode*> descendants(const QStringList& path) const;
    bool isNull() const { return name.isEmpty(); }
};

/// Parses a whole tsResponse or tsRequest. Throws Fault::Malformed if it is cut short or is some other document, and
/// Fault::OverLimit if it is too deep or too large or has a DTD. Each element at `rowPath` is passed to `takeRow` as it
/// ends, and is not kept.
XmlNode parseXml(const QByteArray& bytes, const QStringList& rowPath = {},
                 const std::function<void(const XmlNode&)>& takeRow = {});

/// Writes `content` inside a root element, in the namespace `space` if one is given. Throws Fault::BadInput if it holds
/// characters that XML cannot carry.
QByteArray writeXml(const std::vector<XmlNode>& content, const QString& root = "tsRequest", const QString& space = {});

/// Throws Fault::BadInput, naming `what`, if the text holds characters that XML cannot carry.
void requireXmlText(const QString& text, const QString& what);

} // namespace tw
