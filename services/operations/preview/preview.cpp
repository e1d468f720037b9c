#include "services/operations/preview/preview.h"

#include "services/core/text.h"
#include "services/engine/change.h"
#include "services/engine/journal.h"
#include "services/operations/common/operation.h"
#include "services/operations/preview/accessfacts.h"
#include "services/operations/preview/warnings.h"

#include <QRegularExpression>

namespace tw {
namespace {

QSet<QString> gainersOf(const AccessForecast::Part& part) {
    const QStringList ids =
        part.access.value_or(AccessChange()).gainsAny + part.viewAccess.value_or(AccessChange()).gainsAny;
    return {ids.begin(), ids.end()};
}

/// Checks that the step gives access to nobody whom the preview did not name, and overwrites only the rules that the
/// preview saw. The forecast is run again on the server's data, once, before the first step that changes access.
class PreviewHolds : public Premise {
public:
    PreviewHolds(QList<Alteration> alterations, AccessForecast::Part previewed)
        : m_alterations(std::move(alterations)), m_previewed(std::move(previewed)) {}

    QString name() const override { return "preview_holds"; }

    Task<QString> objection(StepRun run) const override {
        auto forecasting = run.reads().get<AccessForecast>(
            "access forecast", [run, all = m_alterations] { return forecastFromServer(run, all); },
            SharedReads::Lifetime::WholeRun);
        const AccessForecast forecast = co_await forecasting;
        // A step about a user already names who is affected, and an unsure preview has already said that it is unsure.
        if (m_alterations[run.index()].isAboutPeople() || m_previewed.access->unsure) {
            co_return QString();
        }
        const AccessForecast::Part& now = forecast.parts[run.index()];
        const QString advice = Tr::tr("The cache is now up to date, so preview the plan again.");
        if (now.overwrittenRules != m_previewed.overwrittenRules) {
            co_return Tr::tr("This step would overwrite permissions that the preview did not know about. %1")
                .arg(advice);
        }
        if (now.inheritedRules != m_previewed.inheritedRules) {
            co_return Tr::tr(
                "The project's permissions, which the new item would start with, have changed since the preview. %1")
                .arg(advice);
        }
        // Whoever has joined a group of the project is meant to see what is new there.
        if (m_alterations[run.index()].id.isEmpty()) {
            co_return QString();
        }
        if (now.access && now.access->unsure) {
            co_return Tr::tr("The site has changed, and who would gain access is no longer known. Sync, and then "
                             "preview the plan again.");
        }
        if (!run.step().reverses && !QSet(m_previewed.cutOff.begin(), m_previewed.cutOff.end())
                                         .contains(QSet(now.cutOff.begin(), now.cutOff.end()))) {
            co_return Tr::tr("Access has changed since the preview, and more of the workbook's viewers could not "
                             "connect to the new data source. %1")
                .arg(advice);
        }
        if (now.access == m_previewed.access && now.viewAccess == m_previewed.viewAccess) {
            co_return QString();
        }
        const QStringList unnamed = (gainersOf(now) - gainersOf(m_previewed)).values();
        if (unnamed.isEmpty()) {
            co_return QString();
        }
        const QStringList names = co_await run.site().ask(namesOfUsers, Plan(), unnamed);
        co_return Tr::tr("Access has changed since the preview, and these users would gain access too: %1. %2")
            .arg(someOf(names, 5), advice);
    }

private:
    QList<Alteration> m_alterations;
    AccessForecast::Part m_previewed;
};

/// A title such as "Move 12 workbooks" could be any plan's, so the first of its items are named too.
QString titleWithItems(const Plan& plan) {
    QStringList names;
    QHash<QString, QSet<QString>> idsByName;
    const auto isCounted = [&plan](const Step& step) {
        return step.item.stream != nullptr && plan.title.endsWith(step.item.stream->plural, Qt::CaseInsensitive);
    };
    const bool countsOneKind = std::ranges::any_of(plan.steps, isCounted);
    for (const Step& step : plan.steps) {
        if (!countsOneKind || isCounted(step)) {
            idsByName[step.name] << step.item.id;
            names << step.name;
        }
    }
    names.removeDuplicates();
    // Two items can share a name. A step without an id creates an item, which may be in place of another of that name.
    for (const QString& name : QStringList(names)) {
        for (qsizetype more = (idsByName[name] - QSet<QString>{QString()}).size() - 1; more > 0; --more) {
            names << name;
        }
    }
    static const QRegularExpression counted(R"( \d[\d,.]* \w)");
    constexpr qsizetype longestGeneralTitle = 24;
    const bool isGeneral =
        plan.title.contains(counted) || (plan.title.size() <= longestGeneralTitle && !plan.title.contains(u'“'));
    const bool isNamed = std::ranges::any_of(names, [&plan](const QString& name) { return plan.title.contains(name); });
    return isGeneral && !names.isEmpty() && !isNamed && plan.undoes.isEmpty()
               ? Tr::tr("%1: %2").arg(plan.title, someOf(names, 2))
               : plan.title;
}

void addAccess(Database& database, Plan& plan) {
    const QList<Alteration> alterations = alterationsOf(plan.steps);
    if (std::ranges::none_of(alterations, &Alteration::canChangeAccess)) {
        return;
    }
    const AccessForecast forecast = forecastAccess(loadModelFor(database, alterations), alterations);
    plan.access = forecast.total;
    bool promisesAnything = false;
    for (qsizetype index = 0; index < plan.steps.size(); ++index) {
        const AccessForecast::Part& part = forecast.parts[index];
        plan.steps[index].access = part.access;
        plan.steps[index].viewAccess = part.viewAccess;
        promisesAnything =
            promisesAnything || (part.access && !part.access->unsure && !alterations[index].isAboutPeople());
    }
    // Every step that changes access waits for the check, which must run before any of them has taken effect.
    for (qsizetype index = 0; promisesAnything && index < plan.steps.size(); ++index) {
        if (forecast.parts[index].access) {
            plan.steps[index].previewHolds = std::make_shared<PreviewHolds>(alterations, forecast.parts[index]);
        }
    }
}

/// Whether they differ only in their last argument, of which the command takes many.
bool canJoin(const CommandLine& first, const CommandLine& second) {
    const qsizetype lead = second.arguments.size() - 1;
    return first.takesManyIds && first.command == second.command && first.options == second.options &&
           first.arguments.first(lead) == second.arguments.first(lead) && first.arguments.size() < mostIdsInALine;
}

/// Adds the options for the risks that were accepted in the preview, and for the password that was entered there.
QList<CommandLine> withChoicesOf(const Plan& plan, QList<CommandLine> commands) {
    QMap<QString, Login> entered;
    for (const Step& step : plan.steps) {
        for (const auto& [name, login] : step.optionalSecrets.asKeyValueRange()) {
            if (step.secrets.contains(name)) {
                entered[name] = login;
            }
        }
    }
    if (entered.size() > 1) {
        throw Error(Fault::BadInput, Tr::tr("This plan cannot be written as a command, because it has several "
                                            "passwords and a command takes only one."));
    }
    for (const Login& login : std::as_const(entered)) {
        for (CommandLine& command : commands) {
            command.addOption("--db-user", login.user)
                .addOption("--db-host", login.host)
                .addFlag("--password-stdin", true);
        }
    }
    for (const Harm harm : allHarms()) {
        const bool isAllowed = std::ranges::any_of(
            plan.steps, [harm](const Step& step) { return step.isOpen() && step.allowed.contains(harm); });
        for (CommandLine& command : commands) {
            command.addOption(allowOption, isAllowed ? harmName(harm) : QString());
        }
    }
    return commands;
}

} // namespace

Plan previewPlan(Database& database, Plan plan) {
    // A plan from the journal has its warnings already.
    if (!isJournalled(database, plan.id)) {
        addWarnings(database, plan.steps);
        plan.title = titleWithItems(plan);
    }
    addAccess(database, plan);
    return plan;
}

QStringList namesOfUsers(Database& database, const Plan& plan, const QStringList& ids) {
    QStringList names = database.texts(
        "SELECT coalesce(nullif(u.full_name, ''), u.name) FROM json_each(?) j JOIN users_rows u ON u.id = j.value",
        {ids});
    const QSet<QString> wanted(ids.begin(), ids.end());
    for (const Step& step : plan.steps) {
        if (step.item.kind() == Kind::User && step.item.id.isEmpty() && wanted.contains(step.placeholder)) {
            names << step.name;
        }
    }
    return names;
}

QList<CommandLine> commandsFor(Database& database, const Plan& plan) {
    if (isJournalled(database, plan.id)) {
        return withChoicesOf(plan, {{"resume", {plan.id}}});
    }
    return plan.commands.isEmpty() ? commandsOfSteps(plan.steps) : withChoicesOf(plan, plan.commands);
}

QList<CommandLine> commandsOfSteps(const QList<Step>& steps) {
    QList<CommandLine> commands;
    for (const Step& step : steps) {
        const QList<CommandLine> own = step.change->commands(step);
        if (own.isEmpty()) {
            throw Error(
                Fault::BadInput,
                Tr::tr(
                    "No command makes exactly these steps. Tick all the steps to see the command for the whole plan."));
        }
        for (const CommandLine& command : own) {
            if (!commands.isEmpty() && canJoin(commands.last(), command)) {
                commands.last().arguments << command.arguments.last();
            } else {
                commands << command;
            }
        }
    }
    return commands;
}

} // namespace tw
