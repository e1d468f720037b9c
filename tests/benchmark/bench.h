#pragma once

#include <QJsonArray>
#include <QProcess>
#include <QTemporaryDir>
#include <QUrl>

#include <functional>
#include <optional>

namespace tw::benchmark {

double median(QList<double> values);
double secondsOf(const std::function<void()>& work);
/// A field of a process's status, such as VmRSS; 0 once it has ended.
qint64 megabytesOf(qint64 process, const QByteArray& field);

/// The most that a figure should be. With none, the figure is only reported.
using Target = std::optional<double>;

/// What all measurements share: a site, a cache of it, and how figures are taken and printed.
class Bench {
public:
    struct Options {
        int runs = 5;
        int demoWorkbooks = 5000;
        int demoLatency = 50;
        /// Answers with what each request since the last call cost the server.
        QUrl costLog;
        /// Watches a sync in the window for less time.
        bool isShort = false;
    };

    struct Ran {
        double seconds = 0;
        /// At its peak.
        qint64 megabytes = 0;
        QJsonArray rows;

        QString first(const char* key) const { return rows[0][key].toString(); }
    };

    /// Uses the site in the TABWARDEN_* variables, or else starts the demo site.
    explicit Bench(Options options);
    ~Bench();
    Q_DISABLE_COPY_MOVE(Bench)

    const Options& options() const { return m_options; }
    /// Where the window keeps its profiles and caches.
    QString folder() const { return m_folder.path(); }
    const QString& cachePath() const { return m_cachePath; }

    /// Times the command line's `sync`, after one run that warms the server. `prepare` comes before each. Returns
    /// the median, in seconds. A target is in times the floor.
    double timeSync(const QString& title, const QStringList& arguments, int inFlight,
                    const std::function<void()>& prepare, Target target = {});
    /// The same for any command that can be repeated. `arguments` is called for each run.
    double timeCommand(const QString& title, const std::function<QStringList()>& arguments, int inFlight = 8,
                       Target target = {});
    /// For a command that takes minutes, or cannot be repeated.
    Ran timeOnce(const QString& title, const QStringList& arguments, Target target = {}, int inFlight = 8,
                 const QList<int>& exits = {0});
    /// Returns the median, in milliseconds.
    double timeCall(const QString& title, const std::function<void()>& call, Target target = {}) const;
    /// The command line, on this cache. Throws unless it ends with one of these exit codes.
    Ran run(const QStringList& arguments, const QList<int>& exits = {0}) const;

    /// Makes the cache as it is now the one that `restoreCache` goes back to. At first that is none.
    void keepCache() const;
    void restoreCache() const;

    static void report(const QString& title, const QString& figure);
    /// `value` is the number in the figure that the target is for.
    static void report(const QString& title, const QString& figure, double value, Target target);

private:
    struct Cost {
        qsizetype requests = 0;
        double seconds = 0;
    };
    void startDemo();
    Cost takeCost() const;
    static void reportTimes(const QString& title, const QList<double>& times, qint64 megabytes, const Cost& cost,
                            int inFlight, Target target);

    Options m_options;
    QTemporaryDir m_folder;
    QTemporaryDir m_kept;
    QProcess m_demo;
    QString m_cachePath;
};

} // namespace tw::benchmark
