#pragma once

#include <QJsonArray>
#include <QProcess>
#include <QTemporaryDir>
#include <QUrl>

#include <functional>

namespace tw::benchmark {

double median(QList<double> values);
double secondsOf(const std::function<void()>& work);
/// A field of a process's status, such as VmRSS; 0 once it has ended.
qint64 megabytesOf(qint64 process, const QByteArray& field);

/// What all measurements share: a site, a cache of it, and how figures are taken and printed.
class Bench {
public:
    struct Options {
        int runs = 5;
        int demoWorkbooks = 5000;
        int demoLatency = 50;
        /// Answers with what each request since the last call cost the server.
        QUrl costLog;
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

    QString cachePath() const { return m_folder.filePath("site.db"); }

    /// Times the command line's `sync`, after one run that warms the server. `prepare` comes before each.
    void timeSync(const QString& title, const QStringList& arguments, int inFlight,
                  const std::function<void()>& prepare);
    /// For a command that takes minutes, or cannot be repeated.
    Ran timeOnce(const QString& title, const QStringList& arguments, const QString& cache = {});
    /// Returns the median, in milliseconds.
    double timeCall(const QString& title, const std::function<void()>& call) const;
    /// The command line, on this cache unless another is given. Throws unless it exits with 0.
    Ran run(const QStringList& arguments, const QString& cache = {}) const;

    /// Makes the cache as it is now the one that `restoreCache` goes back to. At first that is none.
    void keepCache() const;
    void restoreCache() const;

    static void report(const QString& title, const QString& figure);

private:
    struct Cost {
        qsizetype requests = 0;
        double seconds = 0;
    };
    Cost takeCost() const;
    static void reportTimes(const QString& title, const QList<double>& times, qint64 megabytes, const Cost& cost,
                            int inFlight);

    Options m_options;
    QTemporaryDir m_folder;
    QTemporaryDir m_kept;
    QProcess m_demo;
};

} // namespace tw::benchmark
