#include "services/tableau/permissions.h"

#include "services/core/text.h"
#include "services/tableau/listing.h"

namespace tw {
namespace {

const QList<std::pair<QString, QString>> granteeElements{
    {"user", "user"}, {"group", "group"}, {"group_set", "groupSet"}};

QString elementFor(const QString& granteeKind) {
    return std::ranges::find(granteeElements, granteeKind, &std::pair<QString, QString>::first)->second;
}

QString rulesPath(const ItemRef& item, const QString& scope) {
    return itemPath(item) + (scope == ownScope ? "/permissions" : "/default-permissions/" + scope);
}

QList<Request> grants(const ItemRef& item, const Rules& rules) {
    QMap<QString, QMap<QString, XmlNode>> byScope;
    for (const auto& [key, mode] : rules.asKeyValueRange()) {
        XmlNode& grant = byScope[key.scope][key.rowId()];
        if (grant.isNull()) {
            grant = {.name = "granteeCapabilities",
                     .children = {{.name = elementFor(key.granteeKind), .attributes = {{"id", key.granteeId}}},
                                  {.name = "capabilities"}}};
        }
        grant.children.back().children.push_back(
            {.name = "capability", .attributes = {{"name", key.capability}, {"mode", mode}}});
    }
    QList<Request> requests;
    for (const auto& [scope, nodes] : byScope.asKeyValueRange()) {
        requests.append({.method = "PUT",
                         .path = rulesPath(item, scope),
                         .body = writeXml({{.name = "permissions", .children = {nodes.begin(), nodes.end()}}})});
    }
    return requests;
}

} // namespace

Rules rulesFrom(const XmlNode& reply, const QString& scope) {
    if (reply.child("permissions").isNull()) {
        throw Error(
            Fault::Malformed,
            Tr::tr("Tableau's reply contains no permissions. A proxy or gateway may be in the way; try again."));
    }
    Rules rules;
    for (const XmlNode* grant : reply.descendants({"permissions", "granteeCapabilities"})) {
        for (const auto& [kind, element] : granteeElements) {
            const QString id = grant->child(element).attribute("id");
            for (const XmlNode* capability :
                 id.isEmpty() ? QList<const XmlNode*>() : grant->descendants({"capabilities", "capability"})) {
                rules[{scope, kind, id, capability->attribute("name")}] =
                    capability->attribute("mode") == "Allow" ? "Allow" : "Deny";
            }
        }
    }
    return rules;
}

Task<Rules> readRules(Session* session, ItemRef item, Priority priority, std::stop_token stop) {
    const SignIn signIn = co_await session->open(stop);
    QStringList scopes{ownScope};
    if (item.stream->kind == Kind::Project) {
        scopes << "workbooks" << "datasources";
        if (signIn.server.apiVersion >= ApiVersion{3, stream(Kind::Flow).minorApiVersion}) {
            scopes << "flows";
        }
    }
    Rules rules;
    for (const QString& scope : scopes) {
        const Request request{.path = rulesPath(item, scope),
                              .priority = priority,
                              .stop = stop,
                              .parse = [&](const QByteArray& body) { rules.insert(rulesFrom(parseXml(body), scope)); }};
        const auto [reply, error] = co_await attempt(session->send(request));
        if (error && (scope != "flows" || !error->isFeatureOff())) {
            throw Error(*error);
        }
    }
    co_return rules;
}

Task<Rules> readVirtualDefaults(Session* session, ItemRef project, std::stop_token stop) {
    const SignIn signIn = co_await session->open(stop);
    if (signIn.server.apiVersion < virtualRulesVersion) {
        co_return Rules();
    }
    const Request request{.path = rulesPath(project, virtualScope), .stop = stop};
    const auto [reply, error] = co_await attempt(session->xml(request));
    if (error && !error->isFeatureOff() && error->status() != 404) {
        throw Error(*error);
    }
    co_return error ? Rules() : rulesFrom(reply, virtualScope);
}

Task<Rules> readRulesOfProject(Session* session, QString projectId, std::stop_token stop) {
    const ItemRef project(Kind::Project, projectId);
    Rules rules = co_await readRules(session, project, Priority::Interactive, stop);
    rules.insert(co_await readVirtualDefaults(session, project, stop));
    co_return rules;
}

RuleWrites ruleWrites(const ItemRef& item, const Rules& current, const Rules& change) {
    Rules newDenials;
    Rules denialsForAllows;
    Rules allows;
    QList<Request> removedAllows;
    QList<Request> removedDenials;
    for (const auto& [key, mode] : change.asKeyValueRange()) {
        const QString old = current.value(key);
        if (mode == old) {
            continue;
        }
        if (!mode.isEmpty()) {
            (mode == "Allow" ? allows : old.isEmpty() ? newDenials : denialsForAllows)[key] = mode;
        }
        // Tableau keeps a rule's old mode unless it is deleted first.
        if (!old.isEmpty()) {
            (old == "Allow" ? removedAllows : removedDenials)
                .append({.method = "DELETE",
                         .path = rulesPath(item, key.scope) + pathSegment(elementFor(key.granteeKind).toLower() + 's') +
                                 pathSegment(key.granteeId) + pathSegment(key.capability) + pathSegment(old)});
        }
    }
    return {grants(item, newDenials) + removedAllows + grants(item, denialsForAllows),
            removedDenials + grants(item, allows)};
}

} // namespace tw
