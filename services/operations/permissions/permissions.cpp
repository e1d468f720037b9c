#include "services/operations/permissions/permissions.h"

#include "services/access/capabilities.h"
#include "services/access/model.h"
#include "services/access/rulelists.h"
#include "services/operations/common/operation.h"
#include "services/operations/common/premises.h"
#include "services/operations/permissions/setrules.h"
#include "services/sync/rulesync.h"

namespace tw {
namespace {

/// An access model with the rules of the items and their projects. Rules that the cache lacks are read from the server.
Task<AccessModel> modelWithRules(Site* site, QList<Record> items, std::stop_token stop) {
    const QStringList ids = idsOf(items);
    const auto load = [ids](Database& database) { return loadAccessModel(database, ids); };
    const AccessModel known = co_await site->ask(load);
    items.removeIf([&known](const Record& each) {
        const AccessModel::Item* item = known.find(each.id());
        return item == nullptr ||
               (known.rules.contains(each.id()) &&
                (item->kind == Kind::Project || known.rules.contains(each[field::projectId]))) ||
               !known.holdsOwnRules(*item);
    });
    auto all = forEachIndex(items.size(), site->connection().parallel,
                            [&](qsizetype index) { return refreshRules(site, items[index].ref(), stop); });
    co_await all;
    if (items.isEmpty()) {
        co_return known;
    }
    co_return co_await site->ask(load);
}

Rules ownRulesOf(const AccessModel& model, const Record& record) {
    const AccessModel::Item* item = model.find(record.id());
    if (item == nullptr) {
        throw Error(Fault::BadInput, Tr::tr("%1 has no permissions. Only these kinds of item have them: %2.")
                                         .arg(inQuotes(record.name()), kindNames(securedKinds())));
    }
    if (const QString why = whyNotEditable(model, *item); !why.isEmpty()) {
        throw Error(Fault::BadInput, why);
    }
    return model.rulesOver(*item).value_or(Rules());
}

Operation setRuleOperation() {
    Operation operation{.command = "permission set", .help = Tr::tr("Allow, deny or unset one capability")};
    operation.entries = {{.id = "editRules",
                          .text = Tr::tr("Edit permissions…"),
                          .menu = Menu::Permissions,
                          .icon = "shield-lock",
                          .selection = securedKinds()}};
    const auto item = operation.subject(securedKinds());
    const RuleRowInput row(operation);
    const auto capability =
        operation.text({.name = "CAPABILITY", .help = Tr::tr("Such as Read or ViewUnderlyingData")});
    const auto mode = operation.text({.name = "MODE", .help = Tr::tr("allow, deny or unset")});
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        static const QHash<QString, QString> modes{{"allow", "Allow"}, {"deny", "Deny"}, {"unset", ""}};
        if (!modes.contains(in[mode].toLower())) {
            throw Error(Fault::BadInput, Tr::tr("Give a capability, followed by allow, deny or unset."));
        }
        RuleKey key = row.read(in, in[item]);
        key.capability = parseCapability(kindInScope(key.scope, in[item].kind()), in[capability]);
        return planSetRules(site, in[item], {{key, modes[in[mode].toLower()]}}, stop);
    };
    return operation;
}

Operation resetRulesOperation() {
    const Kinds kinds{Kind::Workbook, Kind::View, Kind::Datasource, Kind::Flow};
    Operation operation{.command = "permission reset",
                        .help = Tr::tr("Reset items to their project's default permissions")};
    operation.entries = {{.id = "resetRules",
                          .text = Tr::tr("Reset permissions to project defaults…"),
                          .menu = Menu::Permissions,
                          .selection = kinds}};
    operation.unfitListed = [](Database& database) {
        return [model = loadItems(database)](const Record& item) {
            return model.find(item.id()) != nullptr && !model.holdsOwnRules(*model.find(item.id()));
        };
    };
    const auto items = operation.subjects(kinds);
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planResetRules(site, in[items], stop);
    };
    return operation;
}

} // namespace

RuleRowInput::RuleRowInput(Operation& operation)
    : m_user(operation.item({.name = "--user", .help = Tr::tr("For this user"), .kinds = {Kind::User}})),
      m_group(operation.item({.name = "--group", .help = Tr::tr("For this group"), .kinds = {Kind::Group}})),
      m_set(operation.item({.name = "--group-set", .help = Tr::tr("For this group set"), .kinds = {Kind::GroupSet}})),
      m_defaultFor(operation.text(
          {.name = "--default-for",
           .help = Tr::tr("Change a project's default permissions for this kind: workbook, datasource or flow"),
           .valueName = "KIND"})) {}

RuleKey RuleRowInput::read(const Inputs& in, const Record& item) const {
    QList<Record> grantees{in[m_user], in[m_group], in[m_set]};
    grantees.removeIf([](const Record& grantee) { return grantee.isNull(); });
    if (grantees.size() != 1) {
        throw Error(Fault::BadInput, Tr::tr("Give exactly one of --user, --group and --group-set."));
    }
    RuleKey key{ownScope, kindName(grantees.first().kind()), grantees.first().id()};
    if (in.given(m_defaultFor)) {
        const auto kind = std::ranges::find(contentKinds, in[m_defaultFor].toLower(), kindName);
        if (item.kind() != Kind::Project || kind == contentKinds.end()) {
            throw Error(Fault::BadInput,
                        Tr::tr("--default-for applies only to a project, and takes workbook, datasource or flow."));
        }
        key.scope = defaultScope(*kind);
    }
    return key;
}

Task<Plan> planSetRules(Site* site, Record item, Rules change, std::stop_token stop) {
    for (const auto& [key, mode] : change.asKeyValueRange()) {
        if (key.capability == "ProjectLeader" && mode == "Deny") {
            throw Error(Fault::BadInput, Tr::tr("Project Leader cannot be denied. Unset it instead."));
        }
    }
    const QList<Record> items{item};
    const AccessModel model = co_await modelWithRules(site, items, stop);
    const Step step = co_await site->ask(setRulesStep, item.ref(), item.name(), ownRulesOf(model, item), change);
    co_return makePlan(Tr::tr("Change the permissions of %1").arg(namesOf(items)), {step});
}

Task<Plan> planResetRules(Site* site, QList<Record> items, std::stop_token stop) {
    // A sync can miss a change to a project's defaults for a day.
    QList<ItemRef> projects;
    for (const Record& item : std::as_const(items)) {
        if (const ItemRef project(Kind::Project, item[field::projectId]);
            !project.id.isEmpty() && !projects.contains(project)) {
            projects << project;
        }
    }
    co_await site->open(stop);
    co_await readRulesOfAll(site, projects, stop);
    const AccessModel model = co_await modelWithRules(site, items, stop);
    QList<Step> steps;
    for (const Record& item : std::as_const(items)) {
        const Rules current = ownRulesOf(model, item);
        const QString projectId = item[field::projectId];
        const std::shared_ptr<const Rules> project = model.rules.value(projectId);
        if (!project) {
            throw Error(Fault::BadInput, Tr::tr("%1 has no project defaults to be reset to. Only workbooks, views, "
                                                "data sources and flows have them.")
                                             .arg(inQuotes(item.name())));
        }
        const QString scope = defaultScope(item.kind());
        const Rules defaults = copyScope(*project, scope);
        const Rules wanted = item.kind() == Kind::View ? rulesFor(Kind::View, defaults) : defaults;
        const Step reset = co_await site->ask(resetRulesStep, item, current, wanted);
        Step& step = steps.emplace_back(reset);
        const ItemRef placed =
            item.kind() == Kind::View ? ItemRef(Kind::Workbook, item[field::workbookId]) : item.ref();
        step.premises = {hasValues(placed, {{field::projectId, projectId}}),
                         hasRules({Kind::Project, projectId}, model.nameOf(projectId), scope, *project)};
    }
    co_return makePlan(Tr::tr("Reset the permissions of %1").arg(namesOf(items)), steps);
}

void declarePermissions(Catalog& catalog) {
    catalog.operations << setRuleOperation() << resetRulesOperation();
    addRuleSteps(catalog.types);
}

} // namespace tw
