#pragma once

#include "services/core/error.h"

#include <QTest>

#include <functional>
#include <optional>

namespace tw::test {

/// Makes a test class runnable as `tabwarden-tests NAME`, where NAME is its file's.
bool addSuite(const char* file, std::function<QObject*()> make);

#define TABWARDEN_SUITE(Class) const bool added##Class = tw::test::addSuite(__FILE__, [] { return new (Class); });

/// Throws unless `work` throws an Error, which is returned.
Error errorOf(const std::function<void()>& work);

#define VERIFY_HOLDS(text, part)                                                                                       \
    do {                                                                                                               \
        const QString& whole = QString(text);                                                                          \
        QVERIFY2(whole.contains(part), qPrintable(whole));                                                             \
    } while (false)
/// For a test that runs a POSIX shell, Python or OpenSSL, or sends a signal.
#define NEEDS_POSIX()                                                                                                  \
    do {                                                                                                               \
        if (QSysInfo::kernelType() == "winnt") {                                                                       \
            QSKIP("It needs a POSIX system.");                                                                         \
        }                                                                                                              \
    } while (false)
#define COMPARE_ENUM(actual, expected) QCOMPARE(int(actual), int(expected))

/// What slots have thrown. A suite that leaves any here fails.
QStringList& uncaughtErrors();

QByteArray readFile(const QString& path);
void writeFile(const QString& path, const QByteArray& bytes);

/// A public reply fixture, which is not part of the project. Nothing if the folder of them is not beside it.
std::optional<QByteArray> recorded(const QString& name);

} // namespace tw::test
