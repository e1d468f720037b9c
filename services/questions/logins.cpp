#include "services/questions/logins.h"

#include "services/cache/connections.h"
#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/domain/counting.h"
#include "services/jobs/insight.h"
#include "services/questions/question.h"

namespace tw {
namespace {

struct LoginUse {
    Login login;
    QString type;
    QMap<Kind, QSet<QString>> items;
    qint64 embedded = 0;
    qint64 prompting = 0;
    qint64 withoutPassword = 0;
};

/// The names of the site's users, by each account name that they may have in a database.
QHash<QString, QString> peopleByAccount(Database& database) {
    QHash<QString, QString> people;
    database.each("SELECT name, email, coalesce(nullif(full_name, ''), name) FROM users_rows", {},
                  [&](const QString& name, const QString& email, const QString& shown) {
                      for (const QString& account : {name, email}) {
                          people[folded(account.section('@', 0, 0))] = shown;
                      }
                  });
    people.remove(QString());
    return people;
}

QString describeItems(const LoginUse& use) {
    QStringList counts;
    for (const auto& [kind, ids] : use.items.asKeyValueRange()) {
        counts << countOfKind(kindName(kind), ids.size());
    }
    return counts.join(", ");
}

} // namespace

Report loginsReport(Database& database) {
    QMap<QString, LoginUse> uses;
    forEachDatabaseConnection(database, [&uses](const Record& connection) {
        const Login login = Login::of(connection);
        LoginUse& use = uses[login.key()];
        use.login = {folded(login.host), login.port, login.user};
        use.type = connection[field::type];
        use.items[connection.ref().parent().kind()] << connection[field::parentId];
        if (takesAPassword(connection)) {
            ++(embedsAPassword(connection) ? use.embedded : use.prompting);
        } else {
            ++use.withoutPassword;
        }
    });
    const QHash<QString, qint64> failures = failuresInARow(database);
    const QHash<QString, QString> people = peopleByAccount(database);
    Report report{{Columns()
                       .number("failing", Tr::tr("Failing"))
                       .as(Look::Failures)
                       .text("host", Tr::tr("Host"))
                       .identifies()
                       .text("port", Tr::tr("Port"))
                       .identifies()
                       .text("account", Tr::tr("Account"))
                       .identifies()
                       .text("type", Tr::tr("Type"))
                       .number("item_count", Tr::tr("Items"))
                       .text("used_by", Tr::tr("Used by"))
                       .number("embedded", Tr::tr("Embedded password"))
                       .number("prompting", Tr::tr("Prompt user"))
                       .number("oauth_or_key", Tr::tr("OAuth or key"))
                       .text("personal", Tr::tr("Personal account of"))
                       .texts("item_ids", "item_ids")
                       .internal()},
                  {"host", "port", "account", "failing", "used_by", "embedded", "personal"}};
    int failingLogins = 0;
    int personalLogins = 0;
    for (const LoginUse& use : std::as_const(uses)) {
        QStringList ids;
        for (const QSet<QString>& some : use.items) {
            ids << some.values();
        }
        ids.sort();
        const qint64 failing =
            std::ranges::count_if(ids, [&failures](const QString& id) { return failures.contains(id); });
        const QString person = people.value(folded(use.login.user.section('\\', -1).section('@', 0, 0)));
        failingLogins += failing > 0 ? 1 : 0;
        personalLogins += person.isEmpty() ? 0 : 1;
        report.table.rows.append({failing, orNull(use.login.host), orNull(use.login.port), orNull(use.login.user),
                                  use.type, ids.size(), describeItems(use), use.embedded, use.prompting,
                                  use.withoutPassword, orNull(person), ids});
    }
    std::ranges::stable_sort(report.table.rows, std::greater(),
                             [](const QVariantList& row) { return row.first().toLongLong(); });
    report.summary = Tr::tr("%Ln set(s) of credentials: %L1 with failing refreshes, and %L2 named like a person.",
                            nullptr, int(uses.size()))
                         .arg(failingLogins)
                         .arg(personalLogins);
    addCoverage(database, report, connectionKinds + Kinds{Kind::ExtractRefreshTask});
    return report;
}

void askAboutLogins(QList<Question>& all) {
    all << Question{.command = "connection list",
                    .help = Tr::tr("Database credentials by host, port and account, with what depends on each"),
                    .needs = connectionKinds,
                    .answer = [](const Inquiry& in) { return loginsReport(in.database); }};
}

} // namespace tw
