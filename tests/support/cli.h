#pragma once

#include "tests/support/rig.h"

#include <QJsonArray>
#include <QProcess>

namespace tw::test {

struct Ran {
    int exit = -1;
    QByteArray out;
    QString err;

    QJsonArray rows() const;
    /// One key of each JSON row.
    QStringList column(const QString& key) const;
};

/// The built command line, pointed at a rig's site and cache through the environment.
class Cli {
public:
    explicit Cli(const Rig& rig);

    std::unique_ptr<QProcess> start(const QStringList& arguments) const;
    Ran run(const QStringList& arguments, const QByteArray& input = {}) const;

    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    /// Before the arguments of each run.
    QStringList options;
};

} // namespace tw::test
