#include "app/cli/operations.h"

#include "app/cli/environment.h"
#include "app/cli/plans.h"
#include "app/cli/secretprompt.h"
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
        return Takes::Many;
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
        throw Error(Fault::BadInput, Tr::tr("This command is not for the kind %1. Give one of: %2.")
                                         .arg(inQuotes(given), kindNames(parameter.kinds)));
    }
    return *found;
}

QList<ChosenItem> chosenItems(Context& context, const Parameter& parameter, Kind kind, const QStringList& texts) {
    Site& site = context.site();
    if (stream(kind).onDemand) {
        context.syncNow(kind);
    }
    const Resolver resolver(site.cache().database(), stream(kind), texts);
    QList<ChosenItem> chosen;
    for (const QString& text : texts) {
        if (!parameter.acceptsAnyLuid) {
            chosen.append({runToEnd(site.find(&resolver, text, {})), text});
        } else if (QUuid::fromString(text).isNull()) {
            throw Error(Fault::BadInput, Tr::tr("%1 is no %2 id. %3 is: %4.")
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

} // namespace

QList<CliParameter> parametersOf(const Operation& operation) {
    QList<CliParameter> all;
    for (const Parameter& parameter : operation.parameters) {
        if (parameter.type == ParameterType::Secret) {
            if (!parameter.help.isEmpty()) {
                all.append({passwordFlag,
                            Tr::tr("%1: from stdin, in place of TABWARDEN_DB_PASSWORD").arg(parameter.help),
                            Takes::Nothing});
            }
            continue;
        }
        if (parameter.kinds.size() > 1 && std::ranges::count(all, "KIND", &CliParameter::name) == 0) {
            all.append({"KIND", kindNames(parameter.kinds)});
        }
        const QString usualValueName = parameter.isAboutItems() ? "ID" : "TEXT";
        all.append({parameter.shortName.isEmpty() ? parameter.name : parameter.shortName + ',' + parameter.name,
                    parameter.help, takesOf(parameter),
                    parameter.valueName.isEmpty() ? usualValueName : parameter.valueName});
        if (!parameter.clearFlag.isEmpty()) {
            all.append(
                {parameter.clearFlag, Tr::tr("In place of %1: make it empty").arg(parameter.name), Takes::Nothing});
        }
    }
    return all << yesFlag;
}

Inputs inputsOf(Context& context, const Arguments& arguments, const Operation& operation) {
    Inputs inputs;
    for (const Parameter& parameter : operation.parameters) {
        if (parameter.type == ParameterType::Secret) {
            inputs.setTexts(parameter.name,
                            {arguments.has(passwordFlag) ? readSecret(Tr::tr("The database password (not shown):"))
                                                         : variable("DB_PASSWORD")});
        } else if (!parameter.isAboutItems()) {
            addText(inputs, arguments, parameter);
        } else if (arguments.has(parameter.name)) {
            inputs.setItems(parameter.name, chosenItems(context, parameter, kindFor(parameter, arguments),
                                                        arguments.all(parameter.name)));
        }
    }
    return inputs;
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
        return carryOut(context, arguments, planOf(context, operation, inputsOf(context, arguments, operation)));
    };
    for (const Operation& operation : catalog().operations) {
        if (!operation.command.isEmpty() && std::ranges::count(commands, operation.command, &Command::words) == 0) {
            commands << extendedCommand(operation.command, {}, run);
        }
    }
    return commands;
}

} // namespace tw::cli
