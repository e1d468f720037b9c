#pragma once

#include "services/access/model.h"
#include "services/engine/steptypes.h"

// Steps that set columns of an item: its name, description, project, owner, certification, lock or site role.
namespace tw {

/// Makes such steps from the cache, with their premises. One planner serves any number of them.
class EditPlanner {
public:
    /// What it has worked out for one step and can use for the next. Planners that follow one another can share it.
    struct Known {
        /// The projects and their rules, once a move has needed them.
        std::optional<AccessModel> projects;
        QHash<std::pair<int, QString>, Premises> premises;
    };

    explicit EditPlanner(Database& database, std::shared_ptr<Known> known = std::make_shared<Known>())
        : m_database(database), m_known(std::move(known)) {}

    /// Throws Fault::BadInput for a column that the kind does not have.
    Step step(const Record& item, const Values& after);

private:
    Premises premisesOfMove(Kind kind, const QString& projectId);
    Premises premisesOfOwner(Kind kind, const QString& userId);

    Database& m_database;
    std::shared_ptr<Known> m_known;
};

/// One step for each item.
Plan planEdits(Database& database, const QList<Record>& items, const Values& after);
/// Sets values of an item that the plan has made again.
Step editOfRemadeStep(Database& database, const ItemRef& remade, const QString& name, const Values& after);

/// The lowest site role that may own an item of this kind.
QString lowestRoleToOwn(Kind kind);

void addEditSteps(StepTypes& types);

} // namespace tw
