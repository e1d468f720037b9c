// Reverting what somebody else changed, from the rows of the history.

#include "services/access/model.h"
#include "services/access/rulestore.h"
#include "services/cache/query.h"
#include "services/cache/sitechange.h"
#include "services/core/text.h"
#include "services/operations/common/handles.h"
#include "services/operations/common/operation.h"
#include "services/operations/content/edit.h"
#include "services/operations/people/people.h"
#include "services/operations/permissions/setrules.h"
#include "services/operations/tags/tags.h"
#include "services/sync/rulesync.h"
#include "services/today/agenda.h"

namespace tw {
namespace {

/// The changes to one item that are put back together.
struct Reversion {
    ItemRef item;
    QString name;
    /// The oldest first.
    QList<SiteChange> changes;
    /// The permissions that a locked project overwrote when the item was moved into it.
    std::optional<Rules> overwritten;
};

QString whereToGoInstead(Kind kind, bool isDeletion) {
    if (isDeletion && contentKinds.contains(kind)) {
        return Tr::tr(
            "Restore a deleted item from Tableau's recycle bin or, if Tabwarden has a backup of it, under Content > "
            "Deleted items. On the command line, `backup list` shows the backups and `restore` brings one back.");
    }
    return Tr::tr("Only a change of a site role, permission, membership, owner, project, name, description, tag or "
                  "certification can be put back.");
}

QString whyNotPutBack(const Concern& concern) {
    switch (concern.type) {
    case ConcernType::RefreshFailing:
        return Tr::tr("Mend the cause, and then run the refresh again: see Schedules > Failures. On the command line, "
                      "`job failures` lists the causes.");
    case ConcernType::OpenedWidely:
        return Tr::tr("The earlier permissions have been overwritten. Edit the permissions instead. On the command "
                      "line, use `permission set`.");
    case ConcernType::AdministratorAdded:
        return Tr::tr("This user had no earlier site role. Change their role, or offboard them. On the command line, "
                      "use `user role`.");
    case ConcernType::Changes:
        return Tr::tr("Choose among the changes under History > Site changes. On the command line, give a change_id "
                      "from `changes`.");
    default:
        return whereToGoInstead(concern.item().isNull() ? Kind::User : concern.item().kind(),
                                concern.type == ConcernType::ContentDeleted);
    }
}

ItemRef subjectOf(Database& database, const SiteChange& change) {
    return change.item.kind() == Kind::Permission
               ? itemWithId(database, change.item.parentId)
               : ItemRef(change.item.kind() == Kind::GroupUser ? Kind::User : change.item.kind(), change.item.id);
}

QList<Reversion> reversionsFor(Database& database, const QStringList& ids) {
    QList<qint64> numbers;

    for (const QString& typed : ids) {
        const QString id = typed.trimmed();
        if (const std::optional<Concern> concern = concernWithKey(database, id)) {
            const QList<AgendaRow> open = concern->type == ConcernType::Changes ? QList<AgendaRow>{{*concern}}
                                                                                : rowsStillOpen(database, {*concern});
            if (!open.isEmpty() && !open.first().canPutBack) {
                throw Error(Fault::BadInput,
                            Tr::tr("The row %1 cannot be put back. %2")
                                .arg(inQuotes(concern->name.isEmpty() ? id : concern->name), whyNotPutBack(*concern)));
            }
            numbers << (open.isEmpty() ? QList<qint64>() : concern->changes());
            // One row stands for the openings of an item to all large groups.
            for (const Concern& other : concern->type == ConcernType::OpenedWidely
                                            ? concernsAbout(database, concern->type, concern->id)
                                            : QList<Concern>()) {
                if (other.hiddenUntil.isEmpty() &&
                    other.facts["people"].toInt() >=
                        std::min(concern->facts["people"].toInt(), Policy::Limits().largeGroup)) {
                    numbers << other.changes();
                }
            }
        } else if (id.startsWith("finding-")) {
            throw Error(Fault::BadInput, Tr::tr("A finding cannot be put back. Open its audit, which offers a fix. On "
                                                "the command line, use `audit RULE --fix`."));
        } else if (changesNumbered(database, {id.toLongLong()}).isEmpty()) {
            throw Error(
                Fault::BadInput,
                Tr::tr(
                    "%1 is neither the key of a row of `today` that can be put back, nor a change_id from `changes`.")
                    .arg(inQuotes(id)));
        } else {
            numbers << id.toLongLong()
                    << rowsOfSameEdit(database, changesNumbered(database, {id.toLongLong()}).first());
        }
    }
    QList<Reversion> reversions;
    QHash<QString, qsizetype> byItem;
    for (const SiteChange& change : changesNumbered(database, numbers)) {
        const ItemRef item = subjectOf(database, change);
        if (!change.isDeliberate() || change.field == field::contentPermissions ||
            (change.item.kind() == Kind::Group && change.type == SiteChange::Type::Changed) ||
            (change.item.kind() == Kind::User && change.field != field::siteRole) ||
            (change.item.kind() == Kind::GroupUser && change.type == SiteChange::Type::Changed)) {
            throw Error(Fault::BadInput,
                        Tr::tr("This change to %1 cannot be put back. %2")
                            .arg(inQuotes(change.name),
                                 whereToGoInstead(change.item.kind(), change.type == SiteChange::Type::Removed)));
        }
        if (item.isNull() || keyOf(database, item).stream == nullptr) {
            throw Error(Fault::BadInput,
                        Tr::tr("The change to %1 cannot be put back, because its item is no longer on the site.")
                            .arg(inQuotes(change.name)));
        }
        if (!byItem.contains(item.id)) {
            byItem[item.id] = reversions.size();
            reversions.append({item, findRecord(database, item).name()});
        }
        for (const Concern& opening : concernsAbout(database, ConcernType::OpenedWidely, item.id)) {
            if (opening.facts.contains("overwritten") && opening.changes().contains(change.number)) {
                reversions[byItem[item.id]].overwritten = rulesFromJson(opening.facts["overwritten"]);
            }
        }
        reversions[byItem[item.id]].changes << change;
    }
    return reversions;
}

void markChangedAgain(Step& step) {
    step.status = StepStatus::Conflict;
    step.reason = Tr::tr("This has been changed again since, so it was left alone. Put back the later change instead.");
}

class PutBackPlanner {
public:
    PutBackPlanner(Database& database, const Reversion& reversion)
        : m_database(database), m_reversion(reversion), m_item(findRecord(database, reversion.item)) {}

    QList<Step> steps() {
        // By column, or by group: the first and the last of its changes.
        QMap<QString, std::pair<SiteChange, SiteChange>> spans;
        for (const SiteChange& change : m_reversion.changes) {
            if (change.item.kind() == Kind::Permission) {
                noteRules(change);
                continue;
            }
            const QString key = change.item.kind() == Kind::GroupUser ? change.item.parentId : change.field;
            spans[key] = {spans.contains(key) ? spans[key].first : change, change};
        }
        if (spans.contains(field::isCertified)) {
            addEdit({spans.take(field::isCertified), spans.take(field::certificationNote)});
        }
        for (const auto& [first, last] : std::as_const(spans)) {
            if (first.item.kind() == Kind::GroupUser) {
                addMembership(first);
            } else if (first.field == field::tags) {
                addTags(first, last);
            } else {
                addEdit({{first, last}});
            }
        }
        addRules();
        return m_steps;
    }

private:
    void addEdit(const QList<std::pair<SiteChange, SiteChange>>& spans) {
        Values wanted;
        bool isChangedAgain = false;
        for (const auto& [first, last] : spans) {
            if (first.number > 0) {
                const QString now = plainText(m_item.value(first.field));
                isChangedAgain = isChangedAgain || (now != last.after && now != first.before);
                wanted.set(first.field, first.before);
                requireStillThere(first);
            }
        }
        Step& step = m_steps.emplace_back(EditPlanner(m_database).step(m_item, wanted));
        if (isChangedAgain) {
            markChangedAgain(step);
        } else if (wanted.has(field::projectId) && m_reversion.overwritten) {
            addOverwrittenRules(*m_reversion.overwritten);
        } else if ((wanted.has(field::projectId) || wanted.has(field::parentProjectId)) &&
                   !projectTree(m_database)
                        .lockOver(m_item[field::projectId] + m_item[field::parentProjectId])
                        .isEmpty()) {
            step.warning =
                joinSentences({step.warning, Tr::tr("The locked project has overwritten its permissions, and moving it "
                                                    "back does not restore them. Check them afterwards.")});
        }
    }

    void requireStillThere(const SiteChange& change) const {
        const bool isOfOwner = change.field == field::ownerId;
        const bool refersToItem =
            isOfOwner || change.field == field::projectId || change.field == field::parentProjectId;
        if (refersToItem && !change.before.isEmpty() &&
            keyOf(m_database, {isOfOwner ? Kind::User : Kind::Project, change.before}).stream == nullptr) {
            throw Error(Fault::BadInput,
                        (isOfOwner
                             ? Tr::tr("The earlier owner of %1 is no longer on the site. Choose another owner instead.")
                             : Tr::tr("The project that %1 was in has been deleted. Move it to another instead."))
                            .arg(inQuotes(m_item.name())));
        }
    }

    void addOverwrittenRules(const Rules& earlier) {
        const AccessModel model = loadAccessModel(m_database, QStringList{m_item.id()});
        const Rules imposed = model.rulesOver(*model.find(m_item.id())).value_or(Rules());
        if (const Rules change = changeBetween(imposed, earlier); !change.isEmpty()) {
            const qsizetype move = m_steps.size() - 1;
            m_steps.emplace_back(setRulesStep(m_database, m_item.ref(), m_item.name(), imposed, change)).needs = {move};
        }
    }

    void addTags(const SiteChange& first, const SiteChange& last) {
        const auto setOf = [](const QStringList& tags) { return QSet<QString>(tags.begin(), tags.end()); };
        const QSet<QString> before = setOf(first.listBefore());
        const QSet<QString> after = setOf(last.listAfter());
        const QSet<QString> now = setOf(m_item.tags());
        Record asChanged = m_item;
        asChanged.set(field::tags, last.listAfter());
        QList<Step> steps = planRetag({asChanged}, (before - after).values(), (after - before).values()).steps;
        if (now != after && now != before) {
            std::ranges::for_each(steps, markChangedAgain);
        }
        appendSteps(m_steps, steps);
    }

    void addMembership(const SiteChange& first) {
        const Record group = findRecord(m_database, {Kind::Group, first.item.parentId});
        if (group.isNull()) {
            throw Error(Fault::BadInput,
                        Tr::tr("The membership of %1 cannot be put back, because the group has been deleted.")
                            .arg(inQuotes(m_item.name())));
        }
        appendSteps(m_steps, planMembers(m_database, group, {m_item}, first.type == SiteChange::Type::Removed).steps);
    }

    /// One edit of a rule can be two rows of the history: one of what it allows, and one of what it denies.
    void noteRules(const SiteChange& change) {
        const auto [before, after] = change.rulesAround();
        for (const RuleKey& key : before.keys() + after.keys()) {
            if (before.value(key) == after.value(key)) {
                continue;
            }
            const bool isSameEdit = m_seenAt.value(key) == change.seenAt;
            if (!m_earlier.contains(key) || (isSameEdit && m_earlier[key].isEmpty())) {
                m_earlier[key] = before.value(key);
            }
            if (!isSameEdit || after.contains(key)) {
                m_changedTo[key] = after.value(key);
            }
            m_seenAt[key] = change.seenAt;
        }
    }

    void addRules() {
        if (m_earlier.isEmpty()) {
            return;
        }
        const AccessModel model = loadAccessModel(m_database, QStringList{m_item.id()});
        const AccessModel::Item* item = model.find(m_item.id());
        const Rules now = cachedRulesOf(m_database, m_item.id());
        const Rules change = changeBetween(withChange({}, m_changedTo), withChange({}, m_earlier));
        Step& step = m_steps.emplace_back(setRulesStep(m_database, m_item.ref(), m_item.name(), now, change));
        const bool isGoverned = item != nullptr && !model.holdsOwnRules(*item);
        if (isGoverned || std::ranges::any_of(change.keys(), [&](const RuleKey& key) {
                return now.value(key) != m_changedTo.value(key) && now.value(key) != m_earlier.value(key);
            })) {
            markChangedAgain(step);
        }
    }

    Database& m_database;
    const Reversion& m_reversion;
    Record m_item;
    QList<Step> m_steps;
    Rules m_earlier;
    Rules m_changedTo;
    QMap<RuleKey, QString> m_seenAt;
};

Plan planReversions(Database& database, const QList<Reversion>& reversions) {
    QList<Step> steps;
    QList<Record> items;
    QStringList notes;
    for (const Reversion& reversion : reversions) {
        if (const Record item = findRecord(database, reversion.item); item.isNull()) {
            notes
                << Tr::tr("%1 has just been deleted, so its change cannot be put back.").arg(inQuotes(reversion.name));
        } else {
            appendSteps(steps, PutBackPlanner(database, reversion).steps());
            items << item;
        }
    }
    Plan plan = makePlan(
        items.isEmpty() ? Tr::tr("Put back") : Tr::tr("Put back what was changed in %1").arg(namesOf(items)), steps);
    plan.notes = notes;
    plan.fallsShort = !notes.isEmpty();
    return plan;
}

/// So that a value which has changed again shows as a conflict in the preview, not only when it is applied.
Task<> readAgain(Site* site, Reversion reversion, std::stop_token stop) {
    const bool hasRules =
        reversion.overwritten.has_value() || std::ranges::any_of(reversion.changes, [](const SiteChange& each) {
            return each.item.kind() == Kind::Permission;
        });
    if (hasRules) {
        co_await refreshRules(site, reversion.item, stop);
    } else {
        co_await site->refresh(reversion.item, stop);
    }
}

Task<Plan> planPutBack(Site* site, QStringList ids, std::stop_token stop) {
    const QList<Reversion> reversions = co_await site->ask(reversionsFor, ids);
    co_await site->open(stop);
    auto reading = forEachIndex(reversions.size(), site->connection().parallel,
                                [&](qsizetype index) { return readAgain(site, reversions[index], stop); });
    co_await reading;
    co_return co_await site->ask(planReversions, reversions);
}

} // namespace

void declarePutBack(Catalog& catalog) {
    Operation operation{.command = "put-back", .help = Tr::tr("Revert what somebody else changed")};
    const auto ids = operation.texts({.name = input::changeIds,
                                      .help = Tr::tr("A key from `today`, or a change_id from `changes`"),
                                      .required = true});
    operation.entries = {{.id = "putBack",
                          .text = Tr::tr("Put back…"),
                          .title = Tr::tr("Put back"),
                          .menu = Menu::Undo,
                          .icon = "arrow-counterclockwise",
                          .selection = {Kind::Change}}};
    operation.inputsFromSelection = [](Database&, const QList<Record>& changes) {
        QStringList numbers;
        std::ranges::transform(changes, std::back_inserter(numbers),
                               [](const Record& change) { return change.text(QString("change_id")); });
        return Inputs().set(input::changeIds, numbers);
    };
    operation.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planPutBack(site, in[ids], stop);
    };
    catalog.operations << operation;
}

} // namespace tw
