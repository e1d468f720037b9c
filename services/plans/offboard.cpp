#include "services/plans/offboard.h"

#include "services/access/capabilities.h"
#include "services/core/text.h"
#include "services/plans/edits.h"
#include "services/plans/people.h"
#include "services/tableau/listing.h"

namespace tw {
namespace {

/// The rows of a list whose column holds the user. A filter by owner can silently match nothing, so all are read.
Task<QList<Record>> readRowsOf(Site* site, const Stream* kind, QString column, QString userId, std::stop_token stop) {
    const SignIn signIn = co_await site->open(stop);
    if (signIn.server.apiVersion < ApiVersion{3, kind->minorApiVersion}) {
        co_return QList<Record>();
    }
    const ListRequest request{.stream = kind, .stop = stop};
    auto [list, error] = co_await attempt(readWholeList(&site->session(), request));
    if (error && !error->isFeatureOff()) {
        throw Error(*error);
    }
    if (!error && !list.whole && column == "owner_id") {
        throw Error(
            Fault::Refused,
            Tr::tr("Tableau's list of %1 is incomplete, so something they own could be missed. Try again later.")
                .arg(kind->plural.toLower()));
    }
    list.records.removeIf([&](const Record& each) { return each.text(column) != userId; });
    co_return list.records;
}

} // namespace

Task<Plan> planOffboard(Site* site, Record leaver, Record successor, bool remove, std::stop_token stop) {
    const SignIn signIn = co_await site->open(stop);
    if (leaver.id() == successor.id() || leaver.id() == signIn.userId) {
        throw Error(
            Fault::BadInput,
            leaver.id() == successor.id()
                ? Tr::tr("The successor must be someone else.")
                : Tr::tr("That is the account which Tabwarden is signed in with. Use another administrator's."));
    }
    QList<Step> steps;
    for (const Stream* kind : streams({"projects", "workbooks", "datasources", "flows", "custom_views"})) {
        const QList<Record> owned = co_await readRowsOf(site, kind, "owner_id", leaver.id(), stop);
        const int needed = rankOf(kind->kind == "project" ? "ExplorerCanPublish" : "Viewer");
        if (const QString role = successor.text("site_role"); !owned.isEmpty() && rankOf(role) < needed) {
            throw Error(
                Fault::BadInput,
                Tr::tr("%1 is %2, and so cannot own %3. Choose another successor, or change their site role first.")
                    .arg(successor.name(), roleLabel(role), kind->plural.toLower()));
        }
        for (const Record& item : owned) {
            steps << editStep(site->database(), item, {{"owner_id", successor.id()}});
        }
    }
    Step last = remove ? removeUserStep(leaver) : editStep(site->database(), leaver, {{"site_role", "Unlicensed"}});
    last.needs.resize(steps.size());
    std::iota(last.needs.begin(), last.needs.end(), 0);
    const QList<Record> subscriptions =
        co_await readRowsOf(site, &stream("subscriptions"), "user_id", leaver.id(), stop);
    QStringList names;
    std::ranges::transform(subscriptions, std::back_inserter(names), &Record::name);
    if (!names.isEmpty()) {
        last.warning = joinSentences(
            {last.warning, Tr::tr("These subscriptions of theirs will stop: %1.").arg(someOf(names, 50))});
    }
    Plan plan = makePlan(Tr::tr("Offboard %1").arg(inQuotes(leaver.name())), steps << last);
    plan.command = CommandLine{"offboard", {leaver.id()}, {{"--to", successor.id()}}}.addFlag("--remove", remove);
    plan.notes << Tr::tr("Not looked at: collections, virtual connections, alerts, metrics, subscriptions that they "
                         "made for others, and the recycle bin.");
    co_return plan;
}

Task<Plan> planRemoveUser(Site* site, Record user, std::stop_token stop) {
    const Record nobody = withValues(Record(stream("users")), {{"id", "nobody"}, {"site_role", "Creator"}});
    const Plan plan = co_await planOffboard(site, user, nobody, true, stop);
    if (plan.steps.size() > 1) {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 owns %2. Use `offboard --remove`, which hands them over first.")
                        .arg(inQuotes(user.name()), countOf(plan.steps.size() - 1, Tr::tr("item"), Tr::tr("items"))));
    }
    co_return plan;
}

} // namespace tw
