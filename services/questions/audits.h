#pragma once

#include "services/audit/audit.h"
#include "services/questions/question.h"

namespace tw {

inline const Input<QString> auditedRule{"RULE"};

/// Runs the audit rule, or all the rules, that the question `audit` was asked for.
QList<AuditResult> auditsAskedFor(const Inquiry& inquiry);

} // namespace tw
