#pragma once

#include "services/audit/audit.h"
#include "services/questions/question.h"

namespace tw {

inline const Input<QString> auditedRule{"RULE"};

/// What the question `audit` makes its rows from, for a rule or for all.
QList<AuditResult> auditsAskedFor(const Inquiry& inquiry);

} // namespace tw
