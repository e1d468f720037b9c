#include "app/demo/demosite.h"
#include "services/acrosssites/sitesearch.h"
#include "tests/benchmark/measures.h"

#include <QCoreApplication>

namespace tw::benchmark {

void measureSites(const Bench::Options& options) {
    constexpr int sites = 30;
    demo::DemoSite server(
        {.workbooks = 200, .sites = sites, .cloud = false, .latency = Milliseconds(options.demoLatency)});
    for (int index = 0; index < sites; ++index) {
        server.edit([](demo::Content&) {}, index);
    }
    const Connection first = server.connection();
    qputenv("TABWARDEN_SERVER", first.server.toString().toUtf8());
    qputenv("TABWARDEN_SITE", first.site.toUtf8());
    qputenv("TABWARDEN_TOKEN_NAME", first.tokenName.toUtf8());
    qputenv("TABWARDEN_TOKEN_SECRET", demo::DemoSite::secrets().signIn.toUtf8());
    const Bench bench(options);
    const Bench::Ran all = bench.run({"sync", "--all-sites"});
    const qsizetype requests = server.takeLog().size();
    const double floor = double(requests) * options.demoLatency / 1000 / first.parallel;
    Bench::report("First sync of 30 sites of 200 workbooks, once",
                  QString::asprintf("%.1f s in %lld MB, %.2f times the floor for %lld requests", all.seconds,
                                    all.megabytes, all.seconds / floor, qint64(requests)),
                  all.seconds / floor, 1.25);
    Bench::report("  the peak of one site's full sync", QString("%1 MB").arg(bench.run({"sync", "--full"}).megabytes));

    QList<KnownSite> known;
    for (const QFileInfo& cache : QFileInfo(bench.cachePath()).dir().entryInfoList({"*.db"}, QDir::Files)) {
        known.append({{.name = cache.fileName()}, cache.filePath()});
    }
    const auto resident = [] { return megabytesOf(QCoreApplication::applicationPid(), "VmRSS"); };
    const qint64 before = resident();
    std::optional<SiteSearch> search(std::in_place, [known] { return known; });
    // The palette does this as it opens, before anything is typed.
    const double opening = secondsOf([&] { search->find("zq", 30).waitForFinished(); });
    Bench::report("Opening the caches and searching, once", QString::asprintf("%.0f ms", 1000 * opening));
    for (const char* text : {"re", "rev", "revenue", "amara", "nothing holds this"}) {
        bench.timeCall(
            QString("Searching %1 sites for \"%2\"").arg(known.size()).arg(text),
            [&] { search->find(text, 30).waitForFinished(); }, 50);
    }
    const qint64 searching = resident();
    search.reset();
    Bench::report("  more memory while searching; afterwards",
                  QString("%1 MB; %2 MB").arg(searching - before).arg(resident() - before));
}

} // namespace tw::benchmark
