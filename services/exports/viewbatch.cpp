#include "services/exports/viewbatch.h"

#include "services/cache/query.h"
#include "services/core/text.h"
#include "services/exports/filenames.h"

#include <QDir>
#include <QJsonDocument>

namespace tw {
namespace {

constexpr int hoursToResume = 12;

/// The label of Tableau's totals, or of a mark that stands for several values.
bool standsForOtherValues(const QString& value) {
    return value == u"All" || value == u"Grand Total" || value == u"*";
}

/// By the key of a job, the files that an earlier run of the batch saved and that are still there.
QHash<QString, QList<SavedFile>> filesSavedEarlier(Database& database, const QString& batchKey) {
    QHash<QString, QList<SavedFile>> earlier;
    database.each(
        "SELECT job, files, at FROM export_progress WHERE batch = ? AND at > ?",
        {batchKey, isoTime(QDateTime::currentDateTimeUtc().addSecs(-3600LL * hoursToResume))},
        [&earlier](const QString& job, const QString& json, const QString& at) {
            QList<SavedFile> files;
            for (const QJsonValue each : QJsonDocument::fromJson(json.toUtf8()).array()) {
                const QString note = Tr::tr("It was saved at %1, by a run that stopped before its end.").arg(at);
                files.append({.path = each["path"].toString(),
                              .rowCount = each["rows"].isDouble() ? each["rows"].toInteger() : QVariant(),
                              .truncated = each["truncated"].toBool(),
                              .notes = joinSentences({each["notes"].toString(), note}),
                              .warnings = each["warnings"].toVariant().toStringList(),
                              .sheet = each["sheet"].toString()});
            }
            if (std::ranges::all_of(files, [](const SavedFile& file) { return QFileInfo::exists(file.path); })) {
                earlier[job] = files;
            }
        });
    return earlier;
}

QString jsonOfFiles(const QList<SavedFile>& files) {
    QJsonArray list;
    for (const SavedFile& file : files) {
        list << QJsonObject{{"path", QFileInfo(file.path).absoluteFilePath()},
                            {"rows", file.rowCount.toJsonValue()},
                            {"truncated", file.truncated},
                            {"notes", file.notes},
                            {"warnings", QJsonArray::fromStringList(file.warnings)},
                            {"sheet", file.sheet}};
    }
    return QString::fromUtf8(QJsonDocument(list).toJson(QJsonDocument::Compact));
}

class BatchRun {
public:
    BatchRun(Site* site, const ViewBatch& batch, OnProgress onProgress, std::stop_token stop)
        : m_site(site), m_batch(batch), m_onProgress(std::move(onProgress)), m_stop(std::move(stop)),
          m_names(batch.folder, batch.pattern, viewFormatSuffixes[int(batch.what.format)], !batch.each.isEmpty(),
                  batch.what.allSheets) {}

    Task<Report> run(QList<Record> views) {
        ViewBatch absolute = m_batch;
        absolute.folder = QDir(m_batch.folder).absolutePath();
        const QString date =
            m_batch.pattern.contains("{date}") ? QDate::currentDate().toString(Qt::ISODate) : QString();
        m_key = fingerprintOf(idsOf(views), absolute.withOptions(CommandLine()).words() << date);
        m_earlier = co_await m_site->ask(filesSavedEarlier, m_key);

        QList<QList<Job>> jobsByView(views.size());
        auto planning = forEachIndex(views.size(), filesAtOnce,
                                     [&](qsizetype index) { return planJobs(views.at(index), &jobsByView[index]); });
        co_await planning;
        for (const QList<Job>& jobs : std::as_const(jobsByView)) {
            m_jobs << jobs;
        }
        for (const Job& job : std::as_const(m_jobs)) {
            m_names.expect(job.subject);
        }
        auto saving =
            forEachIndex(m_jobs.size(), filesAtOnce, [this](qsizetype index) { return runJob(&m_jobs[index]); });
        co_await saving;
        if (!m_wasCutOff) {
            const auto forgotten = m_site->cache().write([key = m_key](Store& store) {
                store.database().run("DELETE FROM export_progress WHERE batch = ? OR at < ?",
                                     {key, isoTime(QDateTime::currentDateTimeUtc().addSecs(-3600LL * hoursToResume))});
            });
            co_await forgotten;
        }
        co_return report();
    }

private:
    /// One view with one value, which gives a file for each sheet.
    struct Job {
        FileSubject subject;
        /// All the values that the view has jobs for.
        std::shared_ptr<const QSet<QString>> values;
        QList<SavedFile> files;
    };

    Report report() const {
        QList<std::pair<Record, SavedFile>> files;
        for (const Job& job : m_jobs) {
            for (SavedFile file : job.files) {
                file.value = job.subject.value;
                files.emplace_back(job.subject.view, file);
            }
        }
        Report report = reportOfFiles(files, (m_batch.each.isEmpty() ? QStringList() : QStringList{"value"}) +
                                                 (m_batch.what.allSheets ? QStringList{"sheet"} : QStringList()));
        report.incomplete = report.incomplete || std::ranges::any_of(files, [](const auto& each) {
                                return each.second.warnings.contains(lacksSheets());
                            });
        report.caveat = joinSentences(
            {report.caveat,
             m_wasCutOff ? Tr::tr("Run the same export again to go on where this one stopped.") : QString()});
        return report;
    }

    static QString lacksSheets() {
        return Tr::tr("This site gives only one sheet of a dashboard. Exporting every sheet needs REST API 3.30.");
    }

    SavedFile failed(const Error& error) {
        requireBatchCanGoOn(error);
        m_wasCutOff = m_wasCutOff || error.fault() == Fault::Throttled || error.fault() == Fault::Unreachable ||
                      error.fault() == Fault::SessionTaken;
        return {.failure = error.message()};
    }

    Task<> planJobs(Record view, QList<Job>* jobs) {
        const Record workbook = co_await m_site->ask(findRecord, ItemRef(Kind::Workbook, view[field::workbookId]));
        const QString projectId = (workbook.isNull() ? view : workbook)[field::projectId];
        const Record project = co_await m_site->ask(findRecord, ItemRef(Kind::Project, projectId));
        const FileSubject subject{view, project.name()};
        Outcome<QStringList> values{m_batch.each.isEmpty() ? QStringList{QString()} : m_batch.eachValues};
        if (values.value.isEmpty()) {
            emit m_site->progress().changed(Tr::tr("Reading the values of %1…").arg(inQuotes(m_batch.each)));
            values = co_await attempt(valuesIn(view));
        }
        if (values.error) {
            jobs->append({subject, {}, {failed(*values.error)}});
        }
        values.value.removeDuplicates();
        const auto all = std::make_shared<const QSet<QString>>(values.value.begin(), values.value.end());
        for (const QString& value : std::as_const(values.value)) {
            jobs->append({{view, subject.project, value}, all});
        }
    }

    Task<QStringList> valuesIn(Record view) {
        ViewExport what = m_batch.what;
        what.view = view;
        what.maxRows.reset();
        // The filters are checked for each file.
        what.checksFilters = false;
        QSet<QString> found;
        const SheetTarget target{.onRow = [&](const SheetData& sheet, const QStringList& cells) {
            if (const qsizetype column = sheet.header.indexOf(m_batch.each);
                column >= 0 && !standsForOtherValues(cells[column]) &&
                (found << cells[column]).size() > ViewBatch::mostValues) {
                throw Error(Fault::OverLimit,
                            Tr::tr("%1 has more than %L2 values, which is the most that get a file each. Add a filter.")
                                .arg(inQuotes(m_batch.each))
                                .arg(ViewBatch::mostValues));
            }
        }};
        const ViewData data = co_await readViewData(m_site, what, target, m_stop);
        if (found.isEmpty()) {
            QStringList columns;
            QStringList failures;
            for (const SheetData& sheet : data.sheets) {
                columns << sheet.header;
                failures << sheet.failure;
            }
            columns.removeDuplicates();
            const bool lacksColumn = !columns.isEmpty() && !columns.contains(m_batch.each);
            throw Error(
                Fault::Refused,
                joinSentences(
                    failures
                    << (lacksColumn
                            ? Tr::tr("The view's data has no column %1, so its values are not known. It has %2.")
                                  .arg(inQuotes(m_batch.each), someOf(columns, 12))
                            : Tr::tr("The view has no rows, so it has no values of %1.").arg(inQuotes(m_batch.each)))));
        }
        QStringList values = found.values();
        values.sort();
        co_return values;
    }

    Task<> runJob(Job* job) {
        const QString key = fingerprintOf({}, {job->subject.view.id(), job->subject.value});
        if (job->files.isEmpty() && m_earlier.contains(key)) {
            job->files = m_earlier[key];
        } else if (job->files.isEmpty()) {
            const auto [files, error] = co_await attempt(saveFiles(*job));
            job->files = error ? QList{failed(*error)} : files;
            if (std::ranges::all_of(job->files, &QString::isEmpty, &SavedFile::failure)) {
                const auto noted = m_site->cache().write(
                    [row = QVariantList{m_key, key, jsonOfFiles(job->files), isoNow()}](Store& store) {
                        store.database().run("REPLACE INTO export_progress VALUES (?, ?, ?, ?)", row);
                    });
                co_await noted;
            }
        }
        if (++m_ended; m_onProgress && m_jobs.size() > 1) {
            m_onProgress(m_ended, m_jobs.size());
        }
    }

    Task<QList<SavedFile>> saveFiles(Job job) {
        const QString& value = job.subject.value;
        ViewExport what = m_batch.what;
        what.view = job.subject.view;
        // By a sheet's name, another value that is in its rows.
        QHash<QString, QString> strays;
        QHash<QString, QString> others;
        QSet<QString> withValue;
        SheetTarget target;
        if (!m_batch.each.isEmpty()) {
            if (value.trimmed().isEmpty()) {
                throw Error(Fault::Refused, Tr::tr("Some rows have no value in %1. They got no file, because Tableau "
                                                   "takes an empty filter for all values.")
                                                .arg(inQuotes(m_batch.each)));
            }
            what.filters.removeIf([this](const ViewFilter& filter) { return filter.field == m_batch.each; });
            what.filters.append({m_batch.each, value});
            target.onRow = [&](const SheetData& sheet, const QStringList& cells) {
                if (const qsizetype column = sheet.header.indexOf(m_batch.each); column >= 0) {
                    const QString& cell = cells[column];
                    // The cells of a date are not spelled like its filter, so another text counts only beside the
                    // wanted one.
                    if (cell == value) {
                        withValue << sheet.name;
                    } else if (!cell.isEmpty() && !standsForOtherValues(cell)) {
                        others[sheet.name] = cell;
                    }
                    if (cell != value && job.values->contains(cell)) {
                        strays[sheet.name] = cell;
                    } else if (what.checksFilters && withValue.contains(sheet.name) && others.contains(sheet.name)) {
                        strays[sheet.name] = others[sheet.name];
                    }
                }
            };
        }
        if (!what.isData()) {
            if (what.checksFilters && !what.filters.isEmpty()) {
                const ViewData data = co_await checkFiltersOnData(m_site, what, target, m_stop);
                for (const SheetData& sheet : data.sheets) {
                    if (const QString problem = objectionTo(data, sheet, strays); !problem.isEmpty()) {
                        throw Error(Fault::Refused, problem);
                    }
                }
            }
            const SavedFile picture = co_await savePictureOfView(m_site, what, m_names.pathOf(job.subject), m_stop);
            co_return QList{picture};
        }
        QHash<QString, qsizetype> numbers;
        target.pathOf = [&](qsizetype number, const QString& name) {
            FileSubject subject = job.subject;
            subject.sheet = name.isEmpty() ? what.view.name() : name;
            // Two sheets of one name are two files.
            subject.sheet += numbers.value(name, number) == number ? QString() : QString(" (%1)").arg(number + 1);
            numbers[name] = numbers.value(name, number);
            return m_names.pathOf(subject);
        };
        const ViewData data = co_await readViewData(m_site, what, target, m_stop);
        QList<SavedFile> files;
        for (SheetData sheet : data.sheets) {
            sheet.ignoredFilter = sheet.ignoredFilter.isEmpty() && sheet.failure.isEmpty()
                                      ? objectionTo(data, sheet, strays)
                                      : sheet.ignoredFilter;
            SavedFile& file = files.emplace_back(keepSheet(what, data, sheet));
            if (what.allSheets && !data.hasAllSheets && !oneSheetNote(what.view).isEmpty()) {
                file.warnings << lacksSheets();
            }
        }
        co_return files;
    }

    /// Why a sheet's rows are not exactly those of the job's value. Empty if they are.
    QString objectionTo(const ViewData& data, const SheetData& sheet, const QHash<QString, QString>& strays) const {
        if (strays.contains(sheet.name)) {
            return Tr::tr("The rows also contain %1, so nothing was saved. Tableau did "
                          "not apply the filter on %2.")
                .arg(inQuotes(strays[sheet.name]), inQuotes(m_batch.each));
        }
        const bool isEmpty = std::ranges::all_of(
            data.sheets, [](const SheetData& each) { return each.rowCount == 0 && !each.truncated; });
        return isEmpty && !m_batch.each.isEmpty() && m_batch.eachValues.isEmpty()
                   ? Tr::tr("The view has rows with this value, but Tableau sent none for the filter. A date or an "
                            "alias is filtered by its underlying value, so name the values yourself. On the command "
                            "line, use --each-value.")
                   : QString();
    }

    Site* m_site;
    ViewBatch m_batch;
    OnProgress m_onProgress;
    std::stop_token m_stop;
    FileNames m_names;
    /// The same for every run of the same batch.
    QString m_key;
    QHash<QString, QList<SavedFile>> m_earlier;
    QList<Job> m_jobs;
    qint64 m_ended = 0;
    /// Some files failed only because Tableau could not be asked.
    bool m_wasCutOff = false;
};

} // namespace

void ViewBatch::check() const {
    if (each.isEmpty() && !eachValues.isEmpty()) {
        throw Error(Fault::BadInput,
                    Tr::tr("Name the field that these values belong to. On the command line, give it with --each."));
    }
    if (what.allSheets && !what.isData()) {
        throw Error(Fault::BadInput, Tr::tr("Only data, as CSV or JSON, can be exported sheet by sheet."));
    }
    FileNames::check(pattern, !each.isEmpty(), what.allSheets);
}

CommandLine ViewBatch::withOptions(CommandLine line) const {
    line.addOption("--output", folder).addOption("--as", viewFormatSuffixes[int(what.format)]);
    for (const ViewFilter& filter : what.filters) {
        line.addOption("--filter", filter.field + '=' + filter.value);
    }
    line.addOption("--max-age", what.maxAge ? QString::number(*what.maxAge) : QString())
        .addOption("--max-rows", what.maxRows && what.isData() ? QString::number(*what.maxRows) : QString())
        .addFlag("--raw", what.raw)
        .addFlag("--unchecked-filters", !what.checksFilters)
        .addOption("--each", each);
    for (const QString& value : eachValues) {
        line.addOption("--each-value", value);
    }
    return line.addFlag("--all-sheets", what.allSheets).addOption("--name", pattern);
}

void ViewBatch::code(Codec& codec) {
    bool skipsFilterCheck = !what.checksFilters;
    codec("filters", what.filters);
    codec("max_age", what.maxAge);
    codec("max_rows", what.maxRows);
    codec("raw", what.raw);
    codec("format", what.format);
    codec("unchecked_filters", skipsFilterCheck);
    codec("all_sheets", what.allSheets);
    codec("folder", folder);
    codec("pattern", pattern);
    codec("each", each);
    codec("each_values", eachValues);
    what.checksFilters = !skipsFilterCheck;
}

Task<Report> exportViews(Site* site, ViewBatch batch, QList<Record> views, OnProgress onProgress,
                         std::stop_token stop) {
    batch.check();
    BatchRun run(site, batch, onProgress, stop);
    co_return co_await run.run(views);
}

} // namespace tw
