#include "services/operations/publishing/loginoptions.h"

#include "services/engine/change.h"

namespace tw {

LoginOptions::LoginOptions(Operation& operation, InForm inForm) {
    const auto label = [inForm](const QString& text) { return inForm == InForm::Asked ? text : QString(); };
    m_user = operation.text({.name = "--db-user",
                             .help = Tr::tr("Embed the credentials of this database user"),
                             .label = label(Tr::tr("Database user")),
                             .fieldName = "databaseUser",
                             .hint = Tr::tr("Only if you want to embed credentials"),
                             .valueName = "USER"});
    m_password = operation.secret({.help = Tr::tr("The database password"),
                                   .label = label(Tr::tr("Password")),
                                   .fieldName = "databasePassword",
                                   .hint = Tr::tr("It is sent to Tableau, and never stored here")});
    m_host = operation.text({.name = "--db-host",
                             .help = Tr::tr("The database host that the credentials are for, if the file has several"),
                             .label = label(Tr::tr("Database host")),
                             .fieldName = "databaseHost",
                             .hint = Tr::tr("Only if the file connects to several hosts"),
                             .valueName = "HOST"});
    operation.afterForesight = [options = *this](const Plan& plan, const Inputs& in) {
        return options.withPassword(plan, in);
    };
}

Login LoginOptions::given(const Inputs& in) const {
    if (in[m_user].isEmpty() && !in[m_host].isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("A database host was given without a database user. Give the user too. On "
                                            "the command line, use --db-user."));
    }
    if (!in[m_user].isEmpty() && in[m_password].isEmpty() && !in.otherSite().isOnlyShown) {
        throw Error(Fault::BadInput, Tr::tr("A database user needs a password. On the command line, set "
                                            "TABWARDEN_DB_PASSWORD or use --password-stdin."));
    }
    requireXmlText(in[m_user], Tr::tr("database user"));
    return {in[m_host], {}, in[m_user]};
}

Plan LoginOptions::withPassword(const Plan& plan, const Inputs& in) const {
    const auto wasExamined = [](const Step& step) {
        return step.obstacle.isEmpty() && step.status != StepStatus::Conflict;
    };
    if (in[m_user].isEmpty() || std::ranges::none_of(plan.steps, wasExamined)) {
        return plan;
    }
    QStringList logins;
    for (const Step& step : plan.steps) {
        logins << step.change->secretNames();
    }
    logins.removeDuplicates();
    if (logins.size() != 1) {
        throw Error(
            Fault::BadInput,
            logins.isEmpty()
                ? Tr::tr("No connection to a database server matches those credentials. Check the database user and "
                         "host, or leave them out. On the command line, they are --db-user and --db-host.")
                : Tr::tr("The password can be embedded for only one database account, but several match: %1. Give the "
                         "database host to say which. On the command line, use --db-host.")
                      .arg(logins.join(", ")));
    }
    return withSecret(plan, logins.first(), in[m_password]);
}

} // namespace tw
