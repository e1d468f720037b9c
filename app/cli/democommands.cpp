#include "app/cli/context.h"
#include "app/demo/company.h"
#include "app/demo/demosite.h"
#include "services/core/text.h"
#include "services/core/wholefile.h"

#include <QCoreApplication>
#include <QDir>
#include <QTimer>

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

Exit serve(Context& context, const Arguments& arguments) {
    demo::Options options{.cloud = !arguments.has("--as-server")};
    options.workbooks = int(arguments.number("--workbooks", 0, demo::maxWorkbooks).value_or(options.workbooks));
    options.seed = quint32(arguments.number("--seed", 0, 1'000'000'000).value_or(options.seed));
    options.port = int(arguments.number("--port", 0, 65535).value_or(0));
    options.latency = Milliseconds(arguments.number("--latency-ms", 0, 60'000).value_or(0));
    demo::DemoSite site(options);
    if (const std::optional<qint64> wait = arguments.number("--weekend-in", 1, 86'400)) {
        QTimer::singleShot(std::chrono::seconds(*wait), qApp, [&site] {
            site.edit(demo::letAWeekendPass);
            say(Tr::tr("A weekend has passed on the site. Sync again, and then run `tabwarden-cli today`."));
        });
    }
    const Connection connection = site.connection();
    const Secrets secrets = demo::DemoSite::secrets();
    Table table{
        {"url", "site", "token_name", "token_secret", "cloud_manager_token"},
        {{connection.server.toString(), connection.site, connection.tokenName, secrets.signIn, secrets.cloudManager}}};
    printRows(context.format(), table);
#ifdef Q_OS_WIN
    const QString variables = "$env:TABWARDEN_SERVER='%1'; $env:TABWARDEN_SITE='%2'; $env:TABWARDEN_TOKEN_NAME='%3'; "
                              "$env:TABWARDEN_TOKEN_SECRET='%4'";
#else
    const QString variables =
        "export TABWARDEN_SERVER=%1 TABWARDEN_SITE=%2 TABWARDEN_TOKEN_NAME=%3 TABWARDEN_TOKEN_SECRET=%4";
#endif
    say(Tr::tr("\nThis is made-up data, served until Ctrl+C. In another shell:\n  %1\n  tabwarden-cli sync")
            .arg(variables.arg(connection.server.toString(), connection.site, connection.tokenName, secrets.signIn)));
    return Exit(QCoreApplication::exec());
}

Exit saveExampleBuilds(Context& /*context*/, const Arguments& arguments) {
    const QDir folder(arguments.text("DIR"));
    if (folder.exists("before") || folder.exists("after")) {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 already has a folder “before” or “after”. Give a new folder.").arg(folder.path()));
    }
    for (const QString name :
         {"before/manifest.json", "before/catalog.json", "after/manifest.json", "after/catalog.json"}) {
        folder.mkpath(name.section('/', 0, 0));
        WholeFile file(folder.filePath(name));
        file.write(resourceText(":/dbt/" + name).toUtf8());
        file.commit();
    }
    say(Tr::tr("Saved. With the demo site synced, run: %1")
            .arg(shellText(
                {{"schema check",
                  {},
                  {{"--dbt-before", folder.filePath("before")}, {"--dbt-after", folder.filePath("after")}}}})));
    return Exit::Done;
}

} // namespace

QList<Command> demoCommands() {
    return {{"demo dbt",
             "Save two small dbt builds of the demo site's warehouse",
             {{"DIR", "A new folder"}},
             saveExampleBuilds},
            {"demo serve",
             "Serve the built-in demo site on this computer",
             {{"--workbooks", "The number of workbooks; everything else scales with it", Takes::One, "N"},
              {"--port", "The port to listen on; a free one by default", Takes::One, "N"},
              {"--seed", "The same seed gives the same site", Takes::One, "N"},
              {"--latency-ms", "A delay to add to every reply, in milliseconds", Takes::One, "N"},
              {"--weekend-in", "After this many seconds, make the changes of a weekend, for `today` to find",
               Takes::One, "SECONDS"},
              {"--as-server", "Act as Tableau Server, not Tableau Cloud", Takes::Nothing}},
             serve}};
}

} // namespace tw::cli
