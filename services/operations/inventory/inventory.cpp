#include "services/operations/inventory/inventory.h"

#include "services/core/text.h"
#include "services/operations/common/premises.h"
#include "services/operations/inventory/parts.h"

namespace tw {
namespace {

constexpr qsizetype mostBelongingsNamed = 25;

Values columnsOf(const Record& item) {
    QStringList keys = describingColumns(item.kind());
    keys << field::showTabs << field::contentUrl << field::useRemoteQueryAgent << field::encryptExtracts
         << field::grantLicenseMode;
    return Values::of(item, keys);
}

Belonging fromSaved(const QString& partName, const SavedRules& saved) {
    return {.part = partName,
            .item = saved.item,
            .name = saved.name,
            .view = partName == part::rules && saved.item.kind() == Kind::View ? saved.name : QString(),
            .rules = saved.rules};
}

QString quotedNamesOf(const QList<Belonging>& belongings) {
    QStringList names;
    QHash<QString, int> counts;
    for (const Belonging& each : belongings) {
        const bool isLogin = each.part == part::password || each.part == part::connection;
        const QString name = isLogin ? each.name : inQuotes(each.name);
        names << (counts.contains(name) ? QStringList() : QStringList{name});
        counts[name] += isLogin ? 0 : 1;
    }
    for (QString& name : names) {
        name = counts[name] > 1 ? Tr::tr("%1 (%2 of that name)").arg(name, QString::number(counts[name])) : name;
    }
    return someOf(names, mostBelongingsNamed);
}

Task<> tryToList(StepRun run, Kind kind) {
    co_await attempt(run.reads().listEvenInPart(kind));
}

Task<> readPart(const InventoryPart* part, Stocktaking* taking) {
    const std::optional<Error> error = co_await attempt(part->read(taking));
    if (!error || error->isFeatureOff()) {
        co_return;
    }
    const bool isRefused = error->fault() == Fault::Refused || error->fault() == Fault::MissingScope;
    const QString text = Tr::tr("Its %1 could not be read. %2").arg(part->plural, error->message());
    if (!isRefused || part->putBack != nullptr) {
        throw error->withMessage(text);
    }
    taking->inventory.doubts.append({part->name, text});
}

} // namespace

void Inventory::Doubt::code(Codec& codec) {
    codec("part", part);
    codec("text", text);
}

QList<Belonging> Inventory::ofPart(const QString& part) const {
    QList<Belonging> found = belongings;
    found.removeIf([&part](const Belonging& each) { return each.part != part; });
    return found;
}

bool Inventory::isSureOf(const QString& part) const {
    return std::ranges::count(doubts, part, &Doubt::part) == 0;
}

Inventory Inventory::ofViews(const QStringList& names) const {
    Inventory some{.belongings = belongings};
    some.belongings.removeIf([&names](const Belonging& each) { return !names.contains(each.view); });
    return some;
}

void Inventory::setRules(const QList<SavedRules>& rules) {
    belongings.removeIf([](const Belonging& each) { return each.part == part::rules; });
    for (const SavedRules& saved : rules) {
        belongings << fromSaved(part::rules, saved);
    }
}

QStringList Inventory::keys() const {
    QStringList all;
    std::ranges::transform(belongings, std::back_inserter(all), &Belonging::key);
    for (const Doubt& doubt : doubts) {
        all << "doubt " + doubt.part;
    }
    all.removeAll(QString());
    return all;
}

void Inventory::code(Codec& codec, Kind kind) {
    codec.columns(values, kind);
    codec("tags", tags);
    codec("lock_id", lockId);
    codec("views", views);
    codec("belongings", belongings);
    codec("doubts", doubts);

    // Up to record format 7, these three parts had keys of their own.
    QList<SavedRules> rules;
    QList<SavedRules> grants;
    QMap<QString, QString> members;
    codec("overwritten", rules);
    codec("grants", grants);
    codec("members", members);
    for (const SavedRules& saved : std::as_const(rules)) {
        belongings << fromSaved(part::rules, saved);
    }
    for (const SavedRules& saved : std::as_const(grants)) {
        belongings << fromSaved(part::grant, saved);
    }
    for (const auto& [id, name] : members.asKeyValueRange()) {
        belongings.append({.part = part::member, .item = {Kind::User, id}, .name = name});
    }
}

Task<> readListsAhead(StepRun run, Kind kind) {
    const Kinds lists = kind == Kind::Workbook ? Kinds{Kind::Project,      Kind::Datasource, Kind::ExtractRefreshTask,
                                                       Kind::Subscription, Kind::DataAlert,  Kind::CustomView}
                                               : Kinds();
    auto reading = forEachIndex(lists.size(), int(lists.size()) + 1,
                                [&](qsizetype index) { return tryToList(run, lists[index]); });
    co_await attempt(std::move(reading));
}

Task<Inventory> takeInventory(StepRun run, Record item, Extent extent) {
    Stocktaking taking{.run = run, .item = item, .extent = extent, .inventory = {columnsOf(item), item.tags()}};
    if (contentKinds.contains(item.kind())) {
        const ProjectTree tree = co_await run.reads().projects();
        taking.inventory.lockId = tree.lockOver(item[field::projectId]);
    }
    if (item.kind() == Kind::Workbook) {
        taking.views = co_await run.readAll(Kind::View, item.ref());
    }
    for (const Record& view : std::as_const(taking.views)) {
        taking.inventory.views[view.name()] = view.id();
    }
    QList<const InventoryPart*> parts;
    for (const InventoryPart& part : inventoryParts()) {
        if (part.holders.contains(item.kind()) && (part.isPreviewed || extent != Extent::Preview)) {
            parts << &part;
        }
    }
    // Side by side, so that no part waits for another's list of the whole site.
    std::vector<Stocktaking> takings(parts.size(), taking);
    auto reading = forEachIndex(parts.size(), int(parts.size()),
                                [&](qsizetype index) { return readPart(parts[index], &takings[index]); });
    co_await reading;
    for (const Stocktaking& each : takings) {
        taking.inventory.belongings << each.inventory.belongings;
        taking.inventory.doubts << each.inventory.doubts;
    }
    if (extent == Extent::Preview) {
        // What an earlier step hands over or deletes will not be there to lose.
        taking.inventory.belongings.removeIf([&run](const Belonging& each) {
            return std::ranges::any_of(run.plan().stepsByItem.value(each.item.id), [&](qsizetype index) {
                const Step& other = run.plan().steps[index];
                const bool staysAReader = each.part == part::reader && !std::holds_alternative<Removal>(other.effect());
                return index < run.index() && !staysAReader && each.part != part::alertPlace &&
                       each.part != part::membership;
            });
        });
    }
    co_return std::as_const(taking.inventory);
}

QList<Warning> lossWarnings(const Inventory& inventory, bool canBeUndone) {
    QList<Warning> warnings;
    QStringList restorable;
    for (const InventoryPart& part : inventoryParts()) {
        QList<Belonging> lost;
        QList<Belonging> kept;
        for (const Belonging& each : part.isPreviewed ? inventory.ofPart(part.name) : QList<Belonging>()) {
            (canBeUndone && canBePutBack(each) ? kept : lost) << each;
        }
        if (!kept.isEmpty()) {
            restorable << Tr::tr("%1 (%2)").arg(part.plural, quotedNamesOf(kept));
        }
        if (lost.isEmpty() || part.name == part::connection) {
            continue;
        }
        if (part.name == part::reader) {
            warnings.append({Tr::tr("These workbooks or flows read this data source, and will stop working: %1.")
                                 .arg(quotedNamesOf(lost)),
                             Tr::tr("Workbooks or flows read these data sources, and will stop working. Select a step "
                                    "to see which.")});
            lost.removeIf([](const Belonging& each) { return !each.isLost; });
            if (!lost.isEmpty() && canBeUndone) {
                warnings.append({Tr::tr("An undo cannot reconnect these, because they are flows, are in a personal "
                                        "space or cannot be opened by this account: %1.")
                                     .arg(quotedNamesOf(lost))});
            }
        } else if (part.name == part::metric) {
            warnings.append({Tr::tr("These Pulse metrics read this data source, and will stop working. An undo cannot "
                                    "reconnect them: %1.")
                                 .arg(quotedNamesOf(lost)),
                             Tr::tr("Pulse metrics read these data sources, and an undo cannot reconnect them. Select "
                                    "a step to see which.")});
        } else {
            warnings.append(
                {Tr::tr("An undo cannot bring back these %1: %2.").arg(part.plural, quotedNamesOf(lost)),
                 Tr::tr("Some of these items have %1 that an undo cannot bring back. Select a step to see which.")
                     .arg(part.plural)});
        }
    }
    for (const Inventory::Doubt& doubt : inventory.doubts) {
        warnings.append({doubt.text});
    }
    if (!restorable.isEmpty()) {
        warnings.append({Tr::tr("These are deleted too, and an undo recreates them: %1.").arg(restorable.join("; ")),
                         Tr::tr("Refresh tasks, subscriptions, labels or memberships are deleted with these items, and "
                                "an undo recreates them. Select a step to see which.")});
    }
    return warnings;
}

void requireNothingNew(const Inventory& inventory, const QStringList& known, Extent extent) {
    const QSet<QString> keys(known.begin(), known.end());
    QStringList found;
    for (const InventoryPart& part : inventoryParts()) {
        QList<Belonging> added = inventory.ofPart(part.name);
        added.removeIf([&keys](const Belonging& each) { return each.key.isEmpty() || keys.contains(each.key); });
        if (!added.isEmpty() && !keys.contains(part.name) && (part.isPreviewed || extent != Extent::Preview)) {
            found << Tr::tr("%1 (%2)").arg(part.plural, quotedNamesOf(added));
        }
    }
    if (!found.isEmpty()) {
        throw Error(
            Fault::Conflict,
            joinSentences(
                {Tr::tr("Someone has added or changed these in the meantime, and they would be lost or broken: %1.")
                     .arg(found.join("; ")),
                 lookAgain()}));
    }
    for (const Inventory::Doubt& doubt : inventory.doubts) {
        if (!keys.contains("doubt " + doubt.part) && !keys.contains(doubt.part)) {
            throw Error(Fault::Refused, doubt.text);
        }
    }
}

bool canBePutBack(const Belonging& belonging) {
    return !belonging.isLost && partNamed(belonging.part).putBack != nullptr;
}

Step putBackStep(Database& database, const ItemRef& item, const QString& name, const Belonging& belonging) {
    return partNamed(belonging.part).putBack(database, item, name, belonging);
}

QList<Step> putBackSteps(Database& database, const ItemRef& item, const QString& name, const Inventory& inventory) {
    QList<Step> steps;
    for (const InventoryPart& part : inventoryParts()) {
        for (const Belonging& each : inventory.ofPart(part.name)) {
            if (canBePutBack(each)) {
                steps.emplace_back(putBackStep(database, item, name, each)).partOf = item.id;
            }
        }
    }
    return steps;
}

} // namespace tw
