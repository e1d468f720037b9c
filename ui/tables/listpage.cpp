#include "ui/tables/listpage.h"

#include "ui/kit/basics.h"
#include "ui/tables/browser.h"
#include "ui/tables/filterbar.h"
#include "ui/tables/recordview.h"

namespace tw {
namespace {

/// Logs start with the newest row, and other lists with the first name.
Query usualQuery(const ListSpec& list) {
    const Stream& shown = stream(list.kinds.first());
    Query query{.streams = streams(list.kinds), .filters = list.filters, .sort = "name"};
    if (!shown.openWhileNull.isEmpty() || shown.fetcher == Fetcher::None || shown.fetcher == Fetcher::Activity) {
        query.sort = shown.fetcher == Fetcher::Activity ? "event_time" : shown.sinceColumn;
        query.descending = true;
    }
    return query;
}

class ListPage : public WindowPage {
public:
    ListPage(const QString& id, const ListSpec& list, Tables& tables, Navigator& navigator, SyncDriver& sync)
        : m_sync(sync), m_stream(stream(list.kinds.first())), m_browser(tables.browser()) {
        QVBoxLayout* layout = column(this, {m_browser});
        layout->setStretch(0, 1);
        if (list.header) {
            layout->insertWidget(0, list.header());
        }
        setFocusProxy(m_browser);
        m_browser->setStreams(streams(list.kinds), list.columns);
        // A saved question could not hold the filters of the page itself.
        m_browser->filters().saveButton().setVisible(list.filters.isEmpty());
        m_browser->footer().addActionButtons(list.buttons);
        m_browser->setNothingText(list.nothingText.isEmpty()
                                      ? Tr::tr("This site has no %1.").arg(m_stream.plural.toLower())
                                      : list.nothingText);
        m_browser->setQuery(usualQuery(list));
        connect(&m_browser->view(), &RecordView::chosen, this, [this, id, &navigator] {
            // Rows of a log or of a per-item list can share an id, so Back cannot return to one of those.
            const Record selected = m_browser->view().onlySelected();
            const bool isListed = !selected.isNull() && selected.stream().fetcher == Fetcher::List;
            if (Location here = navigator.current();
                here.page == id && (isListed || m_browser->view().selectedRowNumbers().size() > 1)) {
                // With no item, Back leaves a selection of several rows as it is.
                here.item = isListed ? selected.ref() : ItemRef();
                navigator.amend(here);
            }
        });
    }

    void showLocation(const Location& location) override {
        m_browser->setScope(location.scope, location.scopeLabel);
        if (!location.search.isEmpty()) {
            m_browser->filters().setSearch(location.search);
        }
        if (!location.item.isNull()) {
            m_browser->reveal(location.item);
        }
        if (m_stream.onDemand) {
            m_sync.startOnly(m_stream);
        }
    }

private:
    SyncDriver& m_sync;
    const Stream& m_stream;
    Browser* m_browser;
};

} // namespace

PageSpec listPage(PageSpec page, const ListSpec& list, Tables& tables, Navigator& navigator, SyncDriver& sync) {
    page.make = [id = page.id, list, &tables, &navigator, &sync] {
        return new ListPage(id, list, tables, navigator, sync);
    };
    page.locate = [id = page.id, list](const Record& record) {
        return list.kinds.contains(record.kind()) && list.filters.isEmpty()
                   ? std::optional(Location{.page = id, .item = record.ref()})
                   : std::nullopt;
    };
    page.needs = list.kinds;
    return page;
}

} // namespace tw
