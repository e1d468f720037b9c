#include "app/cli/command.h"

#include "app/cli/context.h"
#include "services/core/error.h"
#include "services/core/text.h"

#include <QRegularExpression>

#include <CLI/CLI.hpp>

namespace tw::cli {
namespace {

using Takes = CliParameter::Takes;

const QList<CliParameter> globalParameters{
    {"--profile", "The saved connection to use. By default, the TABWARDEN_* variables or the only profile", Takes::One,
     "NAME"},
    {"--cache", "Use this cache file instead of the connection's own", Takes::One, "FILE"},
    {"--format", "table (the default), csv or json", Takes::One, "FORMAT"},
    {"--parallel", "How many requests to send at once, 1 to 32 (8 by default)", Takes::One, "N"},
};

/// The argument that follows a list, as TEMPLATE follows ID...; null if there is none. CLI11 gives it to the list.
const CliParameter* afterList(const QList<CliParameter>& parameters) {
    bool followsList = false;
    for (const CliParameter& parameter : parameters) {
        if (!parameter.name.startsWith('-') && std::exchange(followsList, parameter.takes == Takes::Many)) {
            return &parameter;
        }
    }
    return nullptr;
}

void addParameters(CLI::App& app, const QList<CliParameter>& parameters) {
    for (const CliParameter& parameter : parameters) {
        const std::string name = parameter.name.toStdString();
        const std::string help = parameter.help.toStdString();
        if (parameter.takes == Takes::Nothing) {
            app.add_flag(name, help)->disable_flag_override();
            continue;
        }
        const bool positional = !parameter.name.startsWith('-');
        CLI::Option* option =
            app.add_option(name, help)->type_name(positional ? "" : parameter.valueName.toStdString());
        option->required(positional ? parameter.takes != Takes::Optional && parameter.takes != Takes::Any &&
                                          &parameter != afterList(parameters)
                                    : parameter.takes == Takes::Required);
        if (parameter.takes == Takes::Many || parameter.takes == Takes::Any) {
            const bool takesSeveral = positional || QString(parameter.valueName).endsWith("...");
            option->expected(1, takesSeveral ? -1 : 1)->allow_extra_args(takesSeveral)->take_all();
        }
    }
}

/// Refuses an empty argument, which usually comes from an unset shell variable and could otherwise name, clear or match
/// something.
void refuseEmptyWords(const QStringList& words) {
    static const QRegularExpression optionWithoutValue(R"(\A(--[\w-]+)=\z)");
    for (qsizetype index = 0; index < words.size(); ++index) {
        const QString option = optionWithoutValue.match(words[index]).captured(1);
        if (words[index].isEmpty() || !option.isEmpty()) {
            const QString place =
                option.isEmpty() ? Tr::tr("Argument %1").arg(index + 1) : Tr::tr("The value of %1").arg(option);
            throw CLI::ValidationError(
                Tr::tr("%1 is empty, perhaps because a shell variable is not set. Nothing was done. Give a value; to "
                       "make a text empty, use the command's --clear option.")
                    .arg(place)
                    .toStdString());
        }
    }
}

void collect(const CLI::App& app, const QList<CliParameter>& parameters, Arguments& arguments) {
    for (const CliParameter& parameter : parameters) {
        const QString name = parameter.name.section(',', -1);
        const CLI::Option* option = app.get_option(name.toStdString());
        if (option->count() > 0) {
            QStringList values;
            for (const std::string& value : option->results()) {
                values << QString::fromStdString(value).remove(QChar::Null);
            }
            if (const CliParameter* last = afterList(parameters);
                last != nullptr && parameter.takes == Takes::Many && !name.startsWith('-')) {
                if (values.size() < 2) {
                    throw CLI::RequiredError(last->name.toStdString());
                }
                arguments.set(last->name, {values.takeLast()});
            }
            arguments.set(name, values);
        }
    }
}

} // namespace

std::optional<qint64> Arguments::number(const QString& name, qint64 least, qint64 most) const {
    if (!has(name)) {
        return std::nullopt;
    }
    bool valid = false;
    const qint64 value = text(name).toLongLong(&valid);
    if (!valid || value < least || value > most) {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 takes a whole number from %2 to %3, not %4.")
                        .arg(name, QString::number(least), QString::number(most), inQuotes(text(name))));
    }
    return value;
}

Exit runCommand(const Command& command, const Arguments& arguments, Context& context,
                const std::function<void(const Error&)>& onError) {
    Exit exit = Exit::Failed;
    try {
        exit = command.run(context, arguments);
    } catch (const std::exception& exception) {
        const Error error = errorFrom(exception);
        if (onError) {
            onError(error);
        }
        exit = sayAndExit(error);
    }
    context.close();
    return exit;
}

Exit sayAndExit(const Error& error) {
    say(error.message());
    if (error.fault() == Fault::NotCurrent) {
        return Exit::Partial;
    }
    return error.fault() == Fault::BadInput || error.fault() == Fault::ReadOnly ? Exit::BadUsage : Exit::Failed;
}

Invocation parseCommandLine(const QStringList& words, QList<Command> commands) {
    const QStringList options = words.mid(0, words.indexOf("--"));
    if (std::ranges::any_of(options,
                            [](const QString& word) { return word == u"--items" || word.startsWith("--items="); })) {
        for (Command& command : commands) {
            command.parameters.removeIf([](const CliParameter& parameter) { return parameter.namesItems; });
        }
    }
    CLI::App app("Cache, search and safely change a Tableau site.", "tabwarden-cli");
    // On Windows it would take a path such as /Sandbox for an option.
    app.allow_windows_style_options(false);
    app.set_version_flag("--version", "tabwarden-cli " TABWARDEN_VERSION);
    app.footer("Exit codes: 0 done, 1 failed, 2 bad usage or input, 3 done in part, 4 findings.");
    app.fallthrough()->require_subcommand(1);
    addParameters(app, globalParameters);

    // A group can also be a command itself, as `today` is beside `today mail`.
    QHash<QString, CLI::App*> tops;
    QList<CLI::App*> parsers;
    for (const Command& command : commands) {
        const QStringList path = command.words.split(' ');
        CLI::App*& top = tops[path.first()];
        const auto own = std::ranges::find(commands, path.first(), &Command::words);
        if (top == nullptr) {
            top = app.add_subcommand(path.first().toStdString(), own == commands.end() ? "" : own->help.toStdString());
        }
        if (path.size() > 1) {
            top->require_subcommand(own == commands.end() ? 1 : 0, 1);
            const std::string listed = top->get_description();
            top->description(
                own != commands.end() ? listed : (listed.empty() ? "" : listed + " | ") + path.last().toStdString());
        }
        parsers << (path.size() > 1 ? top->add_subcommand(path.last().toStdString(), command.help.toStdString()) : top);
        addParameters(*parsers.last(), command.parameters);
    }

    std::vector<std::string> reversed;
    for (auto word = words.rbegin(); word != words.rend(); ++word) {
        // CLI11 would split "[a,b]" into a list. No argument can hold the NUL that keeps it whole.
        reversed.push_back((word->startsWith('[') ? *word + QChar::Null : *word).toStdString());
    }
    Invocation invocation;
    try {
        refuseEmptyWords(words);
        app.parse(reversed);
        collect(app, globalParameters, invocation.arguments);
        for (qsizetype index = 0; index < commands.size(); ++index) {
            if (parsers[index]->parsed() && parsers[index]->get_subcommands().empty()) {
                collect(*parsers[index], commands[index].parameters, invocation.arguments);
                invocation.command = commands[index];
            }
        }
    } catch (const CLI::ParseError& error) {
        invocation.exit = app.exit(error) == 0 ? Exit::Done : Exit::BadUsage;
    }
    return invocation;
}

} // namespace tw::cli
