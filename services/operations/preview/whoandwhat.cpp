#include "services/operations/preview/whoandwhat.h"

#include "services/cache/query.h"
#include "services/core/text.h"
#include "services/operations/preview/preview.h"

#include <QCollator>

namespace tw {
namespace {

constexpr qsizetype mostPlacesNamed = 3;

/// The steps that have the same effect on the same people.
struct SameEffect {
    QList<AccessChange::Tally> tallies;
    QStringList places;
};

QString placeOf(Database& database, const Step& step) {
    const Kind kind = step.item.kind();
    if (kind == Kind::User || kind == Kind::Group || kind == Kind::GroupSet) {
        return Tr::tr("Whatever follows from: %1").arg(step.summary);
    }
    if (kind == Kind::Project) {
        const QString path = findRecord(database, step.item)[field::path];
        return Tr::tr("%1, or what is in it").arg(path.isEmpty() ? step.name : path);
    }
    return step.name;
}

} // namespace

Table whoAndWhat(Database& database, const Plan& plan, QList<AccessChange::Tally> AccessChange::* which) {
    QList<SameEffect> effects;
    const auto add = [&](const std::optional<AccessChange>& change, const QString& place) {
        if (change && !((*change).*which).isEmpty()) {
            const auto same = std::ranges::find(effects, (*change).*which, &SameEffect::tallies);
            (same == effects.end() ? effects.emplace_back(SameEffect{(*change).*which}) : *same).places << place;
        }
    };
    for (const Step& step : plan.steps) {
        add(step.access, step.access ? placeOf(database, step) : QString());
        add(step.viewAccess, Tr::tr("The views of %1").arg(step.name));
    }

    struct Places {
        QStringList first;
        qsizetype count = 0;
    };
    QHash<QString, QMap<QString, Places>> byUser;
    for (const SameEffect& effect : std::as_const(effects)) {
        QHash<QString, QStringList> capabilities;
        for (const AccessChange::Tally& tally : effect.tallies) {
            for (const QString& user : tally.users) {
                capabilities[user] << tally.capability;
            }
        }
        for (const auto& [user, labels] : capabilities.asKeyValueRange()) {
            Places& places = byUser[user][labels.join(", ")];
            places.first << effect.places.mid(0, mostPlacesNamed - places.first.size());
            places.count += effect.places.size();
        }
    }

    Table table{
        Columns().text("user_name", Tr::tr("Who")).text("capabilities", Tr::tr("What")).text("location", Tr::tr("On"))};
    for (const auto& [user, byCapabilities] : byUser.asKeyValueRange()) {
        const QString name = namesOfUsers(database, {}, {user}).value(0);
        const auto made = name.isEmpty() ? std::ranges::find(plan.steps, user, &Step::placeholder) : plan.steps.end();
        for (const auto& [labels, places] : byCapabilities.asKeyValueRange()) {
            const qsizetype more = places.count - places.first.size();
            const QString named = places.first.join("; ");
            table.rows.append({made == plan.steps.end() ? name : made->name, labels,
                               more == 0 ? named : Tr::tr("%1 and %2 more").arg(named, QLocale().toString(more))});
        }
    }
    std::ranges::stable_sort(table.rows, QCollator(), [](const QVariantList& row) { return row.first().toString(); });
    return table;
}

} // namespace tw
