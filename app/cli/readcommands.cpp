#include "app/cli/allsites.h"
#include "app/cli/context.h"
#include "app/cli/questions.h"
#include "services/access/capabilities.h"
#include "services/cache/status.h"
#include "services/core/text.h"
#include "services/sync/rulesync.h"
#include "services/tableau/sitecalls.h"

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

Exit show(Context& context, const Arguments& arguments) {
    if (arguments.text("KIND") == "site" && !arguments.has("ID")) {
        SiteSettings settings = runToEnd(readSiteSettings(&context.site().session(), {}));
        settings["kind"] = "site";
        printOne(context.format(), settings.keys(), settings.values());
        return Exit::Done;
    }
    if (!arguments.has("ID")) {
        throw Error(Fault::BadInput, Tr::tr("Give `show KIND ID` or `show site`."));
    }
    const Record known = context.find(arguments.text("KIND"), arguments.text("ID"));
    const Record fresh = runToEnd(context.site().refresh(known.ref(), {}));
    if (fresh.isNull()) {
        throw Error(Fault::Refused, Tr::tr("%1 is no longer on the site.").arg(inQuotes(known.name())));
    }
    printOne(context.format(), fresh.stream().keys(), fresh.values());
    return Exit::Done;
}

Exit showRules(Context& context, const Arguments& arguments, const Question& rules) {
    requireOneSite(arguments, "--refresh");
    if (arguments.has("--refresh")) {
        const Record item = context.find(arguments.text("KIND"), arguments.text("ID"));
        parseCapability(item.kind(), "Read");
        runToEnd(refreshRules(&context.site(), item.ref(), {}));
    }
    return ask(context, arguments, rules);
}

} // namespace

QList<Command> readCommands() {
    return {{"show",
             "Show one item, or the site's settings, fresh from the server",
             {{"KIND", "The kind of item, such as workbook or project; or site"},
              {"ID", "A LUID, name or path", Takes::Optional}},
             show},
            extendedQuestion("access rules",
                             {{"--refresh", "Read the permissions from the server first", Takes::Nothing}}, showRules)};
}

} // namespace tw::cli
