#include "services/access/whatif.h"

#include "services/access/capabilities.h"
#include "services/access/comparison.h"
#include "services/access/republishing.h"

#include <numeric>

namespace tw {
namespace {

using ItemList = QList<const AccessModel::Item*>;

QList<Standing> standingsOf(Standings& standings, const ItemList& items) {
    QList<Standing> all;
    for (const AccessModel::Item* item : items) {
        all << standings.of(*item);
    }
    return all;
}

/// One of each set of items to which the model's users have the same access.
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

void alterPeople(AccessModel& model, const Alteration& alteration) {
    const Effect& effect = alteration.effect;
    if (alteration.kind == Kind::GroupSet) {
        const auto* edit = std::get_if<GroupSetEdit>(&effect);
        const QStringList kept =
            edit != nullptr && edit->onlyAdds ? model.groupSets.value(alteration.id).groups : QStringList();
        model.groupSets[alteration.id] = {alteration.name, edit != nullptr ? kept + edit->groupIds : QStringList()};
        return;
    }
    if (alteration.kind == Kind::Group) {
        model.groups[alteration.id] = {alteration.name, UserSet(model.users.size())};
        // A deleted group leaves its group sets, so a user no longer has to be in it to belong to them.
        if (std::holds_alternative<Removal>(effect)) {
            for (AccessModel::GroupSet& set : model.groupSets) {
                set.groups.removeAll(alteration.id);
            }
        }
        return;
    }
    const qsizetype user = model.userIndex(alteration.id);
    if (user < 0) {
        return;
    }
    if (const auto* membership = std::get_if<MembershipEdit>(&effect)) {
        if (model.groups.contains(membership->groupId)) {
            model.groups[membership->groupId].members.set(user, membership->isMember);
        }
    } else if (const auto* edit = std::get_if<ItemEdit>(&effect)) {
        model.users[user].role = edit->after[field::siteRole];
    } else if (const auto* creation = std::get_if<Creation>(&effect)) {
        model.users[user].role = creation->values[field::siteRole];
    } else {
        model.users[user].role = "Unlicensed";
    }
}

/// The same text for alterations that do the same to two users.
QString storyOf(const Alteration& alteration) {
    if (const auto* creation = std::get_if<Creation>(&alteration.effect)) {
        return creation->values[field::siteRole];
    }
    const auto* membership = std::get_if<MembershipEdit>(&alteration.effect);
    return membership != nullptr && membership->isMember ? membership->groupId : alteration.id;
}

class WhatIf {
public:
    WhatIf(const AccessModel& model, const QList<Alteration>& alterations)
        : m_model(model), m_alterations(alterations), m_knowsNothing(model.rules.isEmpty() || model.users.isEmpty()) {
        // Pointers to its items must outlive changes to them.
        m_model.items.detach();
        m_forecast.parts.resize(alterations.size());
    }

    AccessForecast run() {
        for (qsizetype index = 0; index < m_alterations.size(); ++index) {
            const Alteration& alteration = m_alterations[index];

            if (!alteration.canChangeAccess()) {
                continue;
            }
            if (alteration.kind == Kind::User) {
                queueUser(index);
                continue;
            }
            alterQueuedUsers();
            if (alteration.kind == Kind::Group && !isInASet(alteration.id)) {
                alterGroup(index);
            } else if (alteration.kind == Kind::Group || alteration.kind == Kind::GroupSet) {
                alterForEverybody(index);
            } else if (std::holds_alternative<Creation>(alteration.effect)) {
                createItem(index);
            } else if (m_model.find(alteration.id) == nullptr) {
                m_forecast.parts[index].access = {.unsure = true};
            } else if (std::holds_alternative<Republication>(alteration.effect)) {
                republishItem(index);
            } else {
                alterItem(index);
            }
        }
        alterQueuedUsers();
        m_forecast.total = changeOf(m_total);
        for (const AccessForecast::Part& part : std::as_const(m_forecast.parts)) {
            m_forecast.total.unsure = m_forecast.total.unsure || (part.access && part.access->unsure);
        }
        return m_forecast;
    }

private:
    /// Everyone who can do anything with a new item gains.
    void createItem(qsizetype index) {
        const Alteration& alteration = m_alterations[index];
        const auto& [values, ownRules] = std::get<Creation>(alteration.effect);
        const bool isProject = alteration.kind == Kind::Project;
        // Its owner will be the signed-in account, which gains nothing that it did not ask for.
        const AccessModel::Item item{.id = alteration.id.isEmpty() ? "new " + QString::number(index) : alteration.id,
                                     .kind = alteration.kind,
                                     .name = alteration.name,
                                     .parent = values[placeColumn(alteration.kind)],
                                     .owner = "signed in",
                                     .showTabs = values[field::showTabs] == "true"};
        const std::shared_ptr<const Rules> rules =
            ownRules ? std::make_shared<Rules>(*ownRules)
                     : copyOf(m_model.tree().templateFor(item.parent), isProject ? ownScope : defaultScope(item.kind));
        setRules(item.id, rules);
        m_inherited[item.id] = rules;
        if (isProject) {
            const Record project =
                Values(values).set(field::ownerId, item.owner).appliedTo(Record({Kind::Project, item.id}, item.name));
            m_model.setProjects(m_model.tree().with(project));
            m_standings.emplace(m_model);
        } else {
            m_model.addItem(item);
        }
        const Standing nobody = std::make_shared<QList<Audience>>(capabilityLabels().size());
        const AccessShift shift = AccessShift::between({nobody}, {m_standings->of(*m_model.find(item.id))});
        m_forecast.parts[index] = {.access = changeOf(shift), .inheritedRules = rules ? qHash(digest(rules)) : 0};
        m_total.add(shift);
    }

    /// A view of a workbook that the plan makes is known only by its name.
    Alteration withItsView(Alteration alteration) {
        if (const auto* edit = std::get_if<RuleEdit>(&alteration.effect); edit != nullptr && !edit->view.isEmpty()) {
            const QString workbook = std::exchange(alteration.id, alteration.id + '/' + edit->view);
            alteration.kind = Kind::View;
            m_model.addItem({alteration.id, Kind::View, edit->view, workbook});
            setRules(alteration.id, m_inherited.value(workbook));
        }
        return alteration;
    }

    void alterItem(qsizetype index) {
        const Alteration alteration = withItsView(m_alterations[index]);
        AccessForecast::Part& part = m_forecast.parts[index];
        const ItemList items = m_model.within(alteration.id);
        const QList<Standing> before = standingsOf(*m_standings, items);
        if (const auto* rules = std::get_if<RuleEdit>(&alteration.effect)) {
            if (const std::shared_ptr<const Rules> current = m_model.rules.value(alteration.id);
                current || rules->replacesAll) {
                setRules(alteration.id, std::make_shared<Rules>(rules->appliedTo(current ? *current : Rules())));
            }
        } else {
            part.overwrittenRules = editItem(alteration, items);
        }
        if (alteration.kind == Kind::Project) {
            m_standings.emplace(m_model);
        }
        const QList<Standing> after = standingsOf(*m_standings, items);

        const qsizetype own = alteration.kind == Kind::Workbook ? 1 : items.size();
        const AccessShift shift = AccessShift::between(before.first(own), after.first(own));
        part.access = changeOf(shift);
        m_total.add(shift);
        if (own < items.size()) {
            const AccessShift inViews = AccessShift::between(before.mid(own), after.mid(own));
            m_total.add(inViews);
            // A view has fewer capabilities than its workbook, so only other people make a difference.
            const AccessChange views = changeOf(inViews);
            const auto covers = [](const QStringList& all, const QStringList& some) {
                return all == some ||
                       QSet<QString>(all.begin(), all.end()).contains(QSet<QString>(some.begin(), some.end()));
            };
            if (views.gains != part.access->gains || views.loses != part.access->loses ||
                views.unsure != part.access->unsure || !covers(part.access->gainsAny, views.gainsAny) ||
                !covers(part.access->losesAny, views.losesAny)) {
                part.viewAccess = views;
            }
        }
    }

    void republishItem(qsizetype index) {
        const Alteration& alteration = m_alterations[index];
        const RepublicationShift shift =
            republish(m_model, *m_standings, alteration.id, std::get<Republication>(alteration.effect), m_replaced);
        AccessForecast::Part& part = m_forecast.parts[index];
        part.access = changeOf(shift.ofWorkbook);
        part.cutOff = idsIn(shift.cutOff);
        if (const AccessChange views = changeOf(shift.ofViews); !views.isEmpty() || views.unsure) {
            part.viewAccess = views;
        }
        m_total.add(shift.ofWorkbook);
        m_total.add(shift.ofViews);
    }

    /// Returns a hash of the rules that come under a lock.
    size_t editItem(const Alteration& alteration, const ItemList& items) {
        const ItemEdit& edit = std::get<ItemEdit>(alteration.effect);
        ItemList holders;
        for (const AccessModel::Item* item : edit.relocates() ? items : ItemList()) {
            // What comes out of a lock keeps a copy of the lock's rules.
            if (const AccessModel::Source source = m_model.sourceOf(*item); source.locked) {
                setRules(item->id, copyOf(source.holder, source.scope));
            } else if (source.holder == item->id) {
                holders << item;
            }
        }
        if (alteration.kind == Kind::Project) {
            m_model.setProjects(m_model.tree().with(edit.after.appliedTo(m_model.tree().project(alteration.id))));
        } else {
            AccessModel::Item item = *items.first();
            const bool wasPersonal = item.parent.isEmpty();
            item.parent = edit.after.valueOr(field::projectId, item.parent);
            item.owner = edit.after.valueOr(field::ownerId, item.owner);
            m_model.addItem(item);
            // What leaves a personal space starts with the project's defaults.
            for (const AccessModel::Item* each : wasPersonal && !item.parent.isEmpty() ? items : ItemList()) {
                setRules(each->id, copyOf(m_model.tree().rulerOf(item.parent), defaultScope(item.kind)));
            }
        }
        size_t overwritten = 0;
        for (const AccessModel::Item* holder : holders) {
            if (const std::shared_ptr<const Rules> rules = m_model.rules.value(holder->id);
                !m_model.holdsOwnRules(*holder)) {
                overwritten += qHashMulti(0, holder->id, rules ? digest(rules) : QString());
            }
        }
        return overwritten;
    }

    void setRules(const QString& id, const std::shared_ptr<const Rules>& rules) {
        m_replaced << std::exchange(m_model.rules[id], rules);
    }

    /// The same list for all that copy it, so that it is judged once. Null if the rules are not known.
    std::shared_ptr<const Rules> copyOf(const QString& holder, const QString& scope) {
        const std::shared_ptr<const Rules> held = m_model.rules.value(holder);
        if (!held || scope == ownScope) {
            return held;
        }
        std::shared_ptr<const Rules>& copy = m_copies[{held.get(), scope}];
        if (!copy) {
            copy = std::make_shared<Rules>(copyScope(*held, scope));
        }
        return copy;
    }

    QString digest(const std::shared_ptr<const Rules>& rules) {
        QString& known = m_digests[rules.get()];
        if (known.isEmpty()) {
            known = digestOf(*rules);
        }
        return known;
    }

    /// One user's role and groups do not affect another's access, so many users are computed together, in rounds. A
    /// round has at most one alteration for each user.
    void queueUser(qsizetype index) {
        const Alteration& alteration = m_alterations[index];
        if (std::holds_alternative<Creation>(alteration.effect)) {
            m_model.addUser({alteration.id, alteration.name, "Unlicensed"});
        }
        if (m_model.userIndex(alteration.id) < 0) {
            m_forecast.parts[index].access = {.unsure = true};
            return;
        }
        const qsizetype round = m_queuedPerUser[alteration.id]++;
        m_rounds.resize(std::max(m_rounds.size(), round + 1));
        m_rounds[round] << index;
    }

    /// Users that the queued steps make are named in no rule and own nothing. So those who are made with the same role,
    /// and join the same groups, fare alike, and one stands for all of them.
    void alterQueuedUsers() {
        QHash<QString, QString> storyOfNew;
        for (const QList<qsizetype>& round : std::exchange(m_rounds, {})) {
            QHash<QString, qsizetype> placeByStory;
            QList<qsizetype> standIns;
            QHash<qsizetype, qsizetype> placeOfUser;
            for (const qsizetype index : round) {
                const Alteration& alteration = m_alterations[index];
                if (storyOfNew.contains(alteration.id) || std::holds_alternative<Creation>(alteration.effect)) {
                    storyOfNew[alteration.id] += storyOf(alteration) + '\n';
                }
                const QString story = storyOfNew.value(alteration.id, alteration.id);
                const qsizetype user = m_model.userIndex(alteration.id);
                if (!placeByStory.contains(story)) {
                    placeByStory[story] = standIns.size();
                    standIns << user;
                }
                placeOfUser[user] = placeByStory[story];
            }
            const AccessShift shift = shiftAmong(standIns, round);
            for (const qsizetype index : round) {
                const QString& id = m_alterations[index].id;
                m_forecast.parts[index].access = changeFor(shift, placeOfUser[m_model.userIndex(id)], id);
            }
            m_total.add(amongAllUsers(shift, placeOfUser));
        }
        m_queuedPerUser.clear();
    }

    void alterGroup(qsizetype index) {
        const AccessModel::Group group = m_model.groups.value(m_alterations[index].id);
        QList<qsizetype> members;
        QHash<qsizetype, qsizetype> placeOfUser;
        for (qsizetype user = 0; user < group.members.size(); ++user) {
            if (group.members.contains(user)) {
                placeOfUser[user] = members.size();
                members << user;
            }
        }
        const AccessShift shift = amongAllUsers(shiftAmong(members, {index}), placeOfUser);
        AccessChange& change = m_forecast.parts[index].access.emplace(changeOf(shift));
        change.unsure = change.unsure || !group.complete;
        m_total.add(shift);
    }

    bool isInASet(const QString& groupId) const {
        return std::ranges::any_of(m_model.groupSets,
                                   [&groupId](const auto& set) { return set.groups.contains(groupId); });
    }

    void alterForEverybody(qsizetype index) {
        QList<qsizetype> everybody(m_model.users.size());
        std::iota(everybody.begin(), everybody.end(), 0);
        const AccessShift shift = shiftAmong(everybody, {index});
        m_forecast.parts[index].access = changeOf(shift);
        m_total.add(shift);
    }

    /// Makes alterations that concern only these users, and returns the shift with one bit for each of them.
    AccessShift shiftAmong(const QList<qsizetype>& users, const QList<qsizetype>& indexes) {
        const AccessModel before = m_model.withOnlyUsers(users);
        for (const qsizetype index : indexes) {
            alterPeople(m_model, m_alterations[index]);
        }
        m_standings.emplace(m_model);
        if (users.isEmpty()) {
            return {};
        }
        const AccessModel after = m_model.withOnlyUsers(users);
        Standings was(before);
        Standings is(after);
        AccessShift shift;
        for (const AccessModel::Item* item : representatives(before)) {
            shift.add(was.workOut(*item), is.workOut(*item));
        }
        return shift;
    }

    AccessShift amongAllUsers(AccessShift shift, const QHash<qsizetype, qsizetype>& placeOfUser) const {
        const auto widen = [&](UserSet& set) {
            const UserSet narrow = std::exchange(set, UserSet(m_model.users.size()));
            for (const auto& [user, place] : placeOfUser.asKeyValueRange()) {
                set.set(user, narrow.contains(place));
            }
        };
        std::ranges::for_each(shift.gains, widen);
        std::ranges::for_each(shift.loses, widen);
        widen(shift.unknown);
        return shift;
    }

    AccessChange changeOf(const AccessShift& shift) {
        AccessChange change{idsIn(shift.gains.first()), idsIn(shift.loses.first())};
        const auto tally = [this](const QList<UserSet>& sets, QList<AccessChange::Tally>& tallies) {
            UserSet any;
            for (qsizetype capability = 0; capability < sets.size(); ++capability) {
                if (sets[capability].count() > 0) {
                    tallies.append({capabilityLabels()[capability], idsIn(sets[capability])});
                    any |= sets[capability];
                }
            }
            return idsIn(any);
        };
        change.gainsAny = tally(shift.gains, change.gained);
        change.losesAny = tally(shift.loses, change.lost);
        change.unsure = m_knowsNothing || shift.unknown.count() > 0;
        return change;
    }

    /// For the one user who has that place in the shift's sets.
    AccessChange changeFor(const AccessShift& shift, qsizetype place, const QString& id) const {
        const auto has = [place](const UserSet& set) { return set.contains(place); };
        const auto named = [&id](bool isIn) { return isIn ? QStringList{id} : QStringList(); };
        AccessChange change{named(has(shift.gains.first())), named(has(shift.loses.first()))};
        for (qsizetype capability = 0; capability < shift.gains.size(); ++capability) {
            if (has(shift.gains[capability])) {
                change.gained.append({capabilityLabels()[capability], {id}});
            }
            if (has(shift.loses[capability])) {
                change.lost.append({capabilityLabels()[capability], {id}});
            }
        }
        change.gainsAny = named(!change.gained.isEmpty());
        change.losesAny = named(!change.lost.isEmpty());
        change.unsure = m_knowsNothing || has(shift.unknown);
        return change;
    }

    /// Steps often have the same people, and then share one list.
    QStringList idsIn(const UserSet& set) {
        if (!m_ids.contains(set)) {
            QStringList& ids = m_ids[set];
            for (qsizetype user = 0; user < set.size(); ++user) {
                if (set.contains(user)) {
                    ids << m_model.users.at(user).id;
                }
            }
        }
        return m_ids[set];
    }

    AccessModel m_model;
    const QList<Alteration>& m_alterations;
    bool m_knowsNothing;
    std::optional<Standings> m_standings{std::in_place, m_model};
    AccessForecast m_forecast;
    AccessShift m_total;
    /// The rules that each new item started with.
    QHash<QString, std::shared_ptr<const Rules>> m_inherited;
    QList<QList<qsizetype>> m_rounds;
    QHash<QString, qsizetype> m_queuedPerUser;
    /// Replaced rule lists. Lists are identified by their address, so none may be freed.
    QList<std::shared_ptr<const Rules>> m_replaced;
    QHash<std::pair<const Rules*, QString>, std::shared_ptr<const Rules>> m_copies;
    QHash<const Rules*, QString> m_digests;
    QHash<UserSet, QStringList> m_ids;
};

} // namespace

bool Alteration::canChangeAccess() const {
    if (isAboutPeople()) {
        // Editing a group or group set changes only its name, or the role that members are granted later.
        return !std::holds_alternative<std::monostate>(effect) &&
               (kind == Kind::User || !std::holds_alternative<ItemEdit>(effect));
    }
    const auto* edit = std::get_if<ItemEdit>(&effect);
    return securedKinds().contains(kind) &&
           (std::holds_alternative<RuleEdit>(effect) || std::holds_alternative<Creation>(effect) ||
            std::holds_alternative<Republication>(effect) ||
            (edit != nullptr && (edit->relocates() || edit->after.has(field::ownerId))));
}

AccessForecast forecastAccess(const AccessModel& model, const QList<Alteration>& alterations) {
    return WhatIf(model, alterations).run();
}

} // namespace tw
