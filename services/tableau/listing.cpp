#include "services/tableau/listing.h"

#include "services/core/text.h"
#include "services/tableau/pagereader.h"

#include <QRegularExpression>
#include <QSet>

namespace tw {
namespace {

class Pager {
public:
    Pager(Session* session, ListRequest request, PageHandler handler)
        : m_session(session), m_request(std::move(request)), m_handler(std::move(handler)),
          m_reader(session, m_request) {}

    Task<ListSummary> run() {
        auto [first, refusal] = co_await attempt(m_reader.read(1));
        if (refusal) {
            throw absentOr(*m_request.stream, *refusal);
        }
        m_summary.total = first.total;
        const int size = first.size > 0 ? first.size : fullPage;
        const bool mayGoOn = m_request.stream->paging != Paging::None && first.rowsSent() >= size;
        if (first.total < 0) {
            co_await deliver(std::move(first));
            if (mayGoOn) {
                co_await readUntilShort();
            }
            co_return m_summary;
        }
        m_first = std::move(first);
        const qint64 pages =
            m_request.stream->paging == Paging::None ? 1 : std::max<qint64>(1, (m_summary.total - 1) / size + 1);
        // Two more than the queue takes, so that it stays full while pages are parsed and stored.
        auto all = forEachIndex(pages, m_session->connection().parallel + 2,
                                [this](qsizetype index) { return readCounted(index + 1); });
        const std::optional<Error> error = co_await attempt(std::move(all));
        if (error && !isPastLastPage(*error)) {
            throw Error(*error);
        }
        co_return m_summary;
    }

private:
    Task<> readCounted(qint64 number) {
        if (number == 1) {
            co_await deliver(std::move(m_first));
            co_return;
        }
        const Gate::Ticket room = co_await m_session->pageGate().enter(m_request.priority, m_request.stop);
        Page page = co_await m_reader.read(number);
        m_summary.steady = m_summary.steady && page.total == m_summary.total;
        if (page.rowsSent() == 0 || (page.number != 0 && page.number != number)) {
            // The total overstates; without this, a wild one would be paged for ever.
            throw Error(Fault::Refused, QString(), 400, 400006);
        }
        co_await deliver(std::move(page));
    }

    Task<> readUntilShort() {
        QSet<QString> seen;
        for (int number = 2;; ++number) {
            auto [page, error] = co_await attempt(m_reader.read(number));
            if (error && !isPastLastPage(*error)) {
                throw Error(*error);
            }
            const qsizetype before = seen.size();
            for (const Record& record : page.records) {
                seen << record.id();
            }
            const bool isLast = page.rowsSent() < fullPage || seen.size() == before;
            co_await deliver(std::move(page));
            if (isLast) {
                break;
            }
        }
    }

    Task<> deliver(Page page) {
        ++m_summary.pages;
        m_summary.unreadable += page.unreadable;
        m_summary.narrow = m_reader.wasNarrowed();
        const ListSummary summary = m_summary;
        if (m_request.stream->isListedInPart) {
            auto all = forEachIndex(page.records.size(), m_session->connection().parallel,
                                    [this, &page](qsizetype index) { return complete(&page.records[index]); });
            co_await all;
        }
        co_await m_handler(std::move(page.records), summary);
    }

    /// An older server has no such call, and the row then stays as it was listed.
    Task<> complete(Record* listed) {
        const auto [whole, error] =
            co_await attempt(readItemById(m_session, listed->ref(), m_request.priority, m_request.stop));
        if (error && error->fault() != Fault::Refused) {
            throw Error(*error);
        }
        if (!whole.isNull()) {
            *listed = completed(whole, *listed);
        }
    }

    Session* m_session;
    ListRequest m_request;
    PageHandler m_handler;
    PageReader m_reader;
    Page m_first;
    ListSummary m_summary;
};

/// A row that is listed again takes the place of its earlier self.
Task<> gather(QList<Record>* into, QHash<QString, qsizetype>* places, QList<Record> records) {
    for (const Record& record : records) {
        if (const qsizetype place = places->value(record.id(), -1); place >= 0) {
            (*into)[place] = record;
        } else {
            places->insert(record.id(), into->size());
            into->append(record);
        }
    }
    co_return;
}

/// Tableau cannot take these characters in a value, even encoded; a star stands for anything.
QString filterValue(QString value) {
    static const QRegularExpression unsendable(R"([,&:\[\]])");
    return value.replace(unsendable, "*");
}

} // namespace

Task<ListSummary> readPages(Session* session, ListRequest request, PageHandler handler) {
    Pager pager(session, std::move(request), std::move(handler));
    co_return co_await pager.run();
}

Task<ListedRows> readListEvenInPart(Session* session, ListRequest request) {
    ListedRows list;
    QHash<QString, qsizetype> places;
    const PageHandler handler = [&list, &places](QList<Record> records, ListSummary) {
        return gather(&list.records, &places, std::move(records));
    };
    for (int pass = 0; pass < 2 && !list.whole; ++pass) {
        list.records.clear();
        places.clear();
        const ListSummary summary = co_await readPages(session, request, handler);
        list.whole = summary.isWholeWith(list.records.size());
    }
    co_return list;
}

Task<QList<Record>> readList(Session* session, ListRequest request) {
    const ListedRows list = co_await readListEvenInPart(session, request);
    if (!list.whole) {
        throw incompleteList(*request.stream);
    }
    co_return list.records;
}

Error incompleteList(const Stream& stream) {
    return {Fault::Malformed,
            Tr::tr("Tableau's list of %1 is incomplete. Try again later.").arg(stream.plural.toLower())};
}

Task<qint64> countList(Session* session, ListRequest request) {
    const Request call = listCall(request, {false, false}, 1, 1);
    const auto [page, error] = co_await attempt(readPage(session, request.stream, call));
    if (error) {
        throw absentOr(*request.stream, *error);
    }
    co_return page.total;
}

Task<Record> readItem(Session* session, ItemRef item, Priority priority, std::stop_token stop) {
    const Stream& stream = *item.stream;
    if (!stream.readableById) {
        const ListRequest request{.stream = &stream, .priority = priority, .stop = stop};
        const ListedRows list = co_await readListEvenInPart(session, request);
        const auto found = std::ranges::find(list.records, item.id, &Record::id);
        if (found == list.records.end() && !list.whole) {
            throw incompleteList(stream);
        }
        co_return found == list.records.end() ? Record() : *found;
    }
    co_return co_await readItemById(session, item, priority, stop);
}

Task<Record> readItemById(Session* session, ItemRef item, Priority priority, std::stop_token stop) {
    const Stream& stream = *item.stream;
    Record record;
    Request request{.path = itemPath(item), .priority = priority, .stop = stop};
    if (!stream.flag.isEmpty()) {
        request.query.emplace_back(stream.flag, "true");
    }
    request.parse = [&](const QByteArray& body) {
        record = itemFrom(stream, parseXml(body), item.id);
        if (record.isNull()) {
            throw Error(Fault::Malformed,
                        Tr::tr("Tableau's reply contains no %1. Try again.").arg(stream.singular.toLower()));
        }
    };
    const auto [reply, error] = co_await attempt(session->send(request));
    if (error && !error->isGone()) {
        throw Error(*error);
    }
    co_return record;
}

Error absentOr(const Stream& stream, const Error& error) {
    if (stream.mayBeAbsent && error.status() == 404 && error.code() != 404000) {
        return {Fault::Unavailable, Tr::tr("%1: this site does not have this feature.").arg(stream.plural)};
    }
    return error;
}

QString itemPath(const ItemRef& item) {
    return (item.parent().isNull() ? QString() : itemPath(item.parent())) + item.stream->path + pathSegment(item.id);
}

QString equalsFilter(const QString& key, const QString& value) {
    return key + ":eq:" + filterValue(value);
}

QString nameFilter(const QString& name) {
    return equalsFilter("name", name);
}

QString anyCaseNameFilter(const QString& name) {
    return "name:cieq:" + filterValue(name);
}

Request firstPageCall(const ListRequest& request, int size) {
    return listCall(request, {true, true}, size, 1);
}

} // namespace tw
