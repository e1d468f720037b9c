#include "app/cli/environment.h"
#include "tests/benchmark/measures.h"
#include "ui/tables/recordview.h"
#include "ui/window/mainwindow.h"

#include <QComboBox>
#include <QDialog>
#include <QHeaderView>
#include <QTreeView>

namespace tw::benchmark {
namespace {

class NoSecrets : public SecretStore {
public:
    Task<QString> read(QString /*key*/, std::stop_token /*stop*/) override { co_return QString(); }
    Task<> write(QString /*key*/, QString /*value*/, std::stop_token /*stop*/) override { co_return; }
};

Profiles profilesIn(const QString& folder) {
    return {folder, folder, std::make_shared<NoSecrets>()};
}

Profile benchmarkProfile() {
    return {"benchmark", "Benchmark", cli::connectionFromEnvironment().value()};
}

class Driver {
public:
    explicit Driver(const QString& folder)
        : m_settings(folder + "/window.ini", QSettings::IniFormat), m_window(profilesIn(folder), m_settings, {}) {

        m_window.openProfile(benchmarkProfile(), cli::secretsFromEnvironment(benchmarkProfile().connection.method));
        m_window.show();
        waitUntil([this] { return (m_workbench = m_window.findChild<Workbench*>()) != nullptr; });
        m_workbench->navigator().go({.page = "content"});
        m_tick.setTimerType(Qt::PreciseTimer);
        QObject::connect(&m_tick, &QTimer::timeout, &m_tick,
                         [this] { m_stall = std::max(m_stall, m_sinceTick.restart()); });
        m_tick.start(2);
        m_sinceTick.start();
    }

    void waitForTree() {
        waitUntil([this] { return shown<QTreeView>("projects")->model()->rowCount() > 1; });
    }

    void waitForRows() {
        waitUntil([this] { return shown<RecordView>("records")->model()->rowCount() > 0; });
    }

    /// Until the tree is there, and the search finds something.
    void waitUntilUsable() {
        const double seconds = secondsOf([this] {
            shown<QLineEdit>("filter")->setText("rev");
            waitForTree();
            waitForRows();
        });
        Bench::report("First sync, to a tree and a search", QString::asprintf("%.1f s", seconds), seconds, 3);
        shown<QLineEdit>("filter")->clear();
    }

    /// For that long at most.
    void watchSync(const QString& title, std::chrono::seconds longest) {
        const QDeadlineTimer enough(longest);
        waitUntil([] { return true; });
        takeStall();
        waitUntil([&] { return !m_workbench->sync().isRunning() || enough.hasExpired(); });
        reportStall(title, takeStall());
        m_workbench->sync().cancel();
        settle();
    }

    void search(int runs) {
        m_window.findChild<QAction*>("palette")->trigger();
        QList<std::pair<QString, std::function<void()>>> keystrokes;
        for (const QString text : {"revenue review", "zq"}) {
            for (qsizetype length = 1; length <= text.size(); ++length) {
                keystrokes.emplace_back(text.left(length), [this, typed = text.left(length)] {
                    shown<QLineEdit>("paletteInput")->setText(typed);
                });
            }
        }
        reportSlowest("Keystroke to search results", keystrokes, runs, 25);
        shown<QDialog>("palette")->close();
    }

    void filterThroughTheOwner(int runs) {
        QList<std::pair<QString, std::function<void()>>> filters;
        for (const QString text :
             {"owner.site_role=Unlicensed", "owner.last_login<90d", "owner.site_role!=Unlicensed", "owner_name~an"}) {
            filters.emplace_back(text, [this, text] { shown<QLineEdit>("filter")->setText(text); });
        }
        reportSlowest("Filter of content through the owner", filters, runs, 200);
        shown<QLineEdit>("filter")->clear();
    }

    void sortAndFilterViews(int runs) {
        auto* kind = shown<QComboBox>("filter:streams");
        kind->setCurrentIndex(kind->findData("views"));
        settle();
        auto* table = shown<RecordView>("records");
        QList<std::pair<QString, std::function<void()>>> sorts;
        for (int column = 0; column < table->model()->columnCount(); ++column) {
            if (!table->isColumnHidden(column)) {
                sorts.emplace_back(table->records().columns()[column].key, [table, column] {
                    table->horizontalHeader()->setSortIndicator(column, Qt::AscendingOrder);
                });
            }
        }
        reportSlowest(QString("Sort of %L1 views").arg(table->model()->rowCount()), sorts, runs, 100);
        table->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
        QList<std::pair<QString, std::function<void()>>> filters;
        for (const QString text : {"e", "sum", "by region", "zq"}) {
            filters.emplace_back(text, [this, text] { shown<QLineEdit>("filter")->setText(text); });
        }
        reportSlowest("Filter of them", filters, runs, 100);
    }

    void visitPages() {
        constexpr qint64 notableMegabytes = 20;
        const qint64 self = QCoreApplication::applicationPid();
        QMap<qint64, QString> others;
        Bench::report("Peak memory before opening every page", QString("%1 MB").arg(megabytesOf(self, "VmHWM")));
        for (const PageSpec& spec : m_workbench->pages()) {
            const qint64 peakBefore = megabytesOf(self, "VmHWM");
            takeStall();
            const double seconds = secondsOf([&] {
                m_workbench->navigator().go({.page = spec.id});
                settle();
            });
            const qint64 stall = takeStall();
            if (const qint64 added = megabytesOf(self, "VmHWM") - peakBefore;
                added >= notableMegabytes || seconds > 2) {
                Bench::report("Opening " + spec.title,
                              QString::asprintf("%.1f s, and %lld MB more at the peak", seconds, added));
            }
            if (spec.id == "today" || spec.id == "audits" || spec.id == "lineage") {
                reportStall("opening " + spec.title, stall);
            } else {
                others[stall] = spec.title;
            }
        }
        reportStall("opening any other (" + others.last() + ')', others.lastKey());
        runToEnd(sleepFor(Milliseconds(1000), {}));
        const qint64 peak = megabytesOf(self, "VmHWM");
        Bench::report("The window's peak memory",
                      QString("%1 MB, and %2 MB at the end").arg(peak).arg(megabytesOf(self, "VmRSS")), double(peak),
                      300);
    }

private:
    template <typename T>
    T* shown(const QString& name) const {
        const QList<T*> all = m_window.findChildren<T*>(name);
        return *std::ranges::find_if(all, &QWidget::isVisible);
    }

    /// And until that has been painted.
    static void waitUntil(const std::function<bool()>& condition) {
        while (!condition()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        QCoreApplication::processEvents();
        QCoreApplication::processEvents();
    }

    void settle() {
        do {
            waitUntil([this] { return m_workbench->site().launcher().isIdle(); });
        } while (!m_workbench->site().launcher().isIdle());
    }

    void reportSlowest(const QString& title, const QList<std::pair<QString, std::function<void()>>>& steps, int runs,
                       Target target) {
        QMap<QString, QList<double>> times;
        for (int run = 0; run < runs; ++run) {
            for (const auto& [name, step] : steps) {
                times[name] << 1000 * secondsOf([this, &act = step] {
                                   act();
                                   settle();
                               });
            }
        }
        QMap<double, QString> medians;
        double slowestFirst = 0;
        for (const auto& [name, each] : times.asKeyValueRange()) {
            medians[median(each)] = name;
            slowestFirst = std::max(slowestFirst, each.first());
        }
        Bench::report(title,
                      QString::asprintf("%.0f ms, slowest %.0f ms (%s), slowest first time %.0f ms",
                                        median(medians.keys()), medians.lastKey(), qPrintable(medians.last()),
                                        slowestFirst),
                      medians.lastKey(), target);
    }

    qint64 takeStall() { return std::max(std::exchange(m_stall, 0), m_sinceTick.restart()); }
    static void reportStall(const QString& doing, qint64 stall) {
        Bench::report("Longest stall " + doing, QString("%1 ms").arg(stall), double(stall), 50);
    }

    QSettings m_settings;
    MainWindow m_window;
    Workbench* m_workbench = nullptr;
    QTimer m_tick;
    QElapsedTimer m_sinceTick;
    qint64 m_stall = 0;
};

} // namespace

QString windowCachePath(const QString& folder) {
    return profilesIn(folder).cachePath(benchmarkProfile());
}

void driveWindow(const QString& folder, const QString& mode, const Bench::Options& options) {
    const std::chrono::seconds watched(options.isShort ? 10 : 90);
    Driver driver(folder);
    if (mode == "first-sync") {
        driver.waitUntilUsable();
        driver.watchSync("during a first sync", watched);
        return;
    }
    driver.waitForTree();
    if (mode != "tree") {
        driver.waitForRows();
    }
    if (mode != "tour") {
        std::_Exit(0);
    }
    driver.watchSync("during a later sync", watched);
    driver.search(options.runs);
    driver.filterThroughTheOwner(options.runs);
    driver.sortAndFilterViews(options.runs);
    driver.visitPages();
}

} // namespace tw::benchmark
