#include "services/plans/whatif.h"

#include "services/access/capabilities.h"
#include "services/access/evaluator.h"
#include "services/plans/edits.h"
#include "services/plans/rules.h"

namespace tw {
namespace {

using ItemList = QList<const AccessModel::Item*>;

bool isAboutPeople(const Step& step) {
    return step.item.stream->kind == "user" || step.item.stream->kind == "group";
}

QString subjectOf(const Step& step) {
    return step.item.id.isEmpty() ? step.before["was"].toString() : step.item.id;
}

/// What comes out of a lock keeps a copy of the lock's rules.
void copyLockedRules(AccessModel& model, const ItemList& items) {
    QHash<std::pair<QString, QString>, std::shared_ptr<const Rules>> copies;
    for (const AccessModel::Item* item : items) {
        if (const AccessModel::Source source = model.sourceOf(*item); source.locked) {
            std::shared_ptr<const Rules>& copy = copies[{source.holder, source.scope}];
            if (const std::optional<Rules> rules = copy ? std::nullopt : model.rulesOver(*item)) {
                copy = std::make_shared<Rules>(*rules);
            }
            model.rules[item->id] = copy;
        }
    }
}

/// What is published, or leaves a personal space, starts with the project's defaults.
void copyDefaults(AccessModel& model, const QString& id) {
    const AccessModel::Item item = *model.find(id);
    const std::shared_ptr<const Rules> project = model.rules.value(model.tree().rulerOf(item.parent));
    for (const AccessModel::Item* each : model.within(id)) {
        model.rules[each->id] = project ? std::make_shared<Rules>(copyScope(*project, item.kind + 's')) : nullptr;
    }
}

void changeItem(AccessModel& model, const Step& step) {
    const QString id = subjectOf(step);
    if (step.after.contains("rules")) {
        const std::shared_ptr<const Rules> current = model.rules.value(id);
        if (current || step.action != "permission_set") {
            model.rules[id] = std::make_shared<Rules>(rulesAfter(step, current ? *current : Rules()));
        }
        return;
    }
    copyLockedRules(model, model.within(id));
    if (step.item.stream->kind == "project") {
        model.setProjects(model.tree().with(withValues(model.tree().project(id), step.after)));
        return;
    }
    AccessModel::Item& item = *model.find(id);
    const bool wasPersonal = item.parent.isEmpty();
    item.parent = step.after["project_id"].toString(item.parent);
    item.owner = step.after["owner_id"].toString(item.owner);
    if (wasPersonal && !item.parent.isEmpty()) {
        copyDefaults(model, id);
    }
}

void changePeople(AccessModel& model, const Step& step) {
    const QString id = subjectOf(step);
    const QString group = step.after["group_id"].toString();
    if (step.item.stream->kind == "group") {
        model.groups[id] = {step.name, UserSet(model.users.size())};
    } else if (const qsizetype user = model.userIndex(id); user >= 0 && model.groups.contains(group)) {
        model.groups[group].members.setBit(user, step.action == "member_add");
    } else if (user >= 0 && group.isEmpty()) {
        model.users[user].role = step.after["site_role"].toString("Unlicensed");
    }
}

/// One of each set of items that the same people can view.
ItemList representatives(const AccessModel& model) {
    QSet<std::pair<QString, const Rules*>> seen;
    ItemList items;
    for (const AccessModel::Item& item : model.items) {
        const qsizetype before = seen.size();
        seen.insert(likenessOf(model, item));
        if (seen.size() > before) {
            items << &item;
        }
    }
    return items;
}

/// Of all users, or with only one bit for one `user`.
QList<Audience> audiencesOf(const AccessModel& model, const ItemList& items, qsizetype user = -1) {
    static const std::array<Audience, 3> single{
        {{UserSet(1, true), UserSet(1)}, {UserSet(1), UserSet(1)}, {UserSet(1), UserSet(1, true)}}};
    Evaluator evaluator(model, "Read");
    QList<Audience> audiences;
    for (const AccessModel::Item* item : items) {
        audiences << (user < 0 ? evaluator.audienceOf(*item) : single[int(evaluator.decide(user, *item).answer)]);
    }
    return audiences;
}

AccessChange changeOf(const AccessModel& model, const QList<Audience>& before, const QList<Audience>& after,
                      qsizetype user = -1) {
    UserSet gains;
    UserSet loses;
    UserSet unknown;
    for (qsizetype index = 0; index < before.size(); ++index) {
        const UserSet doubt = before[index].unknown | after[index].unknown;
        unknown |= doubt;
        if (before[index].allowed != after[index].allowed) {
            const UserSet changed = (before[index].allowed ^ after[index].allowed) & ~doubt;
            gains |= changed & after[index].allowed;
            loses |= changed & before[index].allowed;
        }
    }
    const auto usersIn = [&](const UserSet& set) {
        QStringList ids;
        for (qsizetype index = 0; index < set.size(); ++index) {
            if (set.testBit(index)) {
                ids << model.users[user < 0 ? index : user].id;
            }
        }
        return ids;
    };
    return {usersIn(gains), usersIn(loses), unknown.count(true) > 0 || model.rules.isEmpty() || model.users.isEmpty()};
}

class Rehearsal {
public:
    explicit Rehearsal(const AccessModel& model) : m_first(model), m_model(model) {
        // Pointers to its items must outlive changes to them.
        m_model.items.detach();
    }

    void play(Step& step) {
        if (isAboutPeople(step)) {
            playOnPeople(step);
        } else if (m_model.find(subjectOf(step)) != nullptr) {
            playOnItem(step);
        } else if (!m_gone.contains(step.item.id)) {
            step.access = {.unsure = true};
        }
    }

    AccessChange total() const {
        ItemList before;
        ItemList after;
        for (const AccessModel::Item& item : m_first.items) {
            if (m_everything || m_model.isWithin(*m_model.find(item.id), m_changed) ||
                m_first.isWithin(item, m_changed)) {
                before << &item;
                after << m_model.find(item.id);
            }
        }
        return changeOf(m_model, audiencesOf(m_first, before), audiencesOf(m_model, after));
    }

    /// The plan makes it again, so nothing is known about it and nothing is missing.
    void expect(const QString& id) { m_gone << id; }

private:
    void playOnItem(Step& step) {
        const ItemList items = m_model.within(step.item.id);
        const QList<Audience> before = audiencesOf(m_model, items);
        changeItem(m_model, step);
        const QList<Audience> after = audiencesOf(m_model, items);
        const qsizetype own = step.item.stream->kind == "workbook" ? 1 : items.size();
        step.access = changeOf(m_model, before.first(own), after.first(own));
        if (const AccessChange views = changeOf(m_model, before.mid(own), after.mid(own));
            own < items.size() && views != *step.access) {
            step.viewAccess = views;
        }
        m_changed << step.item.id;
        m_sample.clear();
    }

    void playOnPeople(Step& step) {
        if (step.action == "user_create") {
            for (AccessModel* model : {&m_first, &m_model}) {
                model->addUser({subjectOf(step), step.name, "Unlicensed"});
            }
        }
        if (m_sample.isEmpty()) {
            m_sample = representatives(m_model);
        }
        const qsizetype user = m_model.userIndex(subjectOf(step));
        const QList<Audience> before = audiencesOf(m_model, m_sample, user);
        changePeople(m_model, step);
        step.access = changeOf(m_model, before, audiencesOf(m_model, m_sample, user), user);
        m_everything = true;
    }

    AccessModel m_first;
    AccessModel m_model;
    ItemList m_sample;
    QSet<QString> m_changed;
    QSet<QString> m_gone;
    bool m_everything = false;
};

} // namespace

bool canChangeAccess(const Step& step) {
    static const QStringList keys{"rules", "project_id", "parent_project_id", "content_permissions", "owner_id"};
    return isAboutPeople(step) ||
           (!step.item.id.isEmpty() && !step.after.contains("view") &&
            securedKinds().contains(step.item.stream->kind) &&
            std::ranges::any_of(keys, [&step](const QString& key) { return step.after.contains(key); }));
}

void addAccessChanges(const AccessModel& model, Plan& plan) {
    Rehearsal rehearsal(model);
    for (Step& step : plan.steps) {
        rehearsal.expect(step.before.value("was").toString());
        if (canChangeAccess(step) && step.status != StepStatus::Done && step.status != StepStatus::Skipped &&
            step.status != StepStatus::Conflict) {
            rehearsal.play(step);
        }
    }
    plan.access = rehearsal.total();
}

} // namespace tw
