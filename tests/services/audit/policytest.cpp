#include "services/audit/policy.h"

#include "tests/support/suite.h"

#include <QTemporaryDir>

#include <thread>

namespace tw::test {

class PolicyTest : public QObject {
    Q_OBJECT

private slots:
    void noExemptionIsLostInSilence() {
        const auto refusal = [](const QByteArray& members) {
            return errorOf([&] { parsePolicy("{\n" + members + "}"); }).message();
        };
        VERIFY_HOLDS(refusal("\"exempt_tags\": [\"\xE0 garder\"]"), "line 2 is not UTF-8");
        VERIFY_HOLDS(refusal(R"("exempt_tags": ["????"])"), "lost some letters");
        VERIFY_HOLDS(refusal(R"("rules": {"stale": {"days": 9}, "stale": {}})"),
                     "line 2 gives \"stale\" a second time");
        const Policy policy = parsePolicy(
            "{\"days\": 9, \"exempt_tags\": [\"a\u0300 garder\", \"}\"], \"rules\": {\"stale\": {\"days\": 8}}}");
        QCOMPARE(policy.usual.exemptTagAmong({"other", "À garder"}), "À garder");
    }

    void writersAtOnceLoseNoException() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("policy.json");
        std::vector<std::jthread> writers(6);
        for (int index = 0; std::jthread & writer : writers) {
            writer = std::jthread([&path, id = QString::number(++index)] {
                addExceptions(path, {{"stale", id, "Year end", QDate(2099, 1, 1)}});
            });
        }
        writers.clear();
        QCOMPARE(readPolicy(path).exceptions.size(), 6);
    }
};

TABWARDEN_SUITE(PolicyTest)

} // namespace tw::test

#include "policytest.moc"
