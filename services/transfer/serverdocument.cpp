#include "services/transfer/serverdocument.h"

#include "services/cache/owndownloads.h"
#include "services/core/text.h"

#include <QTemporaryDir>

namespace tw {

Task<QString> downloadForOwnUse(Site* site, Record item, QString folder, DownloadOptions options,
                                std::stop_token stop) {
    options.isChecked = false;
    // Noted first, since Tableau may count one that breaks off.
    const auto noted = site->cache().write([id = item.id()](Store& store) { noteOwnDownload(store.database(), id); });
    const SavedFile file = co_await downloadItem(&site->session(), item, folder, options, stop);
    co_await noted;
    co_return file.path;
}

Task<Document> readServerDocument(Site* site, Record item, DownloadOptions options, std::stop_token stop) {
    if (!contentKinds.contains(item.kind())) {
        throw Error(Fault::BadInput,
                    Tr::tr("Only workbooks, data sources and flows can be inspected. Choose one of those."));
    }
    const QTemporaryDir folder;
    if (!folder.isValid()) {
        throw Error(Fault::Storage, Tr::tr("Cannot make a temporary folder: %1.").arg(folder.errorString()));
    }
    options.withExtract = false;
    const QString path = co_await downloadForOwnUse(site, item, folder.path(), options, stop);
    const auto parsing =
        QtConcurrent::run([path] { return path.endsWith(".hyper") ? Document() : parseDocument(path); });
    const auto [document, error] = co_await attempt(awaited(parsing));
    if (error) {
        throw Error(Fault::Refused, Tr::tr("The file that Tableau gave for %1 cannot be read: %2")
                                        .arg(inQuotes(item.name()), error->message()));
    }
    co_return document;
}

Task<Document> readServerDocument(Site* site, Record item, std::stop_token stop) {
    return readServerDocument(site, std::move(item), DownloadOptions(), std::move(stop));
}

Task<Document> storedOrServerDocument(Site* site, Record item, std::stop_token stop) {
    const auto reading = site->cache().read([item](Database& database) {
        const QVariant facts = database.value("SELECT facts FROM files_rows JOIN fetched f USING (parent_id) WHERE "
                                              "f.stream = 'files' AND parent_id = ? AND f.stamp = ?",
                                              {item.id(), item[field::updatedAt]});
        return facts.isNull() ? std::nullopt : std::optional(Document::fromJson(facts.toString()));
    });
    if (const std::optional<Document> stored = co_await reading; stored && stored->hasDetails) {
        co_return *stored;
    }
    co_return co_await readServerDocument(site, item, stop);
}

Task<Document> documentOfFile(QString path) {
    const auto reading = QtConcurrent::run([path] { return readDocument(path); });
    co_return co_await reading;
}

} // namespace tw
