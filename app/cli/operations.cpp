#include "app/cli/operations.h"

#include "app/cli/environment.h"
#include "app/cli/plans.h"
#include "app/cli/secretprompt.h"
#include "services/cache/pastedusers.h"
#include "services/lineage/lookup.h"
#include "services/sync/sync.h"

#include <QUuid>

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;
using ParameterType = Parameter::Type;

const QString passwordFlag = "--password-stdin";

Takes takesOf(const Parameter& parameter) {
    if (parameter.type == ParameterType::Flag) {
        return Takes::Nothing;
    }
    if (parameter.type == ParameterType::Items || parameter.type == ParameterType::Texts) {
        return parameter.isOption() || parameter.isRequired() ? Takes::Many : Takes::Any;
    }
    // One that can be cleared is given as either of two options.
    if (parameter.isRequired() && parameter.clearFlag.isEmpty()) {
        return Takes::Required;
    }
    return parameter.isOption() ? Takes::One : Takes::Optional;
}

Kind kindFor(const Parameter& parameter, const Arguments& arguments) {
    if (parameter.kinds.size() == 1) {
        return parameter.kinds.first();
    }
    const QString given = arguments.text("KIND");
    const auto found = std::ranges::find(parameter.kinds, given.toLower(), kindName);
    if (found == parameter.kinds.end()) {
        throw Error(Fault::BadInput, Tr::tr("This command does not apply to the kind %1. Give one of: %2.")
                                         .arg(inQuotes(given), kindNames(parameter.kinds)));
    }
    return *found;
}

/// An argument can hold a whole list of users, unless it is one user's name as it is.
QStringList withPastedListsSplit(Database& database, const QStringList& texts) {
    QStringList names;
    for (const QString& text : texts) {
        static const QRegularExpression separator(R"([,;\t\n<])");
        const bool isList = text.contains(separator) && resolve(database, stream(Kind::User), text).isNull();
        const QStringList parts = isList ? usersInPastedList(database, text).names : QStringList();
        names << (parts.isEmpty() ? QStringList{text} : parts);
    }
    return names;
}

QList<ChosenItem> chosenItems(Context& context, const Parameter& parameter, Kind kind, QStringList texts) {
    Site& site = context.site();
    if (kind == Kind::User && parameter.type == ParameterType::Items) {
        texts = withPastedListsSplit(site.cache().database(), texts);
    }
    if (stream(kind).onDemand) {
        context.syncNow(kind);
    }
    const Resolver resolver(site.cache().database(), stream(kind), texts);
    QList<ChosenItem> chosen;
    for (const QString& text : std::as_const(texts)) {
        if (!parameter.acceptsAnyLuid) {
            const Record asset = assetKinds.contains(kind) ? findAsset(site.cache().database(), kind, text) : Record();
            chosen << (asset.isNull() ? ChosenItem{runToEnd(site.find(&resolver, text, {})), text} : ChosenItem{asset});
        } else if (QUuid::fromString(text).isNull()) {
            throw Error(Fault::BadInput, Tr::tr("%1 is not a valid %2 id. Expected for %3: %4.")
                                             .arg(inQuotes(text), kindName(kind), parameter.name, parameter.help));
        } else {
            const Record known = resolver.find(text);
            chosen.append({known.isNull() ? Record({kind, text}, text) : known});
        }
    }
    return chosen;
}

void addText(Inputs& inputs, const Arguments& arguments, const Parameter& parameter) {
    const bool isGiven = arguments.has(parameter.name);
    const bool isCleared = arguments.has(parameter.clearFlag);
    if ((isGiven && isCleared) || (!isGiven && !isCleared && parameter.isRequired())) {
        throw Error(Fault::BadInput, Tr::tr("Give either %1 or %2.").arg(parameter.name, parameter.clearFlag));
    }
    if (isGiven || isCleared) {
        inputs.setTexts(parameter.name, isGiven ? arguments.all(parameter.name) : QStringList{""});
    }
}

/// The kinds that --items takes: those that the operation's menu entries offer. The command itself accepts a few more,
/// only to explain why it cannot change them.
Kinds kindsThatFit(const Operation& operation) {
    Kinds offered;
    for (const MenuEntry& entry : operation.entries) {
        offered << entry.selection;
    }
    Kinds kinds = operation.listedItems()->kinds;
    kinds.removeIf([&offered](Kind kind) { return !offered.contains(kind); });
    return kinds.isEmpty() ? operation.listedItems()->kinds : kinds;
}

} // namespace

QList<CliParameter> parametersOf(const Operation& operation) {
    QList<CliParameter> all = parametersOf(static_cast<const Declaration&>(operation));
    // What `promote` lists is on another site.
    if (const Parameter* listed = operation.listedItems(); listed != nullptr && operation.command != u"promote") {
        for (CliParameter& each : all) {
            each.namesItems = each.name == u"KIND" || each.name == listed->name;
            each.takes = each.name == listed->name && operation.takesOneIdAtATime() ? Takes::Required : each.takes;
        }
        all << itemsFile;
    }
    if (operation.canBeVerified) {
        all.append(
            {"--verify",
             "Read the views that the plan can affect before and after it, and exit with 4 if their numbers differ",
             Takes::Nothing});
    }
    return all << reasonOption << yesFlag;
}

QList<CliParameter> parametersOf(const Declaration& declaration) {
    QList<CliParameter> all;
    for (const Parameter& parameter : declaration.parameters) {
        if (parameter.type == ParameterType::Secret) {
            if (!parameter.help.isEmpty()) {
                all.append({passwordFlag,
                            Tr::tr("%1: read it from stdin instead of TABWARDEN_DB_PASSWORD").arg(parameter.help),
                            Takes::Nothing});
            }
            continue;
        }
        if (parameter.kinds.size() > 1 && std::ranges::count(all, "KIND", &CliParameter::name) == 0) {
            all << CliParameter{"KIND", kindNames(parameter.kinds)};
        }
        if (parameter.kinds == Kinds{Kind::LineageNode} && parameter.lineageKind.isEmpty()) {
            all << CliParameter{"KIND", "database, table, column, field, datasource, flow, workbook or view"};
        }
        const QString usualValueName =
            parameter.isAboutItems() ? "ID" : (parameter.type == ParameterType::Time ? "TIME" : "TEXT");
        all.append({parameter.shortName.isEmpty() ? parameter.name : parameter.shortName + ',' + parameter.name,
                    parameter.help, takesOf(parameter),
                    parameter.valueName.isEmpty() ? usualValueName : parameter.valueName});
        if (!parameter.clearFlag.isEmpty()) {
            all.append({parameter.clearFlag,
                        Tr::tr("Make the value empty, instead of setting it with %1").arg(parameter.name),
                        Takes::Nothing});
        }
    }
    return all;
}

Inputs inputsOf(Context& context, const Arguments& arguments, const Operation& operation) {
    Inputs inputs;
    for (const Parameter& parameter : operation.parameters) {
        if (parameter.type == ParameterType::Secret) {
            inputs.setTexts(parameter.name,
                            {arguments.has(passwordFlag) ? readSecret(Tr::tr("The database password (not shown):"))
                                                         : variable("DB_PASSWORD")});
        } else if (parameter.name == policyInput && !arguments.has(policyInput) && !variable("POLICY").isEmpty()) {
            inputs.setTexts(policyInput, {variable("POLICY")});
        } else if (!parameter.isAboutItems()) {
            addText(inputs, arguments, parameter);
        } else if (arguments.has(parameter.name)) {
            inputs.setItems(parameter.name, chosenItems(context, parameter, kindFor(parameter, arguments),
                                                        arguments.all(parameter.name)));
        }
    }
    return inputs;
}

Inputs cachedInputsOf(Context& context, const Arguments& arguments, const Declaration& declaration) {
    Inputs inputs;
    for (const Parameter& parameter : declaration.parameters) {
        const QString text = arguments.text(parameter.name);
        if (!parameter.isAboutItems()) {
            addText(inputs, arguments, parameter);
        } else if (parameter.kinds == Kinds{Kind::LineageNode}) {
            Record typed({Kind::LineageNode, {}}, text);
            typed.set(field::kind,
                      parameter.lineageKind.isEmpty() ? arguments.text("KIND").toLower() : parameter.lineageKind);
            inputs.setItems(parameter.name, QList{typed});
        } else if (arguments.has(parameter.name)) {
            QList<Record> items;
            for (const QString& each : arguments.all(parameter.name)) {
                items << context.findCached(kindName(kindFor(parameter, arguments)), each);
            }
            inputs.setItems(parameter.name, items);
        }
    }
    return inputs;
}

ListedChoice listedItemsOf(Context& context, const Arguments& arguments, const Kinds& kinds, bool sparesKept) {
    if (arguments.text("--items") == u"-" && arguments.has(passwordFlag)) {
        throw Error(Fault::BadInput,
                    Tr::tr("The items and the password cannot both come from stdin. Give --items a file."));
    }
    const QList<ListedItem> rows = readItemList(arguments.text("--items"));
    const ListedChoice choice = runToEnd(chooseListed(&context.site(), rows, kinds, sparesKept, {}));
    say(choice.leftOut);
    return choice;
}

Plan planOf(Context& context, const Arguments& arguments, const Operation& operation) {
    if (!arguments.has("--items")) {
        const Inputs inputs = inputsOf(context, arguments, operation);
        return arguments.has("--yes") ? planOf(context, operation, inputs)
                                      : runToEnd(planForPreview(&context.site(), operation, inputs, {}));
    }
    ListedChoice listed = listedItemsOf(context, arguments, kindsThatFit(operation), operation.sparesKeptRows);
    const auto test = operation.unfitListed ? operation.unfitListed(context.cache().database()) : nullptr;
    const auto isUnfit = [&test](const ChosenItem& each) { return test && test(each.item); };
    if (const int unfit = int(listed.items.removeIf(isUnfit)); unfit > 0) {
        say(Tr::tr("Left out: %Ln item(s) for which there is nothing to do. To see why, run the command with the id of "
                   "one of them.",
                   nullptr, unfit));
    }
    const Inputs inputs = inputsOf(context, arguments, operation).setItems(operation.listedItems()->name, listed.items);
    Plan plan = listed.items.isEmpty() ? makePlan(operation.help, {}) : planOf(context, operation, inputs);
    noteFreshness(plan, listed.fresh);
    return plan;
}

Plan planOf(Context& context, const Operation& operation, const Inputs& inputs) {
    return runToEnd(planOperation(&context.site(), operation, inputs, {}));
}

Command extendedCommand(const QString& words, const QList<CliParameter>& more,
                        const std::function<Exit(Context&, const Arguments&, const Operation&)>& run) {
    const Operation& operation = catalog()[words];
    return {
        words, operation.help, parametersOf(operation) + more,
        [&operation, run](Context& context, const Arguments& arguments) { return run(context, arguments, operation); }};
}

QList<Command> withOperations(QList<Command> commands) {
    const auto run = [](Context& context, const Arguments& arguments, const Operation& operation) {
        return carryOut(context, arguments, planOf(context, arguments, operation));
    };
    for (const Operation& operation : catalog().operations) {
        if (!operation.command.isEmpty() && std::ranges::count(commands, operation.command, &Command::words) == 0) {
            commands << extendedCommand(operation.command, {}, run);
        }
    }
    return commands;
}

} // namespace tw::cli
