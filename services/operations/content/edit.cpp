#include "services/operations/content/edit.h"

#include "services/access/capabilities.h"
#include "services/core/text.h"
#include "services/operations/common/premises.h"
#include "services/operations/content/describeasset.h"
#include "services/operations/content/editchange.h"

namespace tw {
namespace {

/// The new owner's site role is high enough for the step's item.
class CanOwn : public Premise {
public:
    explicit CanOwn(QString userId = {}) : m_userId(std::move(userId)) {}

    QString name() const override { return "can_own"; }
    void code(Codec& codec) override { codec("user_id", m_userId); }
    void visitIds(const IdVisitor& visit) override { visit(m_userId); }

    Task<QString> objection(StepRun run) const override {
        const Record user = co_await run.reads().item(ItemRef(Kind::User, m_userId));
        if (user.isNull()) {
            co_return Tr::tr("The new owner has been removed from the site. Choose another.");
        }
        const QString role = user[field::siteRole];
        if (rankOf(role) >= rankOf(lowestRoleToOwn(run.step().item.kind()))) {
            co_return QString();
        }
        co_return Tr::tr("The new owner, %1, now has the site role %2, and so cannot own this item. Choose another "
                         "owner, or change their site role.")
            .arg(user.name(), roleLabel(role));
    }

private:
    QString m_userId;
};

void requireSettable(const Stream& kind, const QString& key, const QString& value) {
    const QStringList editable =
        assetKinds.contains(kind.kind) ? QStringList{field::description} : editableColumns(kind.kind);
    if (!editable.contains(key) && describingColumns(kind.kind).contains(key)) {
        throw Error(Fault::BadInput, Tr::tr("Tableau's API cannot rename a flow or change its description. Do that in "
                                            "Tableau, or publish the flow again."));
    }
    if (!editable.contains(key)) {
        throw Error(Fault::BadInput, Tr::tr("The %1 of a %2 cannot be set. What can be set: %3.")
                                         .arg(key, kind.singular.toLower(),
                                              editable.isEmpty() ? Tr::tr("nothing") : editable.join(", ")));
    }
    const QString label = kind.column(key)->label.toLower();
    requireXmlText(value, label);
    if (QStringList{field::name, field::projectId, field::ownerId}.contains(key) && value.trimmed().isEmpty()) {
        throw Error(Fault::BadInput,
                    Tr::tr("A %1 needs its %2, which cannot be cleared.").arg(kind.singular.toLower(), label));
    }
}

} // namespace

Step EditPlanner::step(const Record& item, const Values& after) {
    const Kind kind = item.kind();
    if (assetKinds.contains(kind) && after.keys() == QStringList{field::description}) {
        return describeAssetStep(item, after[field::description]);
    }
    ItemEdit edit{.after = after};
    for (const QString& key : after.keys()) {
        requireSettable(item.stream(), key, after[key]);
        // For these two, null is unknown rather than empty.
        if (!item.value(key).isNull() || (key != field::ownerId && key != field::isCertified)) {
            edit.before.set(key, item.text(key));
        }
    }
    Step step{item.ref(), item.name(), std::make_shared<Edit>(kind, edit), describeEdit(m_database, kind, edit)};
    if (after.has(field::projectId) && item[field::projectId].isEmpty()) {
        step.warning = Tr::tr("An undo cannot move it back into a personal space.");
    }
    for (const Field<QString> key : {placeColumn(kind), field::ownerId}) {
        const std::pair target(int(kind), after[key]);
        if (!after[key].isEmpty() && !m_known->premises.contains(target)) {
            m_known->premises[target] =
                QString(key) == field::ownerId ? premisesOfOwner(kind, after[key]) : premisesOfMove(kind, after[key]);
        }
        step.premises << m_known->premises.value(target);
    }
    return step;
}

Premises EditPlanner::premisesOfMove(Kind kind, const QString& projectId) {
    if (!m_known->projects) {
        m_known->projects = loadAccessModel(m_database, QStringList());
    }
    const ProjectTree& tree = m_known->projects->tree();
    const QStringList line = tree.lineOf(projectId);
    // Without all the projects above it, the cache does not know which lock governs it.
    if (line.isEmpty() || !tree.parentOf(line.last()).isEmpty()) {
        return {};
    }
    const QString lock = tree.lockOver(projectId);
    Premises premises{governedBy(projectId, lock)};
    if (const std::shared_ptr<const Rules> rules = m_known->projects->rules.value(lock)) {
        premises << hasRules({Kind::Project, lock}, tree.pathOf(lock),
                             kind == Kind::Project ? QString() : defaultScope(kind), *rules);
    }
    return premises;
}

Premises EditPlanner::premisesOfOwner(Kind kind, const QString& userId) {
    // An administrator who knowingly gives it to someone with a lower role is left to Tableau's judgement.
    const bool canOwnNow =
        rankOf(findRecord(m_database, {Kind::User, userId})[field::siteRole]) >= rankOf(lowestRoleToOwn(kind));
    return canOwnNow ? Premises{std::make_shared<CanOwn>(userId)} : Premises();
}

Plan planEdits(Database& database, const QList<Record>& items, const Values& after) {
    static const QHash<QString, QString> titles{{"move", Tr::tr("Move %1")},
                                                {"owner", Tr::tr("Change the owner of %1")},
                                                {"role", Tr::tr("Change the site role of %1")},
                                                {"rename", Tr::tr("Rename %1")},
                                                {"describe", Tr::tr("Edit the description of %1")},
                                                {"describe_asset", Tr::tr("Edit the description of %1")},
                                                {"certify", Tr::tr("Change the certification of %1")}};
    EditPlanner planner(database);
    QList<Step> steps;
    for (const Record& item : items) {
        Values values = after;
        if (item.kind() == Kind::Project && values.has(field::projectId)) {
            values.set(field::parentProjectId, after[field::projectId]).remove(field::projectId);
        }
        steps << planner.step(item, values);
    }
    return makePlan(
        titles.value(steps.isEmpty() ? QString() : steps.first().action(), Tr::tr("Change %1")).arg(namesOf(items)),
        steps);
}

Step editOfRemadeStep(Database& database, const ItemRef& remade, const QString& name, const Values& after) {
    const ItemEdit edit{.after = after};
    return {.item = remade,
            .name = name,
            .change = std::make_shared<Edit>(remade.kind(), edit),
            .summary = describeEdit(database, remade.kind(), edit),
            .premises = {asCreated()}};
}

QString lowestRoleToOwn(Kind kind) {
    return kind == Kind::Project ? "ExplorerCanPublish" : "Viewer";
}

void addEditSteps(StepTypes& types) {
    types.addChange<Edit>(Edit::actions());
    types.addPremise<CanOwn>();
    addAssetSteps(types);
}

} // namespace tw
