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
/// The requests that make a change, with what narrows access first.
QList<Request> ruleWrites(const ItemRef& item, const Rules& current, const Rules& change);

} // namespace tw
