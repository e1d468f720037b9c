#pragma once

#include <QByteArray>
#include <QHash>

#include <functional>

namespace tw {

/// Reads a multipart body as it arrives, without holding a part in memory. The boundary is that of the first delimiter.
class MultipartReader {
public:
    static constexpr int mostParts = 500;
    static constexpr qsizetype mostHeaderBytes = 64 << 10;

    /// By name, in lower case.
    using Headers = QHash<QByteArray, QByteArray>;

    /// `onPart` is called at the start of each part, and then `onContent` with each piece of it.
    MultipartReader(std::function<void(const Headers&)> onPart, std::function<void(const QByteArray&)> onContent)
        : m_onPart(std::move(onPart)), m_onContent(std::move(onContent)) {}

    /// Throws Fault::OverLimit for too many parts, or for headers that are too long.
    void feed(const QByteArray& bytes);
    /// Throws Fault::Malformed unless the closing delimiter has arrived.
    void finish();

private:
    enum class State { Preamble, Headers, Content, Closed };

    // These return false when they need more bytes.
    bool readLine();
    bool readContent();

    std::function<void(const Headers&)> m_onPart;
    std::function<void(const QByteArray&)> m_onContent;
    State m_state = State::Preamble;
    QByteArray m_unread;
    /// A line feed, two hyphens and the boundary.
    QByteArray m_delimiter;
    Headers m_headers;
    qsizetype m_headerBytes = 0;
    /// The line feed that ended the headers stays in `m_unread`, since it may also begin the next delimiter.
    bool m_skipsLineFeed = false;
    int m_parts = 0;
};

} // namespace tw
