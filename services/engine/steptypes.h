#pragma once

#include "services/engine/change.h"
#include "services/engine/premise.h"

namespace tw {

/// The registry of the types of change and premise, by the names that the journal stores.
class StepTypes {
public:
    /// A type with several actions is constructed from the action's name.
    template <typename T>
    void addChange(const QStringList& actions = {}) {
        if constexpr (!std::is_default_constructible_v<T>) {
            for (const QString& action : actions) {
                m_changes[action] = [action] { return std::make_shared<T>(action); };
            }
        } else {
            m_changes[T().action()] = [] { return std::make_shared<T>(); };
        }
    }

    template <typename T>
    void addPremise() {
        m_premises[T().name()] = [] { return std::make_shared<T>(); };
    }

    bool hasChange(const QString& action) const { return m_changes.contains(action); }
    // These return a blank object for a codec to fill. They throw Fault::BadInput for a name that this version does not
    // know.
    std::shared_ptr<Change> makeChange(const QString& action) const;
    std::shared_ptr<Premise> makePremise(const QString& name) const;

private:
    QHash<QString, std::function<std::shared_ptr<Change>()>> m_changes;
    QHash<QString, std::function<std::shared_ptr<Premise>()>> m_premises;
};

} // namespace tw
