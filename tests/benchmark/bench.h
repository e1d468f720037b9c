#pragma once

#include <QProcess>
#include <QTemporaryDir>
#include <QUrl>

#include <functional>

namespace tw::benchmark {

/// What all measurements share: a site, a cache of it, and how figures are taken and printed.
class Bench {
public:
    struct Options {
        int runs = 5;
        int demoWorkbooks = 5000;
        /// Answers with what each request since the last call cost the server.
        QUrl costLog;
    };

    /// Uses the site in the TABWARDEN_* variables, or else starts the demo site.
    explicit Bench(Options options);
    ~Bench();
    Q_DISABLE_COPY_MOVE(Bench)

    QString cachePath() const { return m_folder.filePath("site.db"); }

    /// Times the command line's `sync`, after one run that warms the server. `prepare` comes before each.
    void timeSync(const QString& title, const QStringList& arguments, int inFlight,
                  const std::function<void()>& prepare);
    /// For one that takes minutes.
    void timeSyncOnce(const QString& title, const QStringList& arguments, int inFlight);
    void timeCall(const QString& title, const std::function<void()>& call) const;
    void sync(const QStringList& arguments) const;
    /// Makes the cache as it is now the one that `restoreCache` goes back to. At first that is none.
    void keepCache() const;
    void restoreCache() const;

    /// The most that any sync so far has held.
    static void reportPeakMemory();
    static void report(const QString& title, const QString& figure);

private:
    struct Cost {
        qsizetype requests = 0;
        double seconds = 0;
    };
    Cost takeCost() const;
    static void reportTimes(const QString& title, const QList<double>& times, const Cost& cost, int inFlight);

    Options m_options;
    QTemporaryDir m_folder;
    QTemporaryDir m_kept;
    QProcess m_demo;
};

} // namespace tw::benchmark
