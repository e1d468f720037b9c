#include "services/access/templates.h"

#include "services/access/capabilities.h"
#include "services/access/rulestore.h"
#include "services/core/error.h"
#include "services/core/text.h"

namespace tw {
namespace {

/// Each template allows its own capabilities and those before it.
using Ladder = QList<std::pair<QString, QStringList>>;

Ladder ladderOf(Kind kind) {
    const QStringList viewing{"Read", "Filter", "ViewComments", "AddComment", "ExportImage", "ExportData"};
    const QStringList exploring{"ShareView", "ViewUnderlyingData", "WebAuthoring"};
    const QStringList managing{"ChangeHierarchy", "Delete", "ChangePermissions"};
    switch (kind) {
    case Kind::Project:
        return {{"view", {"Read"}}, {"publish", {"Write"}}};
    case Kind::View:
        return {{"view", viewing}, {"explore", exploring}, {"administer", managing.mid(1)}};
    case Kind::Datasource:
        return {{"view", {"Read", "Connect"}},
                {"explore", {"ExportXml"}},
                {"publish", {"Write", "SaveAs"}},
                {"administer", managing}};
    case Kind::Flow:
        return {{"view", {"Read"}},
                {"explore", {"ExportXml"}},
                {"publish", {"Execute", "Write", "WebAuthoringForFlows"}},
                {"administer", managing}};
    default:
        return {{"view", viewing},
                {"explore", exploring + QStringList{"RunExplainData"}},
                {"publish", {"ExportXml", "Write", "CreateRefreshMetrics"}},
                {"administer", managing}};
    }
}

/// Tableau refuses a whole rule for the sake of one capability that it does not know.
bool dependsOnTheSite(const QString& capability) {
    static const QStringList names{"RunExplainData", "CreateRefreshMetrics", "SaveAs",           "WebAuthoringForFlows",
                                   "ExtractRefresh", "VizqlDataApiAccess",   "PulseMetricDefine"};
    return names.contains(capability);
}

QStringList capabilitiesIn(Kind kind, const QString& name) {
    QStringList names;
    if (name == "denied") {
        std::ranges::transform(capabilitiesOf(kind), std::back_inserter(names), &Capability::name);
        names.removeAll("ProjectLeader");
        return names;
    }
    for (const auto& [each, added] : ladderOf(kind)) {
        names << added;
        if (each == name) {
            return names;
        }
    }
    return {};
}

} // namespace

RuleTemplates::RuleTemplates(Database& database) : m_inUse(capabilitiesInUse(database)) {}

QStringList RuleTemplates::namesFor(Kind kind) {
    QStringList names{"none"};
    for (const auto& [name, added] : ladderOf(kind)) {
        names << name;
    }
    return names << "denied";
}

QString RuleTemplates::labelOf(const QString& name) {
    const QHash<QString, QString> labels{{"none", Tr::tr("None")},
                                         {"view", Tr::tr("View")},
                                         {"explore", Tr::tr("Explore")},
                                         {"publish", Tr::tr("Publish")},
                                         {"administer", Tr::tr("Administer")},
                                         {"denied", Tr::tr("Denied")}};
    return labels.value(name, Tr::tr("Custom"));
}

Rules RuleTemplates::applied(Rules rules, const QString& rowId, Kind kind, const QString& name) const {
    if (!namesFor(kind).contains(name)) {
        throw Error(Fault::BadInput,
                    Tr::tr("A %1 has no template %2. Give one of: %3.")
                        .arg(stream(kind).singular.toLower(), inQuotes(name), namesFor(kind).join(", ")));
    }
    rules.removeIf(
        [&rowId](const Rules::iterator& rule) { return rule.key().rowId() == rowId && decide(rule.key().capability); });
    for (const QString& capability : capabilitiesIn(kind, name)) {
        if (!dependsOnTheSite(capability) || m_inUse.contains(capability)) {
            rules[RuleKey::of(rowId, capability)] = name == "denied" ? "Deny" : "Allow";
        }
    }
    return rules;
}

QString RuleTemplates::nameOf(const Rules& rules, const QString& rowId, Kind kind) const {
    for (const QString& name : namesFor(kind)) {
        if (applied(rules, rowId, kind, name) == rules) {
            return name;
        }
    }
    return {};
}

} // namespace tw
