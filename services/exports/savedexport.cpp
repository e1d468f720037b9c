#include "services/exports/savedexport.h"

#include "services/cache/query.h"
#include "services/core/text.h"
#include "services/sync/freshen.h"

#include <QDir>
#include <QJsonDocument>

namespace tw {
namespace {

QList<ItemRef> itemsOfExport(const SavedExport& saved) {
    QList<ItemRef> items;
    for (const QString& id : saved.ids) {
        items.emplace_back(saved.areWorkbooks ? Kind::Workbook : Kind::View, id);
    }
    return items;
}

/// Those that the cache has.
QList<Record> recordsOfExport(Database& database, const SavedExport& saved) {
    QList<Record> found;
    for (const ItemRef& item : itemsOfExport(saved)) {
        found << findRecord(database, item);
    }
    found.removeIf([](const Record& each) { return each.isNull(); });
    return found;
}

} // namespace

CommandLine SavedExport::commandLine() const {
    return batch.withOptions(CommandLine{"export views", ids}.addFlag("--workbooks", areWorkbooks));
}

void SavedExport::code(Codec& codec) {
    batch.code(codec);
    codec("ids", ids);
    codec("are_workbooks", areWorkbooks);
}

void saveExport(Store& store, SavedExport saved) {
    saved.batch.folder = QDir(saved.batch.folder).absolutePath();
    QJsonObject json;
    Codec codec(json, Codec::Way::Write, Kind::View);
    saved.code(codec);
    store.database().run("REPLACE INTO saved_exports VALUES (?, ?, NULL)",
                         {saved.name, QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact))});
}

void removeSavedExport(Store& store, const QString& name) {
    store.database().run("DELETE FROM saved_exports WHERE name = ?", {name});
}

bool hasSavedExport(Database& database, const QString& name) {
    return !database.value("SELECT 1 FROM saved_exports WHERE name = ?", {name}).isNull();
}

SavedExport savedExportNamed(Database& database, const QString& name) {
    QJsonObject json = QJsonDocument::fromJson(
                           database.value("SELECT batch FROM saved_exports WHERE name = ?", {name}).toString().toUtf8())
                           .object();
    if (json.isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("No saved export is named %1.").arg(inQuotes(name)));
    }
    SavedExport saved{name};
    Codec codec(json, Codec::Way::Read, Kind::View);
    saved.code(codec);
    return saved;
}

Report savedExportsReport(Database& database) {
    Report report{{Columns()
                       .name()
                       .identifies()
                       .text("items", Tr::tr("Exports"))
                       .text("format", Tr::tr("Format"))
                       .text("each", Tr::tr("A file for each"))
                       .text("folder", Tr::tr("Folder"))
                       .time("last_run_at", Tr::tr("Last run"))}};
    database.each("SELECT name, last_run_at FROM saved_exports ORDER BY name", {},
                  [&](const QString& name, const QVariant& lastRunAt) {
                      const SavedExport saved = savedExportNamed(database, name);
                      report.table.rows.append({name, namesOf(recordsOfExport(database, saved)),
                                                viewFormatSuffixes.value(int(saved.batch.what.format)).toUpper(),
                                                orNull(saved.batch.each), QDir::toNativeSeparators(saved.batch.folder),
                                                lastRunAt});
                  });
    report.summary =
        report.table.rows.isEmpty()
            ? Tr::tr(
                  "No saved exports yet. Select views or workbooks, choose File > Export views, and fill in “Keep as”.")
            : Tr::tr("%Ln saved export(s).", nullptr, int(report.table.rows.size()));
    return report;
}

Task<Report> runSavedExport(Site* site, SavedExport saved, OnProgress onProgress, std::stop_token stop) {
    const Freshened fresh = co_await freshenItems(site, itemsOfExport(saved), stop);
    fresh.require(Tr::tr("Nothing was saved."));
    const QList<Record> items = co_await site->ask(recordsOfExport, saved);
    const QList<Record> views = co_await readViewsAmong(site, items, stop);
    Report report = co_await exportViews(site, saved.batch, views, onProgress, stop);
    if (const int gone = int(saved.ids.size() - items.size()); gone > 0) {
        report.caveat = joinSentences(
            {Tr::tr("%Ln item(s) of this export is(are) no longer on the site.", nullptr, gone), report.caveat});
        report.incomplete = true;
    }
    const auto noted = site->cache().write([name = saved.name](Store& store) {
        store.database().run("UPDATE saved_exports SET last_run_at = ? WHERE name = ?", {isoNow(), name});
    });
    co_await noted;
    co_return report;
}

} // namespace tw
