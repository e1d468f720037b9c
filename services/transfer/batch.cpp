#include "services/transfer/batch.h"

#include "services/core/text.h"

namespace tw {
namespace {

Task<> saveOne(Task<SavedFile> saving, SavedFile* result, std::function<void()> onEnd) {
    const auto [saved, error] = co_await attempt(std::move(saving));
    if (error) {
        requireBatchCanGoOn(*error);
    }
    *result = error ? SavedFile{.failure = error->message()} : saved;
    onEnd();
}

} // namespace

void requireBatchCanGoOn(const Error& error) {
    if (error.fault() == Fault::Cancelled || error.fault() == Fault::SignInRefused) {
        throw error;
    }
}

Report reportOfFiles(const QList<std::pair<Record, SavedFile>>& files, const QStringList& more) {
    Report report{{Columns()
                       .item()
                       .name()
                       .state("status", Tr::tr("Status"))
                       .text("file", Tr::tr("File"))
                       .number("row_count", Tr::tr("Rows"))
                       .flag("truncated", Tr::tr("Cut short"))
                       .text("detail", Tr::tr("Detail"))},
                  QStringList{"status", "name"} + more + QStringList{"file", "detail"}};
    for (const QString& key : more) {
        report.table.columns.text(Key<QString>(key), key == u"value" ? Tr::tr("Value") : Tr::tr("Sheet"));
    }
    int failures = 0;
    QMap<QString, int> filesByWarning;
    QSet<QString> reasons;
    for (const auto& [item, saved] : files) {
        const bool hasFailed = !saved.failure.isEmpty();
        QVariantList& row = report.table.rows.emplace_back(QVariantList{
            kindName(item.kind()), item.id(), item[field::path].isEmpty() ? item.name() : item[field::path],
            hasFailed ? "failed" : "done", orNull(saved.path), saved.rowCount, saved.truncated,
            orNull(hasFailed ? saved.failure : saved.notes)});
        for (const QString& key : more) {
            row << orNull(key == u"value" ? saved.value : saved.sheet);
        }
        for (const QString& warning : saved.warnings) {
            ++filesByWarning[warning];
        }
        if (hasFailed) {
            ++failures;
            reasons << saved.failure;
        }
    }
    report.summary = joinSentences({Tr::tr("Saved %Ln file(s).", nullptr, int(files.size()) - failures),
                                    failures > 0 ? Tr::tr("Failed: %L1.").arg(failures) : QString(),
                                    failures > 1 && reasons.size() == 1 ? *reasons.cbegin() : QString()});
    for (const auto& [warning, count] : filesByWarning.asKeyValueRange()) {
        report.caveat = joinSentences({report.caveat, Tr::tr("For %Ln file(s): %1", nullptr, count).arg(warning)});
    }
    report.incomplete = failures > 0;
    return report;
}

Task<Report> saveEach(QList<Record> items, std::function<Task<SavedFile>(const Record&)> save, OnProgress onProgress) {
    QList<std::pair<Record, SavedFile>> files;
    for (const Record& item : std::as_const(items)) {
        files.emplace_back(item, SavedFile());
    }
    qint64 ended = 0;
    const std::function<void()> onEnd = [&] {
        if (++ended; onProgress && items.size() > 1) {
            onProgress(ended, items.size());
        }
    };
    auto all = forEachIndex(items.size(), filesAtOnce,
                            [&](qsizetype index) { return saveOne(save(items[index]), &files[index].second, onEnd); });
    co_await all;
    co_return reportOfFiles(files);
}

} // namespace tw
