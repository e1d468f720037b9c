#pragma once

#include "services/domain/record.h"
#include "services/domain/rules.h"
#include "services/tableau/session.h"

namespace tw {

// Reading and writing permission rules.

/// Throws Fault::Malformed if the reply is no list of rules, so that it is never taken for an empty one.
Rules rulesFrom(const XmlNode& reply, const QString& scope);
/// A project's come with its defaults.
Task<Rules> readRules(Session* session, ItemRef item, Priority priority, std::stop_token stop);
/// From this version on, virtual connections have rules, and projects have defaults for them.
inline const ApiVersion virtualRulesVersion{3, 22};
/// In the scope `virtualScope`. None if the site has no virtual connections.
Task<Rules> readVirtualDefaults(Session* session, ItemRef project, std::stop_token stop);

/// The requests that make a change. If the first kind have all arrived before any of the second is sent, no part of
/// the change lets in somebody who is denied both before and after it.
struct RuleWrites {
    QList<Request> narrowing;
    QList<Request> widening;
};
RuleWrites ruleWrites(const ItemRef& item, const Rules& current, const Rules& change);

} // namespace tw
