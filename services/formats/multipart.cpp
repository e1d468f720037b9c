#include "services/formats/multipart.h"

#include "services/core/error.h"
#include "services/core/text.h"

namespace tw {

void MultipartReader::feed(const QByteArray& bytes) {
    m_unread += m_state == State::Closed ? QByteArray() : bytes;
    while (m_state != State::Closed && (m_state == State::Content ? readContent() : readLine())) {
    }
}

void MultipartReader::finish() {
    // The closing delimiter need not end in a line break.
    feed("\r\n");
    if (m_state != State::Closed) {
        throw Error(
            Fault::Malformed,
            Tr::tr("The reply ends before its last sheet, so it was cut short or is not the view's data. Try again."));
    }
}

bool MultipartReader::readLine() {
    const qsizetype end = m_unread.indexOf('\n');
    if (m_headerBytes + (end < 0 ? m_unread.size() : end) > mostHeaderBytes || m_parts > mostParts) {
        throw Error(Fault::OverLimit, Tr::tr("The reply has more than %1 sheets, or headers of more than %2 KB.")
                                          .arg(mostParts)
                                          .arg(mostHeaderBytes >> 10));
    }
    if (end < 0) {
        return false;
    }
    const QByteArray line = m_unread.left(end).trimmed();
    m_headerBytes += end + 1;
    if (m_state == State::Headers && line.isEmpty()) {
        m_unread.remove(0, end);
        m_skipsLineFeed = true;
        m_state = State::Content;
        m_onPart(std::exchange(m_headers, {}));
        return true;
    }
    m_unread.remove(0, end + 1);
    if (const qsizetype colon = line.indexOf(':'); m_state == State::Headers && colon > 0) {
        m_headers[line.left(colon).trimmed().toLower()] = line.mid(colon + 1).trimmed();
    } else if (m_state == State::Preamble && line.startsWith("--") && line.size() > 2) {
        m_delimiter = '\n' + line;
        m_parts = 1;
        m_state = State::Headers;
    }
    return true;
}

bool MultipartReader::readContent() {
    constexpr qsizetype longestPadding = 100;
    const auto pass = [this](qsizetype count) {
        if (count > 0) {
            const qsizetype first = std::exchange(m_skipsLineFeed, false) ? 1 : 0;
            m_onContent(m_unread.mid(first, count - first));
            m_unread.remove(0, count);
        }
    };
    for (qsizetype at = m_unread.indexOf(m_delimiter); at >= 0; at = m_unread.indexOf(m_delimiter, at + 1)) {
        const QByteArray after = m_unread.mid(at + m_delimiter.size(), longestPadding);
        const qsizetype end = after.indexOf('\n');
        const QByteArray rest = after.left(end).trimmed();
        const qsizetype start = at > 0 && m_unread[at - 1] == '\r' ? at - 1 : at;
        if (end < 0 && after.size() < longestPadding) {
            pass(start);
            return false;
        }
        // A row of the data can begin like the delimiter.
        if (end >= 0 && (rest.isEmpty() || rest == "--")) {
            pass(start);
            m_unread.remove(0, at - start + m_delimiter.size() + end + 1);
            m_state = rest.isEmpty() ? State::Headers : State::Closed;
            m_headerBytes = 0;
            ++m_parts;
            return true;
        }
    }
    pass(m_unread.size() - m_delimiter.size() - 1);
    return false;
}

} // namespace tw
