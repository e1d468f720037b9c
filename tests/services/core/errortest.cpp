#include "services/core/launcher.h"
#include "tests/support/suite.h"

#include <QtConcurrentRun>

namespace tw::test {

class ErrorTest : public QObject {
    Q_OBJECT

private slots:
    void whatAWorkerThrowsBecomesAnError() {
        const auto failure = [](const auto& thrown) {
            return errorOf([&] { runToEnd(awaited(QtConcurrent::run([&]() -> int { throw thrown; }))); });
        };
        VERIFY_HOLDS(failure(std::bad_alloc()).message(), "ran out of memory");
        QTest::ignoreMessage(QtWarningMsg, "Unexpected exception: no such index");
        VERIFY_HOLDS(failure(std::out_of_range("no such index")).message(), "an internal fault (no such index)");
    }

    void whatASlotThrowsIsReported() {
        QMetaObject::invokeMethod(this, [] { throw Error(Fault::Storage, "From a slot."); }, Qt::QueuedConnection);
        QCoreApplication::sendPostedEvents(this);
        QCOMPARE(std::exchange(uncaughtErrors(), {}), QStringList{"From a slot."});
    }
};

TABWARDEN_SUITE(ErrorTest)

} // namespace tw::test

#include "errortest.moc"
