#include "services/transfer/batch.h"

#include "services/core/text.h"

namespace tw {
namespace {

/// Tableau Cloud allows a site 20 long requests at once, from all its users.
constexpr int filesAtOnce = 4;

/// For a file that failed, `warnings` holds the reason.
using OnEnd = std::function<void(bool failed, const QStringList& warnings)>;

Task<> saveOne(Record item, Task<SavedFile> saving, QVariantList* row, OnEnd onEnd) {
    const auto [saved, error] = co_await attempt(std::move(saving));
    if (error && (error->fault() == Fault::Cancelled || error->fault() == Fault::SignInRefused)) {
        throw Error(*error);
    }
    *row = {kindName(item.kind()),
            item.id(),
            item[field::path].isEmpty() ? item.name() : item[field::path],
            error ? "failed" : "done",
            orNull(saved.path),
            saved.rowCount,
            saved.truncated,
            orNull(error ? error->message() : saved.notes)};
    onEnd(error.has_value(), error ? QStringList{error->message()} : saved.warnings);
}

} // namespace

Task<Report> saveEach(QList<Record> items, std::function<Task<SavedFile>(const Record&)> save, OnProgress onProgress) {
    Report report{{Columns()
                       .item()
                       .name()
                       .state("status", Tr::tr("Status"))
                       .text("file", Tr::tr("File"))
                       .number("row_count", Tr::tr("Rows"))
                       .flag("truncated", Tr::tr("Cut short"))
                       .text("detail", Tr::tr("Detail")),
                   QList<QVariantList>(items.size())},
                  {"status", "name", "file", "detail"}};
    qint64 ended = 0;
    qint64 failures = 0;
    QMap<QString, int> filesByWarning;
    QMap<QString, int> filesByReason;
    const OnEnd onEnd = [&](bool failed, const QStringList& warnings) {
        for (const QString& warning : warnings) {
            ++(failed ? filesByReason : filesByWarning)[warning];
        }
        failures += failed ? 1 : 0;
        if (++ended; onProgress && items.size() > 1) {
            onProgress(ended, items.size());
        }
    };
    auto all = forEachIndex(items.size(), filesAtOnce, [&](qsizetype index) {
        return saveOne(items[index], save(items[index]), &report.table.rows[index], onEnd);
    });
    co_await all;
    report.summary = joinSentences({Tr::tr("Saved %Ln file(s).", nullptr, int(ended - failures)),
                                    failures > 0 ? Tr::tr("Failed: %L1.").arg(failures) : QString(),
                                    failures > 1 && filesByReason.size() == 1 ? filesByReason.firstKey() : QString()});
    for (const auto& [warning, files] : filesByWarning.asKeyValueRange()) {
        report.caveat = joinSentences({report.caveat, Tr::tr("For %Ln file(s): %1", nullptr, files).arg(warning)});
    }
    report.incomplete = failures > 0;
    co_return report;
}

} // namespace tw
