#pragma once

#include "services/plans/plan.h"
#include "services/site.h"

namespace tw {

/// What one kind of step knows. Checking, journalling, reading back and storing are the executor's.
/// A null Record stands for an item that does not exist.
class Action {
public:
    virtual ~Action() = default;

    /// The step's item as the server has it now.
    virtual Task<Record> read(Site* site, Step step, std::stop_token stop) const;

    /// Whether the item is as the step would leave it.
    virtual bool isInEffect(const Step& step, const Record& current) const = 0;

    /// Why the step must not go ahead, or nothing. Asked even if it is in effect already.
    virtual Task<QString> conflict(Site* site, Step step, Record current, std::stop_token stop) const = 0;

    /// Returns the item as the write's reply shows it, or nothing if the reply does not.
    virtual Task<std::optional<Record>> send(Site* site, Step step, Record current, std::stop_token stop) const = 0;
};

const Action& addTagsAction();
const Action& removeTagsAction();
const Action& createProjectAction();
const Action& updateProjectAction();
const Action& deleteProjectAction();

/// For `Action::conflict`.
QString deletedMeanwhile();

} // namespace tw
