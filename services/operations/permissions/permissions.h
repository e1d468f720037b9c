#pragma once

#include "services/operations/common/operation.h"

// Plans that change permission rules. An item whose rules are set elsewhere, by a lock or by its workbook's tabs, is
// Fault::BadInput.
namespace tw {

/// The options that name a user, group or group set, and the scope of the rule.
class RuleRowInput {
public:
    explicit RuleRowInput(Operation& operation);
    /// Returns the rule's key, with its capability left empty. Throws Fault::BadInput.
    RuleKey read(const Inputs& in, const Record& item) const;

private:
    Input<Record> m_user;
    Input<Record> m_group;
    Input<Record> m_set;
    Input<QString> m_defaultFor;
};

/// Sets and unsets some rules, and leaves the others.
Task<Plan> planSetRules(Site* site, Record item, Rules change, std::stop_token stop);
/// Gives content the default rules that its project has now, in place of its own.
Task<Plan> planResetRules(Site* site, QList<Record> items, std::stop_token stop);

} // namespace tw
