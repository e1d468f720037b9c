#pragma once

#include "services/access/accesschange.h"
#include "services/access/model.h"
#include "services/domain/effect.h"

namespace tw {

/// An effect on one item, user, group or group set.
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
        /// On the item and, for a project, all that is in it. Nothing if the alteration cannot change access.
        std::optional<AccessChange> access;
        /// On the views of a workbook, where that differs.
        std::optional<AccessChange> viewAccess;
        // Hashes, comparable within one process only: of the rules that a lock overwrites, and of those that a new item
        // starts with.
        size_t overwrittenRules = 0;
        size_t inheritedRules = 0;
        /// The viewers of a workbook who may connect to the source that it reads, and not to the replacement.
        QStringList cutOff;
    };

    /// For each alteration, given those before it.
    QList<Part> parts;
    /// Whoever gains or loses by any of them.
    AccessChange total;
};

/// Makes the alterations, in order, on a copy of the model.
AccessForecast forecastAccess(const AccessModel& model, const QList<Alteration>& alterations);

} // namespace tw
