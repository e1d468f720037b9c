#include "services/operations/scheduled/subscriptions.h"

#include "services/access/verdict.h"
#include "services/operations/common/operation.h"
#include "services/operations/common/premises.h"
#include "services/operations/scheduled/scheduled.h"
#include "services/sync/rulesync.h"
#include "services/tableau/rows.h"

namespace tw {
namespace {

class SetSuspended : public ItemChange {
public:
    explicit SetSuspended(const QString& action) : m_suspends(action == "subscription_suspend") {}

    static QString actionFor(bool suspends) { return suspends ? "subscription_suspend" : "subscription_resume"; }

    static Step step(const ItemRef& subscription, const QString& name, bool suspends) {
        return {subscription, name, std::make_shared<SetSuspended>(actionFor(suspends)),
                suspends ? Tr::tr("Stop sending this subscription.")
                         : Tr::tr("Resume sending this subscription on its schedule.")};
    }

    QString action() const override { return actionFor(m_suspends); }
    QString heading() const override { return m_suspends ? Tr::tr("Suspend") : Tr::tr("Resume"); }

    Task<Reading> look(StepRun run) override {
        const Record subscription = co_await readItem(run);
        if (subscription.isNull()) {
            co_return Reading::conflict(deletedMeanwhile());
        }
        co_return (subscription[field::suspended] == true) == m_suspends ? Reading::done() : Reading::notDone();
    }

    Task<std::optional<Reading>> send(StepRun run) override {
        const ItemRef item = run.step().item;
        const XmlNode element = elementFor(*item.stream, Values().setFlag(field::suspended, m_suspends));
        const Request request{.method = "PUT", .path = itemPath(item), .body = writeXml({element})};
        co_await run.write(request);
        co_return std::nullopt;
    }

    QList<Step> reverse(const Reversal& reversal) const override {
        return {step(reversal.step.item, reversal.step.name, !m_suspends)};
    }

    QList<CommandLine> commands(const Step& step) const override {
        return {{.command = action().replace('_', ' '), .arguments = {step.item.id}, .takesManyIds = true}};
    }

private:
    bool m_suspends;
};

/// With its one entry, and its subscriptions as the first parameter.
Operation subscriptionOperation(const QString& verb, const QString& help, MenuEntry entry) {
    Operation operation{.command = "subscription " + verb, .help = help};
    entry.id = verb + "Subscription";
    entry.menu = Menu::Subscriptions;
    entry.selection = {Kind::Subscription};
    operation.entries = {entry};
    operation.items({.name = input::subjects, .help = Tr::tr("LUIDs or subjects"), .kinds = {Kind::Subscription}});
    return operation;
}

const Input<QList<Record>> chosenSubscriptions{"ID"};

Operation suspendOperation(bool suspends) {
    Operation operation = suspends
                              ? subscriptionOperation("suspend", Tr::tr("Suspend subscriptions until they are resumed"),
                                                      {.text = Tr::tr("Suspend subscription…"), .icon = "moon-fill"})
                              : subscriptionOperation("resume", Tr::tr("Resume sending suspended subscriptions"),
                                                      {.text = Tr::tr("Resume subscription…"), .icon = "play-fill"});
    operation.planFromCache = [suspends](Database&, const Inputs& in) {
        QList<Step> steps;
        for (const Record& each : in[chosenSubscriptions]) {
            steps.emplace_back(SetSuspended::step(each.ref(), each.name(), suspends)).premises
                << hasValues(each.ref(), Values::of(each, {field::userId, field::contentId}));
        }
        return makePlan((suspends ? Tr::tr("Suspend %1") : Tr::tr("Resume %1")).arg(namesOf(in[chosenSubscriptions])),
                        steps);
    };
    return operation;
}

QStringList contentOf(const QList<Record>& subscriptions) {
    QStringList ids;
    std::ranges::transform(subscriptions, std::back_inserter(ids),
                           [](const Record& each) { return each[field::contentId]; });
    return ids;
}

QList<Step> stepsToGive(const Record& old, const Record& user, Answer mayView) {
    Scheduled copy = Scheduled::of(old);
    copy.values.set(field::userId, user.id());
    QList<Step> steps = replaceScheduledSteps(old, copy, false);
    steps.first().summary = Tr::tr("Create a copy of the subscription for %1.").arg(user.name());
    if (old[field::userId] == user.id()) {
        steps.removeLast();
        steps.first().item = old.ref();
        steps.first().status = StepStatus::Skipped;
        steps.first().reason = Tr::tr("No change needed.");
    } else if (mayView != Answer::Allowed) {
        const QString wording =
            mayView == Answer::Unknown
                ? Tr::tr("It is not known whether %1 may view this content. If not, Tableau will send them nothing.")
                : Tr::tr("%1 may not view this content, so Tableau will send them nothing. Give them access first.");
        steps.first().warning = joinSentences({steps.first().warning, wording.arg(user.name())});
    }
    return steps;
}

QList<Step> stepsToGiveAll(Database& database, const QList<Record>& subscriptions, const Record& user,
                           const QSet<QString>& gained, bool isCurrent) {
    const AccessModel model = loadAccessModel(database, contentOf(subscriptions));
    Explainer viewing(model, "Read");
    const qsizetype recipient = model.userIndex(user.id());
    QList<Step> steps;
    for (const Record& each : subscriptions) {
        const AccessModel::Item* content = model.find(each[field::contentId]);
        Answer mayView = Answer::Unknown;
        if (content != nullptr && model.isWithin(*content, gained)) {
            mayView = Answer::Allowed;
        } else if (content != nullptr && isCurrent && recipient >= 0) {
            mayView = viewing.verdictOn(recipient, *content).answer;
        }
        appendSteps(steps, stepsToGive(each, user, mayView));
    }
    return steps;
}

Task<Plan> planGiving(Site* site, QList<Record> subscriptions, Record user, std::stop_token stop) {
    const QList<Step> steps = co_await giveSubscriptionsSteps(site, subscriptions, user, QSet<QString>(), stop);
    co_return makePlan(Tr::tr("Transfer %1 to %2").arg(namesOf(subscriptions), inQuotes(user.name())), steps);
}

Operation giveOperation() {
    Operation operation = subscriptionOperation(
        "give", Tr::tr("Send subscriptions to someone else instead"),
        {.text = Tr::tr("Transfer subscription…"), .title = Tr::tr("Transfer %1"), .icon = "person-plus"});
    operation.note = Tr::tr("Tabwarden creates a copy with the same settings for the new recipient, and checks it "
                            "before deleting the original.");
    const auto user = operation.item({.name = input::destination,
                                      .help = Tr::tr("The new recipient"),
                                      .label = Tr::tr("Recipient"),
                                      .fieldName = "recipient",
                                      .valueName = "USER",
                                      .required = true,
                                      .kinds = {Kind::User}});
    operation.planWithServer = [user](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planGiving(site, in[chosenSubscriptions], in[user], stop);
    };
    return operation;
}

Operation deleteSubscriptionsOperation() {
    Operation operation = subscriptionOperation("delete", Tr::tr("Delete subscriptions"),
                                                {.text = Tr::tr("Delete subscription…"), .icon = "trash"});
    operation.planFromCache = [](Database&, const Inputs& in) {
        QList<Step> steps;
        std::ranges::transform(in[chosenSubscriptions], std::back_inserter(steps), deleteScheduledStep);
        return makePlan(Tr::tr("Delete %1").arg(namesOf(in[chosenSubscriptions])), steps);
    };
    return operation;
}

} // namespace

Task<QList<Step>> giveSubscriptionsSteps(Site* site, QList<Record> subscriptions, Record user, QSet<QString> gained,
                                         std::stop_token stop) {
    if (subscriptions.isEmpty()) {
        co_return QList<Step>();
    }
    if (user[field::siteRole] == "Unlicensed") {
        throw Error(
            Fault::BadInput,
            Tr::tr("%1 is unlicensed, and so cannot receive subscriptions. Choose someone else.").arg(user.name()));
    }
    const Freshened fresh = co_await freshenAccessTo(site, contentOf(subscriptions), stop);
    co_return co_await site->ask(stepsToGiveAll, subscriptions, user, gained, fresh.problem.isEmpty());
}

void declareSubscriptions(Catalog& catalog) {
    catalog.operations << suspendOperation(true) << suspendOperation(false) << giveOperation()
                       << deleteSubscriptionsOperation();
    catalog.types.addChange<SetSuspended>({SetSuspended::actionFor(true), SetSuspended::actionFor(false)});
}

} // namespace tw
