// Giving items a template, or another item's rules.

#include "services/access/templates.h"

#include "services/access/capabilities.h"
#include "services/access/rulelists.h"
#include "services/operations/common/premises.h"
#include "services/operations/permissions/permissions.h"
#include "services/operations/permissions/setrules.h"
#include "services/operations/rulelists/listedits.h"
#include "services/sync/rulesync.h"

namespace tw {
namespace {

RuleTemplates templatesOfSite(Database& database) {
    return RuleTemplates(database);
}

Task<Plan> planTemplate(Site* site, QList<Record> items, RuleKey row, QString name, std::stop_token stop) {
    const RuleTemplates templates = co_await site->ask(templatesOfSite);
    const auto wanted = [templates, row, name, kind = kindInScope(row.scope, items.first().kind())](
                            const Rules& current) { return templates.applied(current, row.rowId(), kind, name); };
    // A template that the kind lacks is refused before anything is read.
    wanted({});
    QList<ListEdit> edits;
    for (const Record& item : std::as_const(items)) {
        edits.append({item.ref(), row.scope, wanted});
    }
    co_return co_await planListEdits(site, Tr::tr("Change the permissions of %1").arg(namesOf(items)), edits, stop);
}

QList<ListEdit> copyEdits(Database& database, const Record& original, const QList<Record>& items) {
    const Rules copy = rulesFor(original.kind(), rulesToCopy(database, original.id(), original.kind()));
    const AccessModel model = loadAccessModel(database, QStringList{original.id()});
    const AccessModel::Source source = model.sourceOf(*model.find(original.id()));
    const std::shared_ptr<Premise> unchanged =
        hasRules({model.find(source.holder)->kind, source.holder}, model.nameOf(source.holder), source.scope,
                 *model.rules[source.holder]);
    QList<ListEdit> edits;
    for (const Record& item : items) {
        edits.append({item.ref(), ownScope, [copy](const Rules&) { return Rules(copy); }, {unchanged}});
    }
    return edits;
}

Task<Plan> planCopy(Site* site, Record original, QList<Record> items, std::stop_token stop) {
    co_await refreshRules(site, original.ref(), stop);
    const QList<ListEdit> edits = co_await site->ask(copyEdits, original, items);
    co_return co_await planListEdits(
        site, Tr::tr("Give %1 the permissions of %2").arg(namesOf(items), inQuotes(original.name())), edits, stop);
}

Operation templateOperation() {
    Operation operation{.command = "permission template",
                        .help = Tr::tr("Apply one of Tableau's permission templates for a user or group")};
    const auto items = operation.subjects(securedKinds());
    const RuleRowInput row(operation);
    const auto name =
        operation.text({.name = "TEMPLATE", .help = Tr::tr("view, explore, publish, administer, none or denied")});
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planTemplate(site, in[items], row.read(in, in[items].first()), in[name].toLower(), stop);
    };
    return operation;
}

Operation copyOperation() {
    Operation operation{.command = "permission copy",
                        .help = Tr::tr("Copy the permissions that govern one item to other items of the same kind")};
    const auto original = operation.subject(securedKinds());
    const auto items = operation.items({.name = "--to",
                                        .help = Tr::tr("The items to copy the permissions to"),
                                        .valueName = "ID...",
                                        .required = true,
                                        .kinds = securedKinds()});
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planCopy(site, in[original], in[items], stop);
    };
    return operation;
}

} // namespace

void declareRuleTemplates(Catalog& catalog) {
    catalog.operations << templateOperation() << copyOperation();
}

} // namespace tw
