#pragma once

#include "services/access/accesschange.h"
#include "services/access/model.h"
#include "services/domain/effect.h"

namespace tw {

/// The effect of one step on an item, user, group or group set.
struct Alteration {
    Kind kind{};
    /// Empty for something new that no later step refers to.
    QString id;
    QString name;
    Effect effect;

    bool isAboutPeople() const { return kind == Kind::User || kind == Kind::Group || kind == Kind::GroupSet; }
    bool canChangeAccess() const;
};

struct AccessForecast {
    struct Part {
        /// The change of access to the item and, for a project, to everything in it. Nothing if the alteration cannot
        /// change access.
        std::optional<AccessChange> access;
        /// The change of access to a workbook's views, if it differs from that to the workbook.
        std::optional<AccessChange> viewAccess;
        // Hashes of the rules that a project lock overwrites, and of the rules that a new item starts with. They can be
        // compared only within one process.
        size_t overwrittenRules = 0;
        size_t inheritedRules = 0;
        /// The viewers of a workbook who may connect to its current data source but not to the replacement.
        QStringList cutOff;
    };

    /// One for each alteration, assuming that the earlier ones have been made.
    QList<Part> parts;
    /// Everyone who gains or loses access through any of the alterations.
    AccessChange total;
};

/// Applies the alterations, in order, to a copy of the model, and reports how access changes.
AccessForecast forecastAccess(const AccessModel& model, const QList<Alteration>& alterations);

} // namespace tw
