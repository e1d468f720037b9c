// Changing the password, host, port or account of many connections at once.

#include "services/cache/connections.h"

#include "services/cache/status.h"
#include "services/domain/naming.h"
#include "services/operations/common/operation.h"
#include "services/operations/common/premises.h"
#include "services/operations/connections/aftermath.h"
#include "services/operations/connections/ownerchange.h"
#include "services/operations/connections/setlogin.h"
#include "services/operations/refreshes/incremental.h"
#include "services/operations/refreshes/refreshes.h"
#include "services/operations/refreshes/trial.h"

namespace tw {
namespace {

struct LoginUpdate {
    /// An empty host, port or user matches anything.
    Login from;
    Record project;
    /// An empty host, port or user is left unchanged.
    Login to;
    QString password;
    bool embeds = false;
    QString trial;
    bool hasNoTrial = false;

    bool moves() const { return to != Login(); }

    Login appliedTo(const Login& before) const {
        const auto chosen = [](const QString& given, const QString& kept) { return given.isEmpty() ? kept : given; };
        Login after{chosen(to.host, before.host), chosen(to.port, before.port), chosen(to.user, before.user)};
        // SQL Server can hold "host,port" in the address.
        if (before.host.contains(',') && !to.host.contains(',')) {
            after.host = after.host.section(',', 0, 0) + ',' + chosen(to.port, before.host.section(',', 1));
            after.port = before.port.isEmpty() ? QString() : after.port;
        }
        return after;
    }
};

void requireSound(const LoginUpdate& update) {
    const auto refuse = [](const QString& message) { throw Error(Fault::BadInput, message); };
    if (update.from.host.isEmpty() && update.from.user.isEmpty()) {
        refuse(Tr::tr("Say which connections to change: give a host, an account, or both."));
    }
    for (const QString& port : {update.from.port, update.to.port}) {
        if (!port.isEmpty() && (port.toInt() < 1 || port.toInt() > 65535)) {
            refuse(Tr::tr("%1 is not a valid port. Give a number from 1 to 65535.").arg(inQuotes(port)));
        }
    }
    if (update.password.isEmpty() && (!update.moves() || update.embeds || !update.trial.isEmpty())) {
        refuse(
            Tr::tr("No password was given. On the command line, set TABWARDEN_DB_PASSWORD or use --password-stdin."));
    }
    if (update.hasNoTrial && !update.trial.isEmpty()) {
        refuse(Tr::tr("Either name an item to try the password on, or choose to send it without trying it, but not "
                      "both. On the command line, give either --trial or --no-trial."));
    }
    requireXmlText(update.to.host + update.to.user, Tr::tr("host or account"));
    requireXmlText(update.password, Tr::tr("password"));
}

class LoginPlanner {
public:
    LoginPlanner(Database& database, LoginUpdate update)
        : m_database(database), m_update(std::move(update)), m_dropped(loginsDroppedEarlier(database)),
          m_incremental(refreshedOnlyIncrementally(database)) {}

    Plan plan() {
        findMatches();
        for (Holder& holder : m_holders) {
            for (const Record& connection : std::as_const(holder.connections)) {
                holder.steps << stepFor(holder.item, connection);
            }
        }
        requireOneLogin();
        const Login& from = m_update.from;
        const QString what = from.host.isEmpty() ? from.user : from.describe();
        Plan plan = makePlan(
            (m_update.moves() ? Tr::tr("Change the credentials %1") : Tr::tr("Change the password of %1")).arg(what),
            stepsWithTrial());
        addNotes(plan);
        return plan;
    }

private:
    struct Holder {
        Record item;
        QList<Record> connections;
        QList<Step> steps;
        /// The number of the item's connections to a database, matching or not.
        qsizetype allConnections = 0;

        qsizetype passwords() const {
            return std::ranges::count_if(steps, [](const Step& step) { return !step.secrets.isEmpty(); });
        }
        bool canBeTried() const {
            return passwords() > 0 && refreshableKinds.contains(item.kind()) && item[field::hasExtracts] == true;
        }
    };

    bool matches(const Login& login) {
        const Login& from = m_update.from;
        // SQL Server can hold "host,port" in the address.
        const bool isThere = (from.host.isEmpty() || folded(login.host) == folded(from.host) ||
                              folded(login.host.section(',', 0, 0)) == folded(from.host)) &&
                             (from.port.isEmpty() || login.port == from.port || login.host.endsWith(',' + from.port));
        if (isThere && login.user != from.user && folded(login.user) == folded(from.user)) {
            m_otherSpellings << login.user;
        }
        return isThere && (from.user.isEmpty() || login.user == from.user);
    }

    /// Nobody can read a password back, so one that is overwritten by mistake is lost.
    void requireOneLogin() const {
        if (m_logins.size() <= 1) {
            return;
        }
        QStringList lines;
        for (const auto& [login, count] : m_logins.asKeyValueRange()) {
            lines << Tr::tr("%1: %Ln connection(s)", nullptr, count).arg(login);
        }
        throw Error(Fault::BadInput,
                    Tr::tr("A password is for one account on one host, but the matching connections use several. "
                           "Nothing was changed. Give both the host and the account of one of these:\n  %1")
                        .arg(lines.join("\n  ")));
    }

    void findMatches() {
        QHash<QString, Holder> byId;
        forEachDatabaseConnection(m_database, [&](const Record& connection) {
            Holder& holder = byId[connection[field::parentId]];
            ++holder.allConnections;
            if (matches(Login::of(connection))) {
                holder.connections << connection;
            }
        });
        byId.removeIf([](const QHash<QString, Holder>::iterator& each) { return each->connections.isEmpty(); });
        const Query query{.streams = streams(connectionHolderKinds),
                          .filters = {{{field::id}, Filter::Test::OneOf, byId.keys()}},
                          .sort = field::name};
        const QStringList within =
            m_update.project.isNull() ? QStringList() : projectTree(m_database).subtree(m_update.project.id());
        for (const Record& item : selectRecords(m_database, query)) {
            if (m_update.project.isNull() || within.contains(item[field::projectId])) {
                m_holders.emplace_back(byId[item.id()]).item = item;
            } else if (item.kind() == Kind::VirtualConnection && item[field::projectId].isEmpty()) {
                m_unplaced << item.name();
            }
        }
    }

    Step stepFor(const Record& item, const Record& connection) {
        const Login before = Login::of(connection);
        LoginEdit edit{connection.id(), before, m_update.appliedTo(before)};
        if (!takesAPassword(connection)) {
            return skipped(item, edit,
                           Tr::tr("This connection signs in by OAuth, a key or a Windows account, and setting a "
                                  "password would break it. Change it in Tableau."));
        }
        const bool mayEmbed = m_update.embeds || m_dropped.contains(item.id(), before.key());
        if (!m_update.password.isEmpty() && (mayEmbed || embedsAPassword(connection))) {
            edit.password = mayEmbed ? LoginEdit::Password::Embed : LoginEdit::Password::Replace;
            ++m_logins[Login{folded(before.host.section(',', 0, 0)), {}, before.user}.describe()];
        } else if (edit.after == before) {
            return skipped(
                item, edit,
                m_update.moves()
                    ? Tr::tr("No change needed.")
                    : Tr::tr("This connection asks each person for the password. To change that, choose to embed the "
                             "password where people are now asked for it. On the command line, add --embed."));
        } else if (embedsAPassword(connection)) {
            throw Error(Fault::BadInput,
                        Tr::tr("%1 embeds the password of %2, which a new host, port or account would drop. Give the "
                               "password too.")
                            .arg(inQuotes(item.name()), before.describe()));
        }
        Step step = setLoginStep(item.ref(), item.name(), edit);
        if (edit.sendsPassword()) {
            step.secrets[edit.secretName] = m_update.password;
        }
        if (!m_update.project.isNull()) {
            step.premises << liesWithin(m_update.project.id(), {});
        }
        return step;
    }

    static Step skipped(const Record& item, LoginEdit edit, const QString& reason) {
        edit.after = edit.before;
        Step step = setLoginStep(item.ref(), item.name(), edit);
        step.status = StepStatus::Skipped;
        step.reason = reason;
        return step;
    }

    /// Removes the item to try the password on from `m_holders`, and returns it. Nothing if there is to be no trial.
    std::optional<Holder> takeTrialItem() {
        if (m_update.hasNoTrial || m_logins.isEmpty()) {
            return std::nullopt;
        }
        const auto isNamed = [this](const Holder& holder) {
            return m_update.trial.isEmpty() || holder.item.id() == m_update.trial.trimmed().toLower() ||
                   Names{{holder.item.name()}, holder.item[field::path]}.fit(m_update.trial) != Fit::None;
        };
        // Prefer the smallest extract whose refresh depends on these credentials alone. An incremental one is the last
        // resort.
        const auto best = std::ranges::min_element(m_holders, {}, [&](const Holder& holder) {
            return std::tuple(!holder.canBeTried() || !isNamed(holder), m_incremental.contains(holder.item.id()),
                              holder.passwords() < holder.allConnections, holder.item.kind() != Kind::Datasource,
                              holder.item[field::size].value_or(0));
        });
        if (!best->canBeTried() || !isNamed(*best)) {
            throw Error(Fault::BadInput,
                        m_update.trial.isEmpty()
                            ? Tr::tr("None of the matching items has an extract, so the password cannot be tried on "
                                     "one first. To go on, choose to send the password to all without trying it. On "
                                     "the command line, add --no-trial.")
                            : Tr::tr("%1 is not a workbook or data source that gets the password and has an extract. "
                                     "Name another item to try the password on.")
                                  .arg(inQuotes(m_update.trial)));
        }
        return m_holders.takeAt(best - m_holders.begin());
    }

    QList<Step> stepsWithTrial() {
        QList<Step> steps;
        QList<qsizetype> needs;
        if (const std::optional<Holder> tried = takeTrialItem()) {
            steps = tried->steps;
            Step trial = trialRefreshStep(tried->item);
            for (qsizetype index = 0; index < steps.size(); ++index) {
                if (!steps[index].secrets.isEmpty()) {
                    trial.needs << index;
                }
            }
            needs = {steps.size()};
            steps << trial;
        }
        for (const Holder& holder : std::as_const(m_holders)) {
            for (const Step& step : holder.steps) {
                steps.emplace_back(step).needs = step.isOpen() ? needs : QList<qsizetype>();
            }
        }
        return steps;
    }

    void addNotes(Plan& plan) {
        if (!m_otherSpellings.isEmpty()) {
            plan.notes << Tr::tr("Connections whose account differs only in letter case are left alone: %1.")
                              .arg(someOf(m_otherSpellings.values(), 8));
        }
        if (!m_unplaced.isEmpty()) {
            plan.notes << Tr::tr("Tableau does not say which project these virtual connections are in, so they are "
                                 "left alone: %1.")
                              .arg(someOf(m_unplaced, 8));
            plan.fallsShort = true;
        }
        if (plan.steps.isEmpty() && !plan.fallsShort &&
            coverageOf(m_database, streams(connectionKinds)).caveat.isEmpty()) {
            plan.notes << Tr::tr("No connection matches. Check the spelling.");
        }
    }

    Database& m_database;
    LoginUpdate m_update;
    QMultiHash<QString, QString> m_dropped;
    QList<Holder> m_holders;
    /// How many connections get the password, by their account and host.
    QMap<QString, int> m_logins;
    QSet<QString> m_incremental;
    QSet<QString> m_otherSpellings;
    /// The names of the matching virtual connections whose project is not known.
    QStringList m_unplaced;
};

Operation updateConnectionsOperation() {
    Operation operation{.command = "connection update",
                        .help = Tr::tr("Change the password, host, port or account of all connections that match")};
    operation.canBeVerified = true;
    const Kinds selection = connectionKinds + connectionHolderKinds + jobKinds + Kinds{Kind::ExtractRefreshTask};
    operation.entries = {{.id = "changePassword",
                          .text = Tr::tr("Change a database password…"),
                          .title = Tr::tr("Change a database password"),
                          .menu = Menu::Data,
                          .icon = "key",
                          .selection = selection,
                          .takes = MenuEntry::Takes::Suggestion},
                         {.id = "moveLogin",
                          .text = Tr::tr("Change a database host or account…"),
                          .title = Tr::tr("Change a database host or account"),
                          .menu = Menu::Data,
                          .icon = "plug",
                          .selection = selection,
                          .takes = MenuEntry::Takes::Suggestion}};
    operation.note = Tr::tr("One item is changed and refreshed first, and the rest follow only if that works. The "
                            "password is not stored.");
    const auto text = [&operation](const char* name, const QString& help, const QString& label, const QString& hint,
                                   const char* valueName) {
        return operation.text({name, help, label, QString(name).mid(2), hint, valueName});
    };
    const auto host = text("--host", Tr::tr("Connections to this host"), Tr::tr("Host"),
                           Tr::tr("Give a host, an account, or both"), "HOST");
    const auto port = text("--port", Tr::tr("Only on this port"), Tr::tr("Port"), Tr::tr("Any"), "N");
    const auto user = text("--user", Tr::tr("Connections with this account"), Tr::tr("Account"),
                           Tr::tr("Data > Credentials lists them all"), "NAME");
    const auto project = operation.item({.name = "--in",
                                         .help = Tr::tr("Only in and below this project"),
                                         .label = Tr::tr("Only in"),
                                         .fieldName = "within",
                                         .hint = Tr::tr("Any project"),
                                         .valueName = "PROJECT",
                                         .kinds = {Kind::Project}});
    const auto toHost = text("--to-host", Tr::tr("The new host"), Tr::tr("New host"), Tr::tr("Unchanged"), "HOST");
    const auto toPort = text("--to-port", Tr::tr("The new port"), Tr::tr("New port"), Tr::tr("Unchanged"), "N");
    const auto toUser =
        text("--to-user", Tr::tr("The new account"), Tr::tr("New account"), Tr::tr("Unchanged"), "NAME");
    const auto password =
        operation.secret({.help = Tr::tr("The new password"), .label = Tr::tr("Password"), .fieldName = "password"});
    const auto trial = text("--trial", Tr::tr("The item to try the password on first"), Tr::tr("Try it on"),
                            Tr::tr("The smallest extract"), "ID");
    const QString noTrialHelp = Tr::tr("Send the password to all connections without trying it");
    const auto noTrial = operation.flag({"--no-trial", noTrialHelp, noTrialHelp, "noTrial"});
    const QString embedHelp = Tr::tr("Also embed the password where people are now asked for it");
    const auto embed = operation.flag({"--embed", embedHelp, embedHelp, "embed"});
    const auto updateOf = [=](const Inputs& in) {
        const LoginUpdate update{.from = {in[host].trimmed(), in[port].trimmed(), in[user].trimmed()},
                                 .project = in[project],
                                 .to = {in[toHost].trimmed(), in[toPort].trimmed(), in[toUser].trimmed()},
                                 .password = in[password],
                                 .embeds = in[embed],
                                 .trial = in[trial],
                                 .hasNoTrial = in[noTrial]};
        requireSound(update);
        return update;
    };
    operation.choosesFrom = [updateOf](const Inputs& in) {
        // Bad input is refused before anything is read.
        updateOf(in);
        return Freshness{connectionHolderKinds + Kinds{Kind::Project, Kind::ExtractRefreshTask}, connectionKinds};
    };
    operation.choosesByConnections = true;
    operation.planFromCache = [updateOf](Database& database, const Inputs& in) {
        return LoginPlanner(database, updateOf(in)).plan();
    };
    return operation;
}

} // namespace

void declareConnections(Catalog& catalog) {
    catalog.operations << updateConnectionsOperation();
    addLoginStep(catalog.types);
    addOwnerChangePremise(catalog.types);
}

} // namespace tw
