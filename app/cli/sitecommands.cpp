#include "app/cli/allsites.h"
#include "app/cli/environment.h"
#include "app/cli/operations.h"
#include "app/cli/plans.h"
#include "app/cli/questions.h"
#include "services/acrosssites/comparison.h"
#include "services/acrosssites/sitereports.h"
#include "services/core/text.h"
#include "services/sync/sync.h"
#include "services/transfer/serverdocument.h"

#include <QUuid>

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

QList<Record> itemsToPromote(Context& source, const Arguments& arguments) {
    const Stream& kind = streamOfKind(arguments.text("KIND"));
    if (!documentKinds.contains(kind.kind)) {
        throw Error(
            Fault::BadInput,
            Tr::tr("Only workbooks and data sources can be promoted. Give one of: %1.").arg(kindNames(documentKinds)));
    }
    const QStringList ids = arguments.all("ID");
    // A name must mean what it does now, and a CI job starts with no cache.
    if (std::ranges::any_of(ids, [](const QString& id) { return QUuid::fromString(id).isNull(); })) {
        runToEnd(syncSite(&source.site(), {.only = streams({Kind::Project, kind.kind})}, {}));
    }
    QList<Record> items;
    for (const Record& item : source.findAll(arguments.text("KIND"), ids)) {
        items << (idsOf(items).contains(item.id()) ? QList<Record>() : QList{item});
    }
    return items;
}

Exit promote(Context& context, const Arguments& arguments, const Operation& operation) {
    const KnownSite other = otherSiteOf(context, arguments);
    Context source(arguments, other);
    if (const QString secret = variable("FROM_TOKEN_SECRET").trimmed(); !arguments.has("--from") && !secret.isEmpty()) {
        const Secrets secrets = secretsFromEnvironment(SignInMethod::Token);
        source.useSecrets({.signIn = secret, .proxy = secrets.proxy, .certificate = secrets.certificate});
    } else if (!arguments.has("--from") && other.profile.connection.server != context.profile().connection.server) {
        throw Error(Fault::BadInput,
                    Tr::tr("TABWARDEN_FROM_SERVER is another server, and this server's secret is not sent there. Set "
                           "TABWARDEN_FROM_TOKEN_NAME and TABWARDEN_FROM_TOKEN_SECRET."));
    }
    const auto signOut = qScopeGuard([&source] { source.close(); });
    if (arguments.has("--yes")) {
        requireWritable(context.site().connection());
    }
    const QList<Record> items = itemsToPromote(source, arguments);
    source.close();
    if (QUuid::fromString(arguments.text("--project")).isNull()) {
        context.syncNow(Kind::Project);
    }
    // Its first parameter names items of the other site.
    Operation ofThisSite = operation;
    const QString subjects = ofThisSite.parameters.takeFirst().name;
    Inputs inputs = inputsOf(context, arguments, ofThisSite);
    inputs.setItems(subjects, items)
        .setOtherSite({other.profile.name, [&source](const std::stop_token&) { return lend(&source.site()); },
                       !arguments.has("--yes")});
    return carryOut(context, arguments, planOf(context, operation, inputs));
}

Exit compare(Context& context, const Arguments& arguments) {
    const QString project = arguments.text("PROJECT");
    KnownSite here{context.profile(), context.cachePath()};
    here.profile.name = here.profile.name.isEmpty() ? Tr::tr("this site") : here.profile.name;
    return printDetached(context, arguments,
                         compareProjects(otherSiteOf(context, arguments), project, here,
                                         arguments.optional("--project").value_or(project)));
}

Command acrossCommand(const char* words, const char* help, const QList<CliParameter>& parameters,
                      Report (*make)(const Context&, const Arguments&, const QList<KnownSite>&)) {
    return {words, help, parameters + answerParameters(), [make](Context& context, const Arguments& arguments) {
                return printDetached(context, arguments,
                                     make(context, arguments, allSitesOf(context, arguments, false)));
            }};
}

} // namespace

QList<Command> siteCommands() {
    const CliParameter from{"--from", "The other site's profile; or set TABWARDEN_FROM_SITE", Takes::One, "PROFILE"};
    return {extendedCommand("promote", {}, promote),
            {"sites compare",
             "Compare a project with another site's: items that are missing here, older here, or have different "
             "permissions",
             QList<CliParameter>{{"PROJECT", "The project's path on the other site"},
                                 {"--project", "The project's path on this site, if it is different", Takes::One, "ID"},
                                 from} +
                 answerParameters(),
             compare},
            acrossCommand("sites overview", "Totals, findings and freshness of each site", {policyFile},
                          [](const Context& context, const Arguments&, const QList<KnownSite>& sites) {
                              return sitesReport(sites, context.policy());
                          }),
            acrossCommand("sites person", "One person's role, last sign-in and content on each site",
                          {{"USER", "Their user name, full name or e-mail address"}},
                          [](const Context&, const Arguments& arguments, const QList<KnownSite>& sites) {
                              return personReport(sites, arguments.text("USER"));
                          }),
            acrossCommand("sites licences",
                          "Licences in use across sites, counting each person once by their highest role", {},
                          [](const Context&, const Arguments&, const QList<KnownSite>& sites) {
                              return siteLicencesReport(sites);
                          })};
}

} // namespace tw::cli
