#include "services/tableau/pagereader.h"

#include "services/core/log.h"

namespace tw {
namespace {

constexpr int smallestSlice = 10;

/// 1000, 250, 50, 10: each divides a full page.
int smallerThan(int slice) {
    return slice == fullPage ? slice / 4 : slice / 5;
}

bool isTooSlow(const Error& error) {
    return error.status() == 504 || error.fault() == Fault::TimedOut;
}

bool mayBeAboutExtras(const Error& error) {
    return (error.status() == 400 && !isPastLastPage(error)) || error.code() == 409004;
}

} // namespace

Request listCall(const ListRequest& list, Extras extras, int size, qint64 number) {
    const Stream& stream = *list.stream;
    Request request{.base = stream.serverOnly ? Request::Base::Api : Request::Base::Site,
                    .path = (list.parent.isNull() ? QString() : itemPath(list.parent)) + stream.path + list.part,
                    .priority = list.priority,
                    .stop = list.stop};
    const auto add = [&request](const QString& key, const QString& value) {
        if (!key.isEmpty() && !value.isEmpty()) {
            request.query.emplace_back(key, value);
        }
    };
    if (stream.paging != Paging::None) {
        add("pageSize", QString::number(size));
        add("pageNumber", QString::number(number));
    }
    add("filter", list.filter);
    add("fields", extras.fields ? stream.fields : QString());
    add("sort", extras.sort ? stream.sort : QString());
    add(stream.flag, "true");
    return request;
}

Task<Page> readPage(Session* session, const Stream* stream, Request request) {
    Page page;
    request.parse = [&page, stream](const QByteArray& body) { page = pageFrom(*stream, body); };
    co_await session->send(request);
    co_return page;
}

bool isPastLastPage(const Error& error) {
    // Projects have a code of their own.
    return error.code() == 400006 || error.code() == 400117;
}

Task<Page> PageReader::read(qint64 number) {
    for (;;) {
        const int slice = m_slice;
        auto [page, error] = co_await attempt(readInSlices(number, slice));
        if (!error) {
            m_canSlice = m_canSlice && (page.size == 0 || page.size == fullPage);
            co_return page;
        }
        // Our own time-out has cost minutes by now, and may mean that nothing answers, so one smaller size is enough.
        if (!isTooSlow(*error) || !m_canSlice || slice == smallestSlice ||
            (error->fault() == Fault::TimedOut && slice < fullPage)) {
            throw Error(*error);
        }
        m_slice = std::min(m_slice, smallerThan(slice));
        qCDebug(logSync) << m_request.stream->name << "is read" << m_slice << "rows at a time";
    }
}

Task<Page> PageReader::readInSlices(qint64 number, int slice) {
    const int slices = fullPage / slice;
    const qint64 first = (number - 1) * slices + 1;
    Page page = co_await readWithWhatIsAllowed(first, slice);
    if (slices == 1) {
        co_return page;
    }
    for (qint64 next = first + 1; next < first + slices && (page.total < 0 || (next - 1) * slice < page.total);
         ++next) {
        const auto [more, error] = co_await attempt(readWithWhatIsAllowed(next, slice));
        if (error && !isPastLastPage(*error)) {
            throw Error(*error);
        }
        if (more.rowsSent() == 0) {
            break;
        }
        page.records << more.records;
        page.unreadable += more.unreadable;
        page.total = std::max(page.total, more.total);
    }
    page.size = fullPage;
    page.number = int(number);
    co_return page;
}

Task<Page> PageReader::readWithWhatIsAllowed(qint64 number, int size) {
    const Stream& stream = *m_request.stream;
    QList<Extras> choices{m_extras};
    if (m_extras.fields && !stream.fields.isEmpty()) {
        choices.append({false, m_extras.sort});
    }
    // Only the first page can do without the sort, since all must be in one order.
    if (number == 1 && m_extras.sort && !stream.sort.isEmpty()) {
        for (const Extras sorted : QList(choices)) {
            choices.append({sorted.fields, false});
        }
    }
    std::optional<Error> refusal;
    for (const Extras extras : std::as_const(choices)) {
        Request call = listCall(m_request, extras, size, number);
        call.canBeSmaller = m_canSlice && size > smallestSlice;
        auto [page, error] = co_await attempt(readPage(m_session, &stream, call));
        if (!error) {
            m_extras = number == 1 ? extras : m_extras;
            m_narrowed = m_narrowed || !extras.fields;
            co_return page;
        }
        refusal = error;
        if (!mayBeAboutExtras(*error)) {
            break;
        }
    }
    throw Error(*refusal);
}

} // namespace tw
