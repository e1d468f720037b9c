#pragma once

#include "services/access/model.h"
#include "services/engine/steptypes.h"

// Steps that set columns of an item: its name, description, project, owner, certification, lock or site role.
namespace tw {

/// Builds edit steps from the cache, with their premises. One planner can build any number of steps.
class EditPlanner {
public:
    /// Results from one step that the next can reuse. Planners that run one after another can share them.
    struct Known {
        /// The projects and their permissions, loaded when a move first needs them.
        std::optional<AccessModel> projects;
        QHash<std::pair<int, QString>, Premises> premises;
    };

    explicit EditPlanner(Database& database, std::shared_ptr<Known> known = std::make_shared<Known>())
        : m_database(database), m_known(std::move(known)) {}

    /// Returns the step that gives the item these values. Throws Fault::BadInput for a column that cannot be set on its
    /// kind.
    Step step(const Record& item, const Values& after);

private:
    Premises premisesOfMove(Kind kind, const QString& projectId);
    Premises premisesOfOwner(Kind kind, const QString& userId);

    Database& m_database;
    std::shared_ptr<Known> m_known;
};

/// Returns a plan with one step for each item, which gives it these values.
Plan planEdits(Database& database, const QList<Record>& items, const Values& after);
/// Returns a step that sets values of an item that the plan has recreated.
Step editOfRemadeStep(Database& database, const ItemRef& remade, const QString& name, const Values& after);

/// The lowest site role that may own an item of this kind.
QString lowestRoleToOwn(Kind kind);

void addEditSteps(StepTypes& types);

} // namespace tw
