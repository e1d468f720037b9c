#pragma once

#include "services/domain/record.h"
#include "services/domain/rules.h"
#include "services/tableau/session.h"

namespace tw {

// Reading and writing permission rules.

/// Throws Fault::Malformed if the reply is not a list of permissions, so that it is never mistaken for an empty list.
Rules rulesFrom(const XmlNode& reply, const QString& scope);
/// Reads an item's permissions. For a project, they include its default permissions.
Task<Rules> readRules(Session* session, ItemRef item, Priority priority, std::stop_token stop);
/// From this API version on, virtual connections have permissions, and projects have defaults for them.
inline const ApiVersion virtualRulesVersion{3, 22};
/// A project's default permissions for virtual connections, in `virtualScope`. Empty if the site has no virtual
/// connections.
Task<Rules> readVirtualDefaults(Session* session, ItemRef project, std::stop_token stop);

/// A project's permissions and all its defaults, with those for virtual connections.
Task<Rules> readRulesOfProject(Session* session, QString projectId, std::stop_token stop);

/// The requests that change an item's permissions. Complete all of `narrowing` before sending any of `widening`; then
/// no intermediate state lets in a user who is denied both before and after the change.
struct RuleWrites {
    QList<Request> narrowing;
    QList<Request> widening;
};
RuleWrites ruleWrites(const ItemRef& item, const Rules& current, const Rules& change);

} // namespace tw
