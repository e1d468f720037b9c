#include "tests/benchmark/bench.h"

#include "services/core/launcher.h"
#include "services/tableau/session.h"
#include "tests/benchmark/measures.h"

#include <QDir>
#include <QElapsedTimer>
#include <QFile>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace tw::benchmark {
namespace {

void replaceFiles(const QDir& from, const QDir& to) {
    for (const QString& name : to.entryList(QDir::Files)) {
        QFile::remove(to.filePath(name));
    }
    for (const QString& name : from.entryList(QDir::Files)) {
        QFile::copy(from.filePath(name), to.filePath(name));
    }
}

} // namespace

double median(QList<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

double secondsOf(const std::function<void()>& work) {
    QElapsedTimer clock;
    clock.start();
    work();
    return double(clock.nsecsElapsed()) / 1e9;
}

qint64 megabytesOf(qint64 process, const QByteArray& field) {
    QFile status(QString("/proc/%1/status").arg(process));
    const QString text = status.open(QIODevice::ReadOnly) ? status.readAll() : QByteArray();
    return text.section(field + ':', 1).section("kB", 0, 0).trimmed().toLongLong() / 1024;
}

Bench::Bench(Options options) : m_options(std::move(options)) {
    if (!qEnvironmentVariableIsSet("TABWARDEN_SERVER")) {
        startDemo();
    }
    m_cachePath = windowCachePath(folder());
}

void Bench::startDemo() {
    m_demo.start(CLI_PATH, {"demo", "serve", "--format", "json", "--latency-ms", QString::number(m_options.demoLatency),
                            "--workbooks", QString::number(m_options.demoWorkbooks)});
    m_demo.waitForReadyRead(-1);
    const QJsonValue demo = QJsonDocument::fromJson(m_demo.readAllStandardOutput())[0];
    qputenv("TABWARDEN_SERVER", demo["url"].toString().toUtf8());
    qputenv("TABWARDEN_SITE", demo["site"].toString().toUtf8());
    qputenv("TABWARDEN_TOKEN_NAME", demo["token_name"].toString().toUtf8());
    qputenv("TABWARDEN_TOKEN_SECRET", demo["token_secret"].toString().toUtf8());
}

Bench::~Bench() {
    if (m_demo.state() != QProcess::NotRunning) {
        qunsetenv("TABWARDEN_SERVER");
    }
    m_demo.kill();
    m_demo.waitForFinished();
}

double Bench::timeSync(const QString& title, const QStringList& arguments, int inFlight,
                       const std::function<void()>& prepare, Target target) {
    const auto sync = [&] {
        prepare();
        return QStringList{"sync"} + arguments;
    };
    return timeCommand(title, sync, inFlight, target);
}

double Bench::timeCommand(const QString& title, const std::function<QStringList()>& arguments, int inFlight,
                          Target target) {
    QList<double> times;
    Cost cost;
    Ran ran;
    for (int count = 0; count <= m_options.runs; ++count) {
        const QStringList command = arguments();
        takeCost();
        ran = run(command);
        times << ran.seconds;
        cost = takeCost();
    }
    times.removeFirst();
    reportTimes(title, times, ran.megabytes, cost, inFlight, target);
    return median(times);
}

Bench::Ran Bench::timeOnce(const QString& title, const QStringList& arguments, Target target, int inFlight,
                           const QList<int>& exits) {
    takeCost();
    const Ran ran = run(arguments, exits);
    reportTimes(title + ", once", {ran.seconds}, ran.megabytes, takeCost(), inFlight, target);
    return ran;
}

void Bench::reportTimes(const QString& title, const QList<double>& times, qint64 megabytes, const Cost& cost,
                        int inFlight, Target target) {
    QString figure = QString::asprintf("%.2f s (%.2f to %.2f) in %lld MB", median(times), std::ranges::min(times),
                                       std::ranges::max(times), megabytes);
    if (const double floor = cost.seconds / inFlight; floor > 0) {
        figure += QString::asprintf(", %.2f times the floor of %.2f s for %lld requests", median(times) / floor, floor,
                                    qint64(cost.requests));
        report(title, figure, median(times) / floor, target);
    } else {
        report(title, figure);
    }
}

double Bench::timeCall(const QString& title, const std::function<void()>& call, Target target) const {
    QList<double> times;
    for (int run = 0; run < m_options.runs; ++run) {
        times << secondsOf(call) * 1000;
    }
    report(title, QString::asprintf("%.1f ms (first %.1f)", median(times), times.first()), median(times), target);
    return median(times);
}

Bench::Ran Bench::run(const QStringList& arguments, const QList<int>& exits) const {
    QProcess process;
    Ran ran;
    ran.seconds = secondsOf([&] {
        process.start(CLI_PATH, QStringList{"--cache", cachePath(), "--format", "json"} + arguments);
        while (!process.waitForFinished(20) && process.state() != QProcess::NotRunning) {
            ran.megabytes = std::max(ran.megabytes, megabytesOf(process.processId(), "VmHWM"));
        }
    });
    if (process.exitStatus() != QProcess::NormalExit || !exits.contains(process.exitCode())) {
        throw Error(Fault::Refused,
                    arguments.first() + " did not go through: " + QString::fromUtf8(process.readAllStandardError()));
    }
    ran.rows = QJsonDocument::fromJson(process.readAllStandardOutput()).array();
    return ran;
}

void Bench::keepCache() const {
    replaceFiles(QFileInfo(cachePath()).dir(), m_kept.path());
}

void Bench::restoreCache() const {
    replaceFiles(m_kept.path(), QFileInfo(cachePath()).dir());
}

void Bench::report(const QString& title, const QString& figure) {
    std::printf("%-52s %s\n", qUtf8Printable(title), qUtf8Printable(figure));
    std::fflush(stdout);
}

void Bench::report(const QString& title, const QString& figure, double value, Target target) {
    report(
        title,
        target
            ? QString("%1 [target %2: %3]").arg(figure, QString::number(*target), value <= *target ? "met" : "MISSED")
            : figure);
}

Bench::Cost Bench::takeCost() const {
    Cost cost;
    if (!m_options.costLog.isEmpty()) {
        Transport transport(Route{});
        const QJsonObject log = parseJsonObject(runToEnd(transport.send(m_options.costLog, {})).body);
        for (const QJsonValue request : log["requests"].toArray()) {
            ++cost.requests;
            cost.seconds += request["cost_ms"].toDouble() / 1000;
        }
    }
    return cost;
}

} // namespace tw::benchmark
