#include "services/baselines/comparebaseline.h"

#include "services/baselines/takebaseline.h"
#include "services/cache/query.h"
#include "services/core/text.h"
#include "services/documents/clock.h"
#include "services/exports/viewdata.h"
#include "services/sync/freshen.h"
#include "services/transfer/serverdocument.h"

#include <QtConcurrentRun>

namespace tw {
namespace {

using Became = ViewVerdict::Kind;

/// Judges the sheets of one view.
class SheetJudge {
public:
    SheetJudge(QString folder, CompareRules rules, std::stop_token stop)
        : m_folder(std::move(folder)), m_rules(std::move(rules)), m_stop(std::move(stop)) {}

    ViewVerdict judge(ViewVerdict verdict, const ViewBaseline::View& before, const ViewData& now) {
        QList<ViewBaseline::Sheet> sheets = before.sheets;
        m_hasGaps = !now.hasAllSheets && sheets.size() > 1;
        const bool lacksSheets = before.mayLackSheets || m_hasGaps;
        if (!now.hasAllSheets) {
            // When Tableau gives only one sheet, it is probably the first by name.
            sheets = {std::ranges::min(sheets, {}, &ViewBaseline::Sheet::name)};
        }
        QList<SheetData> others = now.sheets;
        // A worksheet's only sheet is renamed with it.
        m_isSingle = sheets.size() == 1 && others.size() == 1;
        verdict.rowsBefore = verdict.rowsAfter = 0;
        for (const SheetData& sheet : now.sheets) {
            verdict.rowsAfter = verdict.rowsAfter.value_or(0) + sheet.rowCount;
        }
        for (const ViewBaseline::Sheet& sheet : std::as_const(sheets)) {
            verdict.rowsBefore = verdict.rowsBefore.value_or(0) + sheet.rows;
            const auto other = m_isSingle ? others.begin() : std::ranges::find(others, sheet.name, &SheetData::name);
            if (other == others.end()) {
                note(sheet.name, Tr::tr("The sheet has gone."), true);
            } else {
                judgeSheet(sheet, *other, verdict);
                others.erase(other);
            }
        }
        for (const SheetData& sheet : std::as_const(others)) {
            note(sheet.name, Tr::tr("The sheet is new."), true);
        }
        verdict.kind = m_hasChanged ? Became::Different : (m_hasGaps ? Became::Unproven : Became::Same);
        if (verdict.rowsBefore == 0) {
            verdict.kind = Became::Unproven;
        } else if (verdict.rowsAfter == 0) {
            const bool hasFailed = !std::ranges::all_of(now.sheets, &QString::isEmpty, &SheetData::failure);
            verdict.kind = hasFailed && m_emptied == 0 ? Became::Broken : Became::Emptied;
        }
        verdict.detail = joinSentences(
            m_details << (lacksSheets ? Tr::tr("Only one sheet of this dashboard was seen.") : QString()));
        return verdict;
    }

private:
    void note(const QString& sheet, const QString& text, bool isChange) {
        m_details << (m_isSingle ? text : Tr::tr("%1: %2").arg(inQuotes(sheet), text));
        m_hasChanged = m_hasChanged || isChange;
    }

    void judgeSheet(const ViewBaseline::Sheet& before, const SheetData& now, ViewVerdict& verdict) {
        if (!before.failure.isEmpty()) {
            note(before.name, Tr::tr("The sheet failed when the baseline was taken, so it proves nothing."), false);
            m_hasGaps = true;
        } else if (!now.failure.isEmpty()) {
            note(before.name, now.failure, true);
        } else if (now.rowCount == 0) {
            m_emptied += before.rows > 0 ? 1 : 0;
            note(before.name,
                 before.rows > 0 ? Tr::tr("It had rows, and now has none.")
                                 : Tr::tr("The sheet has no rows, so it proves nothing."),
                 before.rows > 0);
        } else if (const SheetDifference difference =
                       compareSheets(m_folder + '/' + before.file, now.path, m_rules, m_stop);
                   !difference.isEmpty()) {
            note(before.name, difference.describe(), true);
            for (const CellDifference& cell : difference.cells) {
                verdict.cells.emplace_back(before.name, cell);
            }
        } else if (!difference.hasComparedCells) {
            note(before.name, Tr::tr("Every column is ignored, so nothing was compared."), false);
            m_hasGaps = m_hasGaps || m_isSingle;
        }
    }

    QString m_folder;
    CompareRules m_rules;
    std::stop_token m_stop;
    bool m_isSingle = false;
    bool m_hasChanged = false;
    /// Something that the baseline was to cover could not be compared.
    bool m_hasGaps = false;
    int m_emptied = 0;
    QStringList m_details;
};

QMultiHash<QString, Record> viewsByPath(Database& database, const QStringList& names) {
    QMultiHash<QString, Record> views;
    for (const Record& view :
         selectRecords(database, queryOf(Kind::View, {{{field::name}, Filter::Test::OneOf, names}}))) {
        views.insert(view[field::path], view);
    }
    return views;
}

class ComparisonRun {
public:
    ComparisonRun(Site* site, CompareWish wish, OnProgress onProgress, std::stop_token stop)
        : m_site(site), m_wish(std::move(wish)), m_onProgress(std::move(onProgress)), m_stop(std::move(stop)),
          m_scratch(BaselineStore(site->cache().path()).makeScratch()) {}

    Task<BaselineComparison> run() {
        const QList<ViewBaseline::View>& views = m_wish.baseline.views;
        BaselineComparison comparison{.baseline = m_wish.baseline,
                                      .rules = m_wish.rules,
                                      .site = describeSite(m_site->connection()),
                                      .views = QList<ViewVerdict>(views.size())};
        const auto [user, error] = co_await attempt(prepare());
        if (error) {
            // This rethrows anything but a failure to ask Tableau.
            m_cannotAsk = Freshened::failure(*error).problem;
        }
        comparison.comparedBy = user;
        auto reading = forEachIndex(views.size(), filesAtOnce,
                                    [&](qsizetype index) { return compareView(index, &comparison.views[index]); });
        co_await reading;
        comparison.comparedAt = isoNow();
        comparison.unseenIgnored = m_unseenIgnored;
        co_return comparison;
    }

private:
    /// Returns the name of the user who is signed in.
    Task<QString> prepare() {
        const QString user = co_await m_site->signedInName(m_stop);
        if (m_wish.isOfOtherSite) {
            const Freshness lists{{Kind::Project, Kind::Workbook, Kind::View}};
            const Freshened fresh = co_await freshen(m_site, lists, m_stop);
            m_listProblem = fresh.problem;
            QStringList names;
            std::ranges::transform(m_wish.baseline.views, std::back_inserter(names), &ViewBaseline::View::name);
            m_byPath = co_await m_site->ask(viewsByPath, names);
        }
        bool isSet = false;
        const int given = qEnvironmentVariableIntValue("TABWARDEN_VIEW_CACHE_WAIT", &isSet);
        const int wait = isSet ? given : 61;
        const QDateTime fresh = parseTime(std::max(m_wish.baseline.takenAt, m_wish.changedAt)).addSecs(wait);
        for (qint64 left = std::min<qint64>(wait, QDateTime::currentDateTimeUtc().secsTo(fresh) + 1); left > 0;
             --left) {
            emit m_site->progress().changed(
                Tr::tr("Waiting %Ln second(s), until Tableau's cache no longer holds the earlier numbers…", nullptr,
                       int(left)));
            co_await sleepFor(Milliseconds(1000), m_stop);
        }
        co_return user;
    }

    Task<> compareView(qsizetype index, ViewVerdict* verdict) {
        const ViewBaseline::View before = m_wish.baseline.views.at(index);
        const QList<Record> namesakes = m_byPath.values(before.path);
        Record view(ItemRef(Kind::View, before.id), before.name);
        view.set(field::workbookId, before.workbookId);
        view = namesakes.size() == 1 ? namesakes.first() : view;
        *verdict = {.id = view.id(),
                    .name = before.path.isEmpty() ? before.name : before.path,
                    .rowsBefore = before.failure.isEmpty() ? std::optional(before.rows()) : std::nullopt};
        if (!before.failure.isEmpty() || before.rows() == 0) {
            verdict->detail = before.failure.isEmpty()
                                  ? Tr::tr("It had no rows when the baseline was taken.")
                                  : Tr::tr("It failed when the baseline was taken. %1").arg(before.failure);
        } else if (!m_cannotAsk.isEmpty()) {
            verdict->detail = m_cannotAsk;
        } else if (m_wish.isOfOtherSite && namesakes.size() != 1) {
            const bool isGone = namesakes.isEmpty() && m_listProblem.isEmpty() && before.path.contains('/');
            verdict->kind = isGone ? Became::Gone : Became::Unproven;
            verdict->detail =
                namesakes.isEmpty()
                    ? joinSentences({Tr::tr("No view with this path was found on this site."), m_listProblem})
                    : Tr::tr("Several views on this site have this path.");
        } else {
            co_await readAndJudge(index, view, verdict);
        }
        m_onProgress(++m_ended, m_wish.baseline.views.size());
    }

    Task<> readAndJudge(qsizetype index, Record view, ViewVerdict* verdict) {
        const ViewBaseline::View before = m_wish.baseline.views.at(index);
        // A filter that has stopped working shows as a difference.
        const ViewExport what{.view = view,
                              .filters = m_wish.baseline.filters,
                              .maxAge = 1,
                              .checksFilters = false,
                              .allSheets = before.hasAllSheets};
        const auto [now, error] =
            co_await attempt(spoolViewData(m_site, what, m_scratch->filePath(QString::number(index) + '-'), m_stop));
        if (error) {
            throwIfStopped(m_stop);
            const bool isRefused = error->fault() == Fault::Refused && error->code() != 0 && error->code() != 404000;
            verdict->kind = error->isGone() ? Became::Gone : (isRefused ? Became::Broken : Became::Unproven);
            verdict->detail = error->isGone() ? Tr::tr("The view is no longer on the site.") : error->message();
            co_return;
        }
        // One at a time, so that large views do not add up in memory.
        Gate::Ticket turn = co_await m_judging.enter(Priority::Interactive, m_stop);
        const auto judging =
            QtConcurrent::run([judge = SheetJudge(m_wish.baseline.folder, m_wish.rules, m_stop), known = *verdict,
                               before, data = now] { return SheetJudge(judge).judge(known, before, data); });
        *verdict = co_await judging;
        turn.reset();
        for (const SheetData& sheet : now.sheets) {
            QFile::remove(sheet.path);
            m_unseenIgnored.removeIf(
                [&sheet](const QString& name) { return sheet.header.contains(name, Qt::CaseInsensitive); });
        }
        if (verdict->kind == Became::Different || verdict->kind == Became::Emptied) {
            co_await markClock(view, verdict);
        }
    }

    /// The file only explains a difference, so one that cannot be read is passed over.
    Task<> markClock(Record view, ViewVerdict* verdict) {
        const Gate::Ticket turn = co_await m_downloading.enter(Priority::Interactive, m_stop);
        const QString workbookId = view[field::workbookId];
        if (!m_clockSheets.contains(workbookId)) {
            const auto [sheets, error] = co_await attempt(readClockSheets(workbookId));
            throwIfStopped(m_stop);
            m_clockSheets[workbookId] = sheets;
        }
        if (m_clockSheets[workbookId].contains(view.name())) {
            verdict->detail = joinSentences(
                {verdict->detail,
                 Tr::tr("Its file shows that it depends on the clock, so time alone can change its numbers.")});
        }
    }

    Task<QSet<QString>> readClockSheets(QString workbookId) {
        const Record workbook(ItemRef(Kind::Workbook, workbookId), workbookId);
        const DownloadOptions options{.withExtract = false};
        const QString path = co_await downloadForOwnUse(m_site, workbook, m_scratch->path(), options, m_stop);
        const auto reading = QtConcurrent::run(sheetsThatReadTheClock, path);
        co_return co_await reading;
    }

    Site* m_site;
    CompareWish m_wish;
    OnProgress m_onProgress;
    std::stop_token m_stop;
    std::shared_ptr<QTemporaryDir> m_scratch;
    QStringList m_unseenIgnored = m_wish.rules.ignored;
    /// Why no view can be read now. Empty if they can.
    QString m_cannotAsk;
    /// Why `m_byPath` may lack views.
    QString m_listProblem;
    QMultiHash<QString, Record> m_byPath;
    /// By workbook.
    QHash<QString, QSet<QString>> m_clockSheets;
    Gate m_judging{1};
    Gate m_downloading{1};
    qint64 m_ended = 0;
};

} // namespace

Task<BaselineComparison> compareBaseline(Site* site, CompareWish wish, OnProgress onProgress, std::stop_token stop) {
    ComparisonRun run(site, wish, onProgress, stop);
    co_return co_await run.run();
}

} // namespace tw
