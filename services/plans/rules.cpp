#include "services/plans/rules.h"

#include "services/access/capabilities.h"
#include "services/access/model.h"
#include "services/access/rulestore.h"
#include "services/access/verdict.h"
#include "services/core/text.h"
#include "services/plans/action.h"
#include "services/plans/edits.h"
#include "services/sync/rulesync.h"
#include "services/tableau/listing.h"
#include "services/tableau/permissions.h"

namespace tw {
namespace {

QString describeRules(Database& database, const QString& kind, const Rules& change) {
    QMap<std::pair<QString, QString>, QStringList> parts;
    for (const auto& [key, mode] : change.asKeyValueRange()) {
        parts[{key.rowId(), mode}] << capabilityLabel(key.scope == ownScope ? kind : key.scope.chopped(1),
                                                      key.capability);
    }
    QStringList sentences;
    for (const auto& [which, labels] : parts.asKeyValueRange()) {
        const RuleKey key = RuleKey::of(which.first, {});
        const Record grantee = findRecord(database, {findKind(key.granteeKind), key.granteeId});
        const QString wording = which.second.isEmpty() ? Tr::tr("Unset %1 for %2%3.")
                                                       : (which.second == "Allow" ? Tr::tr("Allow %1 to %2%3.")
                                                                                  : Tr::tr("Deny %1 to %2%3."));
        sentences << wording.arg(
            labels.join(", "), grantee.isNull() ? key.granteeId : grantee.name(),
            key.scope == ownScope ? QString()
                                  : Tr::tr(", as a default for %1").arg(lookOf(key.scope.chopped(1)).plural.toLower()));
    }
    return sentences.join(' ');
}

class SetRules : public Action {
public:
    Task<Seen> read(StepCall call) const override {
        const Record holder = co_await holderOf(call);
        if (holder.isNull()) {
            co_return Seen();
        }
        const auto [rules, error] =
            co_await attempt(readRules(&call.site->session(), holder.ref(), Priority::Interactive, call.stop));
        if (error && !error->isGone()) {
            throw Error(*error);
        }
        co_return error ? Seen() : Seen{holder, rulesToJson(rules)};
    }

    bool isInEffect(const Step& step, const Seen& current) const override {
        return !current.item.isNull() && changeFor(step, current).isEmpty();
    }

    Task<QString> conflict(StepCall call, Seen current) const override {
        if (current.item.isNull()) {
            co_return deletedMeanwhile();
        }
        const Rules now = rulesFromJson(current.more);
        const Rules before = rulesFromJson(call.step.before.value("rules"));
        // An earlier try may have stopped between deleting a rule and adding its opposite.
        const bool changed = call.step.before.contains("rules") &&
                             std::ranges::any_of(changeFor(call.step, current).keys(), [&](const RuleKey& key) {
                                 return now.value(key) != before.value(key) &&
                                        (call.step.status != StepStatus::Unknown || now.contains(key));
                             });
        co_return changed ? Tr::tr("Someone has changed these rules. Look again before you repeat this.") : QString();
    }

    Task<QJsonObject> save(StepCall /*call*/, Seen current) const override {
        co_return QJsonObject{{"rules", current.more}};
    }

    Task<std::optional<Seen>> send(StepCall call, Seen current) const override {
        co_return co_await call.writeAll(
            ruleWrites(current.item.ref(), rulesFromJson(current.more), changeFor(call.step, current)));
    }

    void keep(Store& store, const Step& step, const Seen& seen, bool /*written*/) const override {
        if (!seen.item.isNull()) {
            putRules(store, seen.item.ref(), rulesFromJson(seen.more));
        } else if (!step.after.contains("view")) {
            store.remove(step.item);
        }
    }

    QList<Step> reverse(Database& database, const Step& step) const override {
        const Rules before = rulesFromJson(step.before["rules"]);
        const Rules after = rulesAfter(step, before);
        Step back = setRulesStep(database, step.item, step.name, after, changeBetween(after, before));
        if (step.after.contains("view")) {
            back.after["view"] = step.after["view"];
        }
        return {back};
    }

private:
    /// The step's item or, since a republished workbook's views have new ids, its view of that name. Null if there is
    /// none.
    static Task<Record> holderOf(StepCall call) {
        if (!call.step.after.contains("view")) {
            co_return withValues(Record(*call.step.item.stream), {{"id", call.step.item.id}});
        }
        const ListRequest request{.stream = &stream("views"), .parent = call.step.item, .stop = call.stop};
        const WholeList views = co_await readWholeList(&call.site->session(), request);
        const auto found = std::ranges::find(views.records, call.step.after.value("view").toString(), &Record::name);
        co_return found == views.records.end() ? Record() : *found;
    }

    static Rules changeFor(const Step& step, const Seen& current) {
        const Rules now = rulesFromJson(current.more);
        return changeBetween(now, rulesAfter(step, now));
    }
};

/// With the rules of the items and their projects, which are read if the cache lacks them.
Task<AccessModel> modelWithRules(Site* site, QList<Record> items, std::stop_token stop) {
    const QStringList ids = idsOf(items);
    const AccessModel known = loadAccessModel(site->database(), ids);
    items.removeIf([&known](const Record& each) {
        const AccessModel::Item* item = known.find(each.id());
        return item == nullptr ||
               (known.rules.contains(each.id()) &&
                (item->kind == "project" || known.rules.contains(each.text("project_id")))) ||
               !known.holdsOwnRules(*item);
    });
    auto all = forEachIndex(items.size(), site->connection().parallel,
                            [&](qsizetype index) { return refreshRules(site, items[index].ref(), stop); });
    co_await all;
    co_return items.isEmpty() ? known : loadAccessModel(site->database(), ids);
}

Rules ownRulesOf(const AccessModel& model, const Record& record) {
    const AccessModel::Item* item = model.find(record.id());
    if (item == nullptr) {
        throw Error(Fault::BadInput, Tr::tr("%1 has no permissions. These kinds do: %2.")
                                         .arg(inQuotes(record.name()), securedKinds().join(", ")));
    }
    const AccessModel::Source source = model.sourceOf(*item);
    if (source.personal || source.holder.isEmpty()) {
        throw Error(Fault::BadInput,
                    (source.personal
                         ? Tr::tr("%1 is in a personal space, which has no rules. Move it to a project first.")
                         : Tr::tr("The project or workbook of %1 is not in the cache. Sync first."))
                        .arg(inQuotes(record.name())));
    }
    if (source.holder != item->id) {
        throw Error(Fault::BadInput, Tr::tr("%1 takes its rules from %2. Change them there.")
                                         .arg(inQuotes(record.name()), sourcePhrase(model, *item)));
    }
    return model.rulesOver(*item).value_or(Rules());
}

} // namespace

Task<Plan> planSetRules(Site* site, Record item, Rules change, std::stop_token stop) {
    for (const auto& [key, mode] : change.asKeyValueRange()) {
        if (key.capability == "ProjectLeader" && mode == "Deny") {
            throw Error(Fault::BadInput, Tr::tr("Project Leader cannot be denied. Unset it instead."));
        }
    }
    const QList<Record> items{item};
    const AccessModel model = co_await modelWithRules(site, items, stop);
    co_return makePlan(Tr::tr("Change the rules of %1").arg(namesOf(items)),
                       {setRulesStep(site->database(), item.ref(), item.name(), ownRulesOf(model, item), change)});
}

Task<Plan> planResetRules(Site* site, QList<Record> items, std::stop_token stop) {
    const AccessModel model = co_await modelWithRules(site, items, stop);
    QList<Step> steps;
    for (const Record& item : items) {
        const QString kind = item.stream().kind;
        const Rules current = ownRulesOf(model, item);
        const std::shared_ptr<const Rules> project = model.rules.value(item.text("project_id"));
        if (!project) {
            throw Error(
                Fault::BadInput,
                Tr::tr("%1 has no project defaults to go back to. Only workbooks, views, data sources and flows do.")
                    .arg(inQuotes(item.name())));
        }
        const Rules defaults =
            kind == "view" ? rulesForView(copyScope(*project, "workbooks")) : copyScope(*project, kind + 's');
        steps.append({"permission_reset",
                      item.ref(),
                      item.name(),
                      {{"rules", rulesToJson(current)}},
                      {{"rules", rulesToJson(defaults)}},
                      joinSentences({Tr::tr("Give it the project's default rules."),
                                     describeRules(site->database(), kind, changeBetween(current, defaults))})});
    }
    co_return makePlan(Tr::tr("Reset the rules of %1").arg(namesOf(items)), steps);
}

Step setRulesStep(Database& database, const ItemRef& item, const QString& name, const Rules& current,
                  const Rules& change) {
    return {"permission_set",
            item,
            name,
            {{"rules", rulesToJson(current)}},
            {{"rules", rulesToJson(change)}},
            describeRules(database, item.stream->kind, change)};
}

Step restoreRulesStep(const QJsonValue& saved) {
    return {"permission_restore",        {findKind(saved["kind"].toString()), saved["id"].toString()},
            saved["name"].toString(),    {},
            {{"rules", saved["rules"]}}, Tr::tr("Put back the rules that it had.")};
}

Rules rulesForView(Rules rules) {
    rules.removeIf(
        [](const Rules::iterator& rule) { return findCapability("view", rule.key().capability) == nullptr; });
    return rules;
}

Rules rulesAfter(const Step& step, const Rules& current) {
    return withChange(step.action == "permission_set" ? current : Rules(), rulesFromJson(step.after["rules"]));
}

ActionTable ruleActions() {
    const auto action = std::make_shared<SetRules>();
    return {{"permission_set", action}, {"permission_reset", action}, {"permission_restore", action}};
}

} // namespace tw
