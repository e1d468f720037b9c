#include "services/engine/steptypes.h"

#include "services/core/text.h"

namespace tw {

std::shared_ptr<Change> StepTypes::makeChange(const QString& action) const {
    if (!m_changes.contains(action)) {
        throw Error(
            Fault::BadInput,
            Tr::tr("This plan has the step %1, which this version of Tabwarden does not know. Upgrade Tabwarden.")
                .arg(inQuotes(action)));
    }
    return m_changes[action]();
}

std::shared_ptr<Premise> StepTypes::makePremise(const QString& name) const {
    if (!m_premises.contains(name)) {
        throw Error(
            Fault::BadInput,
            Tr::tr("This plan needs the check %1, which this version of Tabwarden does not know. Upgrade Tabwarden.")
                .arg(inQuotes(name)));
    }
    return m_premises[name]();
}

} // namespace tw
