#include "services/operations/inventory/parts.h"

#include "services/access/capabilities.h"
#include "services/core/text.h"
#include "services/operations/inventory/grants.h"
#include "services/operations/inventory/readers.h"
#include "services/operations/labels/labels.h"
#include "services/operations/membership/membership.h"
#include "services/operations/scheduled/scheduled.h"
#include "services/operations/tags/tags.h"
#include "services/tableau/permissions.h"
#include "services/tableau/sidelists.h"

namespace tw {
namespace {

/// Adds a belonging whose key is its id.
Belonging& addBelonging(Stocktaking* taking, const QString& part, const Record& record, const QString& viewId = {}) {
    return taking->inventory.belongings.emplace_back(Belonging{.part = part,
                                                               .item = record.ref(),
                                                               .name = record.name(),
                                                               .view = taking->inventory.views.key(viewId),
                                                               .key = part + ' ' + record.id()});
}

/// The rows of a list of the whole site, which all steps share, that name the item or one of its views.
Task<QList<Record>> listedFor(Stocktaking* taking, QString part, Kind kind, Field<QString> column) {
    const std::shared_ptr<const Listing> listing = co_await taking->run.reads().listEvenInPart(kind);
    if (!listing->whole) {
        taking->inventory.doubts.append(
            {part, Tr::tr("Tableau counts more %1 than it lists, so some that are not named here may be lost.")
                       .arg(partNamed(part).plural)});
    }
    QList<Record> found = listing->where(column, taking->item.id());
    for (const Record& view : std::as_const(taking->views)) {
        found << listing->where(column, view.id());
    }
    co_return found;
}

Task<> readOwnRules(Stocktaking* taking) {
    if (taking->item[field::projectId].isEmpty() || !taking->inventory.lockId->isEmpty()) {
        co_return;
    }
    const QList<Record> holders =
        QList{taking->item} + (taking->item[field::showTabs] == true ? QList<Record>() : taking->views);
    QString ofWorkbook;
    for (const Record& holder : holders) {
        const Rules rules =
            co_await readRules(taking->run.session(), holder.ref(), Priority::Interactive, taking->run.stop());
        const QString digest = digestOf(rulesFor(Kind::View, rules));
        ofWorkbook = holder.kind() == Kind::View ? ofWorkbook : digest;
        Belonging& added = addBelonging(taking, part::rules, holder, holder.id());
        added.rules = rules;
        added.key = digest == ofWorkbook ? QString() : fingerprintOf({}, {holder.name(), digest});
    }
}

Step putRulesBack(Database& /*database*/, const ItemRef& holder, const QString& name, const Belonging& saved) {
    return restoreOnRemadeStep(holder, name, {saved.item, saved.name, saved.rules});
}

Task<> readViewTags(Stocktaking* taking) {
    for (const Record& view : std::as_const(taking->views)) {
        if (!view.tags().isEmpty()) {
            Belonging& added = addBelonging(taking, part::tags, view, view.id());
            added.tags = view.tags();
            added.key = fingerprintOf(view.tags(), {view.name()});
        }
    }
    co_return;
}

Step putTagsBack(Database& /*database*/, const ItemRef& /*holder*/, const QString& /*name*/, const Belonging& saved) {
    return addTagsStep(saved.item, saved.name, saved.tags);
}

Task<> readLabels(Stocktaking* taking) {
    const StepRun run = taking->run;
    const SignIn signIn = co_await run.site().open(run.stop());
    if (signIn.server.apiVersion < ApiVersion{3, stream(Kind::Label).minorApiVersion}) {
        co_return;
    }
    const auto [labels, error] = co_await attempt(readLabelsOf(run.session(), taking->item.ref(), run.stop()));
    if (error) {
        throw absentOr(stream(Kind::Label), *error);
    }
    for (const Record& label : labels) {
        // A data source's certification is among its own columns.
        if (folded(label[field::value]) != "certified" || taking->item.kind() != Kind::Datasource) {
            Belonging& added = addBelonging(taking, part::label, label);
            added.name = sentenceCase(label[field::value]);
            added.values = Values::of(label, {field::value, field::message, field::category});
            added.values.setFlag(field::isActive, label[field::isActive] != false)
                .setFlag(field::isElevated, label[field::isElevated] == true);
            added.key = fingerprintOf({}, {label[field::value], label[field::message]});
        }
    }
}

Step putLabelBack(Database& /*database*/, const ItemRef& holder, const QString& name, const Belonging& saved) {
    return restoreLabelStep(holder, name, saved.values.appliedTo(Record(stream(Kind::Label))));
}

Belonging& addScheduled(Stocktaking* taking, const QString& part, const Record& record) {
    Belonging& added = addBelonging(taking, part, record, record[field::contentId]);
    const auto [values, timing] = Scheduled::of(record);
    added.values = values;
    added.timing = timing;
    added.isLost = !timing.isKnown() || !Scheduled{values, timing}.canBeMade();
    added.key = fingerprintOf({}, {part, added.view, values[field::name], values[field::userId], values[field::type],
                                   timing.scheduleId, timing.describe()});
    return added;
}

Task<> readTasks(Stocktaking* taking) {
    const Field<QString> column = taking->item.kind() == Kind::Workbook ? field::workbookId : field::datasourceId;
    const QList<Record> tasks = co_await listedFor(taking, part::task, Kind::ExtractRefreshTask, column);
    for (const Record& task : tasks) {
        Belonging& added = addScheduled(taking, part::task, task);
        const Timing& timing = added.timing;
        added.name = timing.isShared()  ? task[field::scheduleName]
                     : timing.isKnown() ? timing.describe()
                                        : Tr::tr("on a schedule that Tableau does not report");
    }
}

Task<> readSubscriptions(Stocktaking* taking) {
    const Field<QString> column = taking->item.kind() == Kind::User ? field::userId : field::contentId;
    const QList<Record> subscriptions = co_await listedFor(taking, part::subscription, Kind::Subscription, column);
    for (const Record& subscription : subscriptions) {
        const Record user = co_await taking->run.reads().item(ItemRef(Kind::User, subscription[field::userId]));
        Belonging& added = addScheduled(taking, part::subscription, subscription);
        // Tableau subscribes nobody who is unlicensed, and a custom view cannot be made again.
        added.isLost = added.isLost || user.isNull() || user[field::siteRole] == "Unlicensed" ||
                       !subscription[field::customViewId].isEmpty();
    }
}

Step putScheduledBack(Database& /*database*/, const ItemRef& /*holder*/, const QString& name, const Belonging& saved) {
    Step step = createScheduledStep(saved.item.kind(), saved.part == part::task ? name : saved.name,
                                    {saved.values, saved.timing});
    step.placeholder = saved.item.id;
    return step;
}

Task<> readFlowTasks(Stocktaking* taking) {
    const QList<Record> tasks = co_await listedFor(taking, part::flowTask, Kind::FlowTask, field::flowId);
    for (const Record& task : tasks) {
        const Timing timing = Timing::of(task);
        addBelonging(taking, part::flowTask, task).name =
            timing.isShared() ? task[field::scheduleName] : timing.describe();
    }
}

Task<> readAlerts(Stocktaking* taking) {
    const QList<Record> alerts = co_await listedFor(taking, part::alert, Kind::DataAlert, field::viewId);
    for (const Record& alert : alerts) {
        addBelonging(taking, part::alert, alert, alert[field::viewId]);
    }
}

Task<> readCustomViews(Stocktaking* taking) {
    const Field<QString> column = taking->item.kind() == Kind::User ? field::ownerId : field::viewId;
    const QList<Record> views = co_await listedFor(taking, part::customView, Kind::CustomView, column);
    for (const Record& view : views) {
        addBelonging(taking, part::customView, view, view[field::viewId]);
    }
}

using AlertsByRecipient = QMultiHash<QString, Record>;

Task<> noteRecipients(StepRun run, Record alert, AlertsByRecipient* into) {
    const auto [recipients, error] = co_await attempt(readAlertRecipients(run.session(), alert.ref(), run.stop()));
    if (error && !error->isGone()) {
        throw Error(*error);
    }
    for (const Record& user : recipients.records) {
        into->insert(user.id(), alert);
    }
}

/// Only the reply about one alert names its recipients.
Task<AlertsByRecipient> readAllRecipients(StepRun run) {
    const std::shared_ptr<const Listing> listing = co_await run.reads().list(Kind::DataAlert);
    const QList<Record> alerts = listing->byId().values();
    AlertsByRecipient found;
    auto reading = forEachIndex(alerts.size(), run.site().connection().parallel,
                                [&](qsizetype index) { return noteRecipients(run, alerts[index], &found); });
    co_await reading;
    co_return found;
}

Task<> readAlertPlaces(Stocktaking* taking) {
    auto reading = taking->run.reads().get<AlertsByRecipient>("alert recipients",
                                                              [run = taking->run] { return readAllRecipients(run); });
    const AlertsByRecipient all = co_await reading;
    for (const Record& alert : all.values(taking->item.id())) {
        addBelonging(taking, part::alertPlace, alert);
    }
}

Task<> readLogins(Stocktaking* taking) {
    const QList<Record> connections =
        co_await taking->run.readAll(connectionKindOf(taking->item.kind()), taking->item.ref());
    for (const Record& connection : connections) {
        const Login login = Login::of(connection);
        // A connection to a published data source can embed credentials too, and then lets viewers connect as the
        // publisher.
        for (const auto& [part, isThere] : {std::pair(part::connection, reachesADatabase(connection)),
                                            {part::password, connection[field::embedPassword] == true}}) {
            if (isThere) {
                Belonging& added = addBelonging(taking, part, connection);
                added.name = describeCredentials(connection);
                added.values = Values::of(connection, {field::serverAddress, field::serverPort, field::userName});
                added.key = loginKey(part, login);
                added.isLost = !reachesADatabase(connection) || !takesAPassword(connection);
            }
        }
    }
}

Task<> readNothingMore(Stocktaking* /*taking*/) {
    co_return;
}

Task<> readSourceReaders(Stocktaking* taking) {
    const Readers readers =
        co_await findReaders(&taking->run.site(), &taking->run.reads(), taking->item, taking->run.stop());
    for (const Record& reader : readers.items) {
        Belonging& added = addBelonging(taking, part::reader, reader);
        added.key = reader.id().isEmpty() ? part::reader + ' ' + reader.name() : added.key;
        // Nobody else may publish to a personal space.
        added.isLost = reader.id().isEmpty() || reader[field::projectId].isEmpty();
    }
    if (!readers.doubt.isEmpty()) {
        taking->inventory.doubts.append({part::reader, readers.doubt});
    }
}

Task<> readMetrics(Stocktaking* taking) {
    const QList<Record> metrics = co_await listedFor(taking, part::metric, Kind::PulseMetric, field::datasourceId);
    for (const Record& metric : metrics) {
        addBelonging(taking, part::metric, metric).tags = metric[field::fields];
    }
}

Task<> readGroupSets(Stocktaking* taking) {
    const std::shared_ptr<const Listing> sets = co_await taking->run.reads().list(Kind::GroupSet);
    for (const Record& set : sets->byId()) {
        if (set[field::groupIds].contains(taking->item.id())) {
            addBelonging(taking, part::groupSet, set);
        }
    }
}

Step putBackInSet(Database& /*database*/, const ItemRef& group, const QString& name, const Belonging& set) {
    return joinGroupSetStep(set.item, set.name, group.id, name);
}

Task<> readMembers(Stocktaking* taking) {
    const QList<Record> members = co_await taking->run.readAll(Kind::GroupUser, taking->item.ref());
    for (const Record& member : members) {
        addBelonging(taking, part::member, Record({Kind::User, member.id()}, member.name()));
    }
}

Step putMemberBack(Database& /*database*/, const ItemRef& group, const QString& name, const Belonging& member) {
    return memberStep(member.item, member.name, {group.id, true}, name);
}

Task<> readMemberships(Stocktaking* taking) {
    const QList<Record> groups = co_await taking->run.readAll(Kind::Group, taking->item.ref());
    for (const Record& group : groups) {
        addBelonging(taking, part::membership, group);
    }
}

Task<> readGrants(Stocktaking* taking) {
    const QList<SavedRules> grants =
        co_await findGrants(taking->run, taking->item.id(), taking->extent == Extent::WholeWithCachedRules);
    for (const SavedRules& grant : grants) {
        addBelonging(taking, part::grant, Record(grant.item, grant.name)).rules = grant.rules;
    }
}

Step putGrantBack(Database& database, const ItemRef& /*grantee*/, const QString& name, const Belonging& grant) {
    Step step = setRulesStep(database, grant.item, grant.name, {}, grant.rules);
    step.summary = Tr::tr("Put back the permissions for %1.").arg(inQuotes(name));
    return step;
}

} // namespace

const QList<InventoryPart>& inventoryParts() {
    using enum Kind;
    static const QList<InventoryPart> parts{
        {part::rules, Tr::tr("permission rules"), contentKinds, false, readOwnRules, putRulesBack},
        {part::groupSet, Tr::tr("group set memberships"), {Group}, true, readGroupSets, putBackInSet},
        {part::member, Tr::tr("members"), {Group}, false, readMembers, putMemberBack},
        {part::grant, Tr::tr("permission rules"), {Group, GroupSet}, false, readGrants, putGrantBack},
        {part::tags, Tr::tr("tags of views"), {Workbook}, false, readViewTags, putTagsBack},
        {part::label, Tr::tr("labels"), {Datasource, Flow}, true, readLabels, putLabelBack},
        {part::task, Tr::tr("refresh tasks"), {Workbook, Datasource}, true, readTasks, putScheduledBack},
        {part::subscription, Tr::tr("subscriptions"), {Workbook, User}, true, readSubscriptions, putScheduledBack},
        {part::reader, Tr::tr("workbooks and flows that read it"), {Datasource}, true, readSourceReaders},
        {part::metric, Tr::tr("Pulse metrics"), {Datasource}, true, readMetrics},
        {part::flowTask, Tr::tr("flow schedules"), {Flow}, true, readFlowTasks},
        {part::alert, Tr::tr("alerts"), {Workbook}, true, readAlerts},
        {part::alertPlace, Tr::tr("entries as an alert recipient"), {User}, true, readAlertPlaces},
        {part::customView, Tr::tr("custom views"), {Workbook, User}, true, readCustomViews},
        {part::membership, Tr::tr("group memberships"), {User}, true, readMemberships},
        // One call gives both of these.
        {part::password, Tr::tr("embedded credentials"), contentKinds, true, readLogins},
        {part::connection, Tr::tr("connections"), contentKinds, true, readNothingMore}};
    return parts;
}

const InventoryPart& partNamed(const QString& name) {
    const auto found = std::ranges::find(inventoryParts(), name, &InventoryPart::name);
    if (found == inventoryParts().end()) {
        throw Error(Fault::BadInput, Tr::tr("This plan has saved data of the type %1, which this version of Tabwarden "
                                            "does not know. Upgrade Tabwarden.")
                                         .arg(inQuotes(name)));
    }
    return *found;
}

} // namespace tw
