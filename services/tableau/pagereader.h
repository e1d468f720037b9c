#pragma once

#include "services/tableau/listing.h"

namespace tw {

constexpr int fullPage = 1000;

/// Some servers refuse the fields or the sort that a stream asks for.
struct Extras {
    bool fields = true;
    bool sort = true;
};

Request listCall(const ListRequest& list, Extras extras, int size, qint64 number);
/// Sends the request as it is, with no fallback to a smaller request if it is refused.
Task<Page> readPage(Session* session, const Stream* stream, Request request);
bool isPastLastPage(const Error& error);

/// Reads the pages of one list. If the server refuses a page, it asks for fewer fields; if the server is too slow, it
/// asks for fewer rows at a time.
class PageReader {
public:
    PageReader(Session* session, ListRequest request) : m_session(session), m_request(std::move(request)) {}

    /// The first page must be read before the others.
    Task<Page> read(qint64 number);
    /// Whether any page came without the extra fields.
    bool wasNarrowed() const { return m_narrowed; }

private:
    Task<Page> readInSlices(qint64 number, int slice);
    Task<Page> readWithWhatIsAllowed(qint64 number, int size);

    Session* m_session;
    ListRequest m_request;
    Extras m_extras;
    bool m_narrowed = false;
    /// How many rows are asked for at a time.
    int m_slice = fullPage;
    /// True while the server honours the requested page size, so that a page can be split evenly into smaller requests.
    bool m_canSlice = m_request.stream->paging != Paging::None;
};

} // namespace tw
