#include "services/operations/common/operation.h"

#include "services/cache/connections.h"
#include "services/operations/common/premises.h"

namespace tw {
namespace {

using ParameterType = Parameter::Type;

/// Each batch is of one kind, and short enough for a command line.
QList<QList<Record>> inBatches(const QList<Record>& items, qsizetype most) {
    QMap<Kind, QList<Record>> byKind;
    for (const Record& item : items) {
        byKind[item.kind()] << item;
    }
    QList<QList<Record>> batches;
    for (const QList<Record>& some : std::as_const(byKind)) {
        for (qsizetype first = 0; first < some.size(); first += most) {
            batches << some.mid(first, most);
        }
    }
    return batches;
}

} // namespace

Input<QString> policyParameter(Operation& operation) {
    return operation.text(
        {.name = policyInput,
         .help = Tr::tr("The policy file with thresholds, exemptions and exceptions; or set TABWARDEN_POLICY"),
         .valueName = "FILE"});
}

void Operation::takeHarms() {
    QStringList names;
    std::ranges::transform(allHarms(), std::back_inserter(names), harmName);
    texts({.name = allowOption,
           .help = Tr::tr("Go ahead despite this risk: %1").arg(names.join(", ")),
           .valueName = "HARM"});
    flag({.name = "--force", .help = Tr::tr("Go ahead despite all the risks that --allow can accept")});
}

Harms Operation::harmsAllowedBy(const Inputs& inputs) const {
    Harms harms;
    std::ranges::transform(inputs.texts(allowOption), std::back_inserter(harms), parseHarm);
    const bool takesHarms = std::ranges::count(parameters, allowOption, &Parameter::name) > 0;
    return takesHarms && inputs.has("--force") ? allHarms() : harms;
}

Inputs Operation::withSelected(Inputs inputs, const QList<Record>& selected) const {
    const auto taker = std::ranges::find_if(parameters, [kind = selected.first().kind()](const Parameter& parameter) {
        return parameter.isAboutItems() && (parameter.kinds.isEmpty() || parameter.kinds.contains(kind));
    });
    return taker == parameters.end() ? inputs : inputs.setItems(taker->name, selected);
}

const Parameter* Operation::listedItems() const {
    const auto found = std::ranges::find_if(parameters, [](const Parameter& parameter) {
        return parameter.type == ParameterType::Items && !parameter.isOption();
    });
    return found == parameters.end() ? nullptr : &*found;
}

bool Operation::takesOneIdAtATime() const {
    return std::ranges::any_of(parameters, [](const Parameter& parameter) {
        return parameter.type == ParameterType::Texts && !parameter.isOption();
    });
}

QList<CommandLine> Operation::commandLines(const Inputs& inputs) const {
    if (command.isEmpty()) {
        return {};
    }
    const Parameter* many = listedItems();
    if (many == nullptr) {
        return {commandLine(command, inputs)};
    }
    QList<CommandLine> lines;
    QList<QList<Record>> batches = inBatches(inputs.items(many->name), takesOneIdAtATime() ? 1 : mostIdsInALine);
    std::ranges::stable_sort(batches, {},
                             [many](const QList<Record>& batch) { return many->kinds.indexOf(batch.first().kind()); });
    for (const QList<Record>& batch : std::as_const(batches)) {
        lines << commandLine(command, Inputs(inputs).setItems(many->name, batch));
    }
    return lines;
}

const Operation& Catalog::operator[](const QString& command) const {
    const auto found = std::ranges::find(operations, command, &Operation::command);
    if (found == operations.end()) {
        qFatal("No operation has the command %s", qPrintable(command));
    }
    return *found;
}

Task<Plan> runPlanner(Site* site, Operation operation, Inputs inputs, std::stop_token stop) {
    const Freshness wanted = operation.choosesFrom ? operation.choosesFrom(inputs) : Freshness();
    QList<ItemRef> holders;
    if (operation.choosesByConnections) {
        // Before the sync, so that the items that it finds to be new are not read twice.
        holders = co_await site->ask(itemsWithEditableConnections);
    }
    Freshened fresh = co_await freshen(site, wanted, stop);
    if (!fresh.hasFailed) {
        fresh.add(co_await freshenConnections(site, holders, stop));
    }
    Plan plan;
    if (operation.planWithServer) {
        plan = co_await operation.planWithServer(site, inputs, stop);
    } else {
        const auto planned = site->cache().read(
            [make = operation.planFromCache, inputs](Database& database) { return make(database, inputs); }, stop);
        plan = co_await planned;
    }
    noteFreshness(plan, fresh);
    co_return plan;
}

void noteFreshness(Plan& plan, const Freshened& fresh) {
    if (!fresh.problem.isEmpty()) {
        plan.notes.removeAll(plan.unread);
        // A note from an earlier read already ends with the consequence.
        plan.unread = joinSentences(
            {plan.unread.contains(fresh.problem) ? QString() : fresh.problem,
             plan.unread.isEmpty() ? Tr::tr("As a result, this plan may leave something out.") : plan.unread});
        plan.notes.prepend(plan.unread);
        plan.fallsShort = true;
    }
}

void addNamePremises(QList<Step>& steps, const QList<ChosenItem>& chosen, bool toAll) {
    QHash<QString, std::shared_ptr<Premise>> byId;
    for (const auto& [item, typed, version] : chosen) {
        if (!typed.isEmpty() && typed.trimmed().toLower() != item.id()) {
            byId[item.id()] = stillNamed(item.ref(), typed);
        }
    }
    if (byId.isEmpty()) {
        return;
    }
    for (Step& step : steps) {
        for (const QString& id : toAll ? byId.keys() : step.ids().values()) {
            if (byId.contains(id)) {
                step.premises.prepend(byId[id]);
            }
        }
    }
}

void addVersionPremises(QList<Step>& steps, const QList<ChosenItem>& chosen) {
    QHash<QString, const ChosenItem*> byId;
    for (const ChosenItem& each : chosen) {
        if (!each.version.isEmpty() && each.item.stream().column(field::version) != nullptr) {
            byId[each.item.id()] = &each;
        }
    }
    for (Step& step : steps) {
        if (const ChosenItem* listed = byId.value(step.item.id)) {
            // A table or column is not read as an item. Its step compares the description itself.
            if (!assetKinds.contains(step.item.kind())) {
                step.premises.prepend(hasVersion(listed->version));
            }
            if (listed->version != versionOf(listed->item) && step.isOpen()) {
                step.status = StepStatus::Conflict;
                step.reason = changedSinceExport();
            }
        }
    }
}

QString confirmationFor(const QList<Record>& items) {
    return items.size() == 1 ? items.first().name() : namesOf(items);
}

} // namespace tw
