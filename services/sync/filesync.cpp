#include "services/sync/fetchers.h"
#include "services/transfer/serverdocument.h"

#include <QRegularExpression>

namespace tw {
namespace {

/// A path on somebody's own disk. That of a packaged file is relative, and that of a share starts with two slashes.
bool isOnALocalDisk(const QString& file) {
    static const QRegularExpression absolute(R"(\A([A-Za-z]:[\\/]|/[^/]|~/))");
    return file.contains(absolute);
}

Record fileRecordOf(const ItemRef& item, const Document& document) {
    QStringList texts;
    QStringList localFiles;
    QStringList idleFilters;
    qint64 fields = 0;
    qint64 unused = 0;
    for (const Document::Source& source : document.sources) {
        for (const Document::Link& link : source.links) {
            texts << link.initialSql;
            if (const QString file = link.settings.value("directory", link.file); isOnALocalDisk(file)) {
                localFiles << file;
            }
        }
        std::ranges::transform(source.relations, std::back_inserter(texts), &Document::Relation::sql);
        for (const Document::Field& each : source.fields) {
            texts << each.formula;
            fields += each.isSet ? 0 : 1;
            unused += !each.isSet && each.use == Document::Use::None ? 1 : 0;
            // A published source's own filters are not in the workbooks that read it.
            const bool isTheSources = source.isPublished && !each.column.isEmpty();
            if (each.isUserFilter && each.applied == Document::Applied::Nowhere && !isTheSources) {
                idleFilters << each.label();
            }
        }
    }
    texts.removeAll(QString());
    texts.removeDuplicates();
    Record record(stream(Kind::File));
    record.set(field::id, item.id);
    record.set(field::itemKind, kindName(item.kind()));
    if ((!document.sources.isEmpty() || document.isWorkbook) && !document.isFlow) {
        record.set(field::fieldCount, fields);
    }
    if (document.isWorkbook) {
        record.set(field::unusedFieldCount, unused);
        record.set(field::sheetCount, qint64(document.sheets.size()));
    }
    record.set(field::publishedSources, document.contentUrls());
    record.set(field::localFiles, localFiles);
    record.set(field::idleUserFilters, idleFilters);
    record.set(field::text, orNull(texts.join("\n\n")));
    record.set(field::facts, document.toJson());
    return record;
}

Task<ListedRows> readFileOf(Site* site, ItemRef item, std::stop_token stop) {
    const Record named = co_await site->ask(findRecord, item);
    const DownloadOptions options{.priority = Priority::Background};
    const Record subject = named.isNull() ? Record(item, item.id) : named;
    const Document document = co_await readServerDocument(site, subject, options, stop);
    const auto making = QtConcurrent::run(fileRecordOf, item, document);
    const Record record = co_await making;
    co_return ListedRows{{record}, true};
}

} // namespace

Task<FetchResult> fetchFiles(FetchContext context) {
    // At the quick depth, a file is not due merely because it was read long ago.
    return fetchEach(context,
                     {[context](Database& database) { return dueItems(database, *context.stream, Depth::Quick); },
                      [context](const ItemRef& item) { return readFileOf(context.site, item, context.stop); }});
}

} // namespace tw
