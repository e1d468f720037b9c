#include "services/documents/rewrite.h"

#include "services/core/error.h"
#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "services/documents/element.h"
#include "services/formats/tableaufile.h"
#include "services/formats/ziparchive.h"

#include <QBuffer>
#include <QRegularExpression>

namespace tw {
namespace {

/// One start tag, whose attributes can be changed without touching the text between them.
class Tag {
public:
    explicit Tag(QByteArrayView bytes) : m_text(QString::fromUtf8(bytes)) {}

    /// Under every feature's prefix. One that the tag lacks is not added.
    void replace(QStringView key, const QString& value) {
        for (const QRegularExpressionMatch& match : lastFirst(key)) {
            m_text.replace(match.capturedStart(2) + 1, match.capturedLength(2) - 2, escaped(value));
        }
    }

    /// An empty value removes it.
    void set(QStringView key, const QString& value) {
        const QList<QRegularExpressionMatch> matches = lastFirst(key);
        if (value.isEmpty()) {
            for (const QRegularExpressionMatch& match : matches) {
                m_text.remove(match.capturedStart(), match.capturedLength());
            }
        } else if (matches.isEmpty()) {
            m_text.insert(m_text.size() - (m_text.endsWith("/>") ? 2 : 1),
                          QString(" %1='%2'").arg(key, escaped(value)));
        } else {
            replace(key, value);
        }
    }

    QByteArray bytes() const { return m_text.toUtf8(); }

private:
    static QString escaped(const QString& value) {
        return value.toHtmlEscaped()
            .replace('\'', "&apos;")
            .replace('\n', "&#10;")
            .replace('\r', "&#13;")
            .replace('\t', "&#9;");
    }

    QList<QRegularExpressionMatch> lastFirst(QStringView key) const {
        static const QRegularExpression attribute(R"(\s++([^\s=]++)\s*+=\s*+("[^"]*+"|'[^']*+'))");
        QList<QRegularExpressionMatch> found;
        for (const QRegularExpressionMatch& match : attribute.globalMatch(m_text)) {
            if (plainName(match.capturedView(1)) == key) {
                found.prepend(match);
            }
        }
        return found;
    }

    QString m_text;
};

/// Finds the bytes of each start tag of well-formed XML, which Qt's reader does not tell.
class TagFinder {
public:
    explicit TagFinder(const QByteArray& bytes) : m_bytes(bytes) {}

    /// Throws unless the next one has this name.
    QByteArrayView next(QStringView name) {
        static const QList<std::pair<QByteArray, QByteArray>> others{
            {"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}, {"</", ">"}};
        QByteArrayView rest;
        for (auto other = others.begin(); other != others.end();) {
            rest = QByteArrayView(m_bytes).sliced(moveTo("<"));
            other = std::ranges::find_if(others, [rest](const auto& each) { return rest.startsWith(each.first); });
            if (other != others.end()) {
                m_at += other->first.size();
                moveTo(other->second);
            }
        }
        if (!rest.startsWith('<' + name.toUtf8())) {
            throw notUtf8();
        }
        const qsizetype start = m_at;
        for (; m_at < m_bytes.size() && m_bytes[m_at] != '>'; ++m_at) {
            if (const char quote = m_bytes[m_at]; quote == '"' || quote == '\'') {
                ++m_at;
                moveTo(QByteArrayView(&quote, 1));
            }
        }
        return rest.first(moveTo(">") + 1 - start);
    }

    static Error notUtf8() {
        return {Fault::BadInput, Tr::tr("its XML is not in plain UTF-8, which is what Tableau writes.")};
    }

private:
    qsizetype moveTo(QByteArrayView text) {
        m_at = m_bytes.indexOf(text, m_at);
        if (m_at < 0) {
            throw notUtf8();
        }
        return m_at;
    }

    const QByteArray& m_bytes;
    qsizetype m_at = 0;
};

class Rewriter {
public:
    Rewriter(const QByteArray& bytes, const Rewrite& rewrite) : m_bytes(bytes), m_rewrite(rewrite) {}

    QByteArray run() {
        QXmlStreamReader xml(m_bytes);
        xml.setNamespaceProcessing(false);
        TagFinder finder(m_bytes);
        QStringList path;
        while (!xml.atEnd()) {
            const QXmlStreamReader::TokenType token = readNextChecked(xml, path.size());
            if (token == QXmlStreamReader::StartElement) {
                path << plainName(xml.qualifiedName()).toString();
                const QByteArrayView tag = finder.next(xml.qualifiedName());
                if (const QString place = placeInSource(path); !place.isEmpty()) {
                    m_source.append({place, Element::started(xml), tag});
                }
            } else if (token == QXmlStreamReader::EndElement) {
                if (placeInSource(path) == u"datasource") {
                    rewriteSource();
                }
                path.removeLast();
            }
        }
        return m_result + m_bytes.sliced(m_copied);
    }

private:
    struct Found {
        QString place;
        Element element;
        QByteArrayView tag;
    };

    /// Empty unless it is one of the elements that say where a source leads. Sheets hold copies, which do not count.
    static QString placeInSource(const QStringList& path) {
        static const QStringList places{"datasource", "datasource/repository-location", "datasource/connection",
                                        "datasource/connection/named-connections/named-connection",
                                        "datasource/connection/named-connections/named-connection/connection"};
        const qsizetype first = path.first() == u"workbook" && path.value(1) == u"datasources" ? 2 : 0;
        const QString place = path.value(first) == u"datasource" ? path.mid(first, 6).join('/') : QString();
        return places.contains(place) ? place : QString();
    }

    void rewriteSource() {
        // Its own tags, which do not name the published source, go with its first such connection.
        const auto first =
            std::ranges::find(m_source, QString("sqlproxy"), [](const Found& each) { return each.element[u"class"]; });
        const QString firstUrl = first == m_source.end() ? QString() : first->element[u"dbname"];
        const bool readsSeveral = std::ranges::count(m_source, QString("sqlproxy"),
                                                     [](const Found& each) { return each.element[u"class"]; }) > 1;
        for (const Found& each : std::exchange(m_source, {})) {
            Tag tag(each.tag);
            if (tag.bytes() != each.tag) {
                throw TagFinder::notUtf8();
            }
            QString url = firstUrl;
            if (each.element.name() == u"connection") {
                url = each.element[u"class"] == u"sqlproxy" ? each.element[u"dbname"] : QString();
            } else if (each.element.name() == u"named-connection") {
                url.clear();
            } else if (readsSeveral && each.element.name() == u"repository-location") {
                url = each.element[u"id"];
            }
            !url.isEmpty() && m_rewrite.sources.contains(url) ? leadTo(m_rewrite.sources[url], each.element, tag)
                                                              : mapHost(each.element, tag);
            const qsizetype start = each.tag.data() - m_bytes.constData();
            m_result += m_bytes.sliced(m_copied, start - m_copied) + tag.bytes();
            m_copied = start + each.tag.size();
        }
    }

    void leadTo(const Rewrite::Source& target, const Element& element, Tag& tag) const {
        const std::optional<Rewrite::Address>& address = m_rewrite.address;
        if (element.name() == u"datasource" && element[u"caption"] == target.formerName) {
            tag.replace(u"caption", target.name);
        } else if (element.name() == u"repository-location") {
            tag.replace(u"id", target.contentUrl);
            if (address) {
                tag.set(u"site", address->site);
                tag.set(u"path", (address->site.isEmpty() ? QString() : "/t/" + address->site) + "/datasources");
            }
        } else if (element[u"class"] == u"sqlproxy") {
            tag.replace(u"dbname", target.contentUrl);
            tag.replace(u"server-ds-friendly-name", target.name);
            if (address) {
                const QUrl& server = address->server;
                tag.set(u"server", server.host());
                tag.set(u"port", QString::number(server.port(server.scheme() == u"https" ? 443 : 80)));
                tag.set(u"channel", server.scheme());
            }
        }
    }

    void mapHost(const Element& element, Tag& tag) const {
        // A named connection is called after its host.
        const QStringView key = element.name() == u"named-connection" ? u"caption" : u"server";
        if (const QString host = folded(element[key]);
            element[u"class"] != u"sqlproxy" && m_rewrite.hosts.contains(host)) {
            tag.replace(key, m_rewrite.hosts[host]);
        }
        // These say again where to sign in.
        static const QRegularExpression word(R"([\w.-]+)", QRegularExpression::UseUnicodePropertiesOption);
        for (const QStringView address :
             {QStringView(u"instanceurl"), QStringView(u"jdbcurl"), QStringView(u"odbc-connect-string-extras")}) {
            const QString given = element[address];
            QString mapped;
            qsizetype copied = 0;
            for (const QRegularExpressionMatch& match : word.globalMatch(given)) {
                const QString before = given.left(match.capturedStart());
                // A database or an account can be called like its host.
                static const QRegularExpression lead(
                    R"((?://|@|\b(?:server|servername|host|hostname|address)\s*=\s*(?:tcp:)?)\z)",
                    QRegularExpression::CaseInsensitiveOption);
                if (m_rewrite.hosts.contains(folded(match.captured())) && before.contains(lead)) {
                    mapped += before.mid(copied) + m_rewrite.hosts[folded(match.captured())];
                    copied = match.capturedEnd();
                }
            }
            if (copied > 0) {
                tag.replace(address, mapped + given.mid(copied));
            }
        }
    }

    const QByteArray& m_bytes;
    const Rewrite& m_rewrite;
    /// Of the source that is being read.
    QList<Found> m_source;
    QByteArray m_result;
    /// How much of the document the result holds.
    qsizetype m_copied = 0;
};

} // namespace

QByteArray rewritten(const QByteArray& document, const Rewrite& rewrite) {
    return Rewriter(document, rewrite).run();
}

Document documentAfter(const QString& path, const Rewrite& rewrite) {
    QBuffer xml;
    readDocumentIn(path, {Kind::Workbook, Kind::Datasource}, FileCheck::Document,
                   [&](QIODevice& device) { xml.setData(rewritten(device.readAll(), rewrite)); });
    std::ignore = xml.open(QIODevice::ReadOnly);
    return parseDocument(xml);
}

void writeRewritten(const QString& from, const QString& to, const Rewrite& rewrite) {
    QByteArray document;
    const QString member = readDocumentIn(from, {Kind::Workbook, Kind::Datasource}, FileCheck::Document,
                                          [&](QIODevice& device) { document = device.readAll(); });
    document = rewritten(document, rewrite);
    if (member.isEmpty()) {
        WholeFile file(to);
        file.write(document);
        file.commit();
    } else if (QFile::copy(from, to)) {
        replaceZipMember(to, member, document);
    } else {
        throw Error(Fault::Storage, Tr::tr("Cannot write %1. Check that the disk has room.").arg(to));
    }
}

} // namespace tw
