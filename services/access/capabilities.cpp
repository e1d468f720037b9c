#include "services/access/capabilities.h"

#include "services/core/error.h"
#include "services/core/text.h"

#include <QRegularExpression>

namespace tw {
namespace {

enum Rank { Viewer = 1, Explorer, Publisher, Creator };

QHash<Kind, QList<Capability>> capabilityTable() {
    const auto from = [](Rank rank, const char* name, const QString& label, bool forGuest = false) {
        return Capability{name, label, rank, rank, forGuest};
    };
    // For capabilities whose lowest site role is uncertain: the references disagree, or there is only one.
    const auto between = [](Rank lowest, Rank sure, const char* name, const QString& label) {
        return Capability{name, label, lowest, sure};
    };
    const Capability read = from(Viewer, "Read", Tr::tr("View"), true);
    const Capability overwrite = from(Publisher, "Write", Tr::tr("Overwrite"));
    const Capability move = from(Publisher, "ChangeHierarchy", Tr::tr("Move"));
    const Capability refresh = between(Viewer, Publisher, "ExtractRefresh", Tr::tr("Refresh Extract"));
    const QList<Capability> manage{from(Publisher, "Delete", Tr::tr("Delete")),
                                   from(Publisher, "ChangePermissions", Tr::tr("Set Permissions"))};
    const QList<Capability> view{read,
                                 from(Viewer, "Filter", Tr::tr("Filter"), true),
                                 from(Viewer, "ViewComments", Tr::tr("View Comments"), true),
                                 from(Viewer, "AddComment", Tr::tr("Add Comments")),
                                 from(Viewer, "ExportImage", Tr::tr("Image or PDF"), true),
                                 from(Viewer, "ExportData", Tr::tr("Summary Data"), true),
                                 from(Explorer, "ShareView", Tr::tr("Share Customized")),
                                 from(Explorer, "ViewUnderlyingData", Tr::tr("Full Data"), true),
                                 from(Explorer, "WebAuthoring", Tr::tr("Web Edit"), true)};
    const QList<Capability> workbook{between(Viewer, Explorer, "RunExplainData", Tr::tr("Explain Data")),
                                     from(Explorer, "ExportXml", Tr::tr("Download"), true),
                                     overwrite,
                                     move,
                                     refresh,
                                     from(Publisher, "CreateRefreshMetrics", Tr::tr("Create Metrics"))};
    const QList<Capability> datasource{read,
                                       from(Viewer, "Connect", Tr::tr("Connect")),
                                       from(Explorer, "ExportXml", Tr::tr("Download"), true),
                                       between(Viewer, Publisher, "VizqlDataApiAccess", Tr::tr("API Access")),
                                       between(Viewer, Publisher, "PulseMetricDefine", Tr::tr("Define Metrics")),
                                       overwrite,
                                       between(Viewer, Publisher, "SaveAs", Tr::tr("Save As")),
                                       between(Viewer, Publisher, "ChangeHierarchy", Tr::tr("Move")),
                                       refresh};
    const QList<Capability> flow{from(Viewer, "Read", Tr::tr("View")),
                                 from(Explorer, "ExportXml", Tr::tr("Download")),
                                 between(Explorer, Creator, "WebAuthoringForFlows", Tr::tr("Web Edit")),
                                 between(Publisher, Creator, "Execute", Tr::tr("Run")),
                                 between(Publisher, Creator, "Write", Tr::tr("Overwrite")),
                                 move};
    return {{Kind::Project,
             {from(Viewer, "Read", Tr::tr("View")), from(Publisher, "Write", Tr::tr("Publish")),
              between(Viewer, Publisher, "ProjectLeader", Tr::tr("Project Leader"))}},
            {Kind::Workbook, view + workbook + manage},
            {Kind::View, view + manage},
            {Kind::Datasource, datasource + manage},
            {Kind::Flow, flow + manage}};
}

} // namespace

const QList<Capability>& capabilitiesOf(Kind kind) {
    static const QHash<Kind, QList<Capability>> table = capabilityTable();
    static const QList<Capability> none;
    const auto found = table.constFind(kind);
    return found == table.constEnd() ? none : *found;
}

const Capability* findCapability(Kind kind, const QString& name) {
    const QList<Capability>& all = capabilitiesOf(kind);
    const auto found = std::ranges::find(all, name, &Capability::name);
    return found == all.end() ? nullptr : &*found;
}

Rules rulesFor(Kind kind, Rules rules) {
    rules.removeIf([kind](const Rules::iterator& rule) {
        return kind != Kind::Project && findCapability(kind, rule.key().capability) == nullptr;
    });
    return rules;
}

bool isKnownCapability(const QString& name) {
    return std::ranges::any_of(securedKinds(), [&name](Kind kind) { return findCapability(kind, name) != nullptr; });
}

QString capabilityLabel(Kind kind, const QString& name) {
    const Capability* capability = findCapability(kind, name);
    return capability != nullptr ? capability->label : name;
}

QString parseCapability(std::optional<Kind> kind, const QString& text) {
    QStringList names;
    for (const Kind each : kind ? Kinds{*kind} : securedKinds()) {
        for (const Capability& capability : capabilitiesOf(each)) {
            if (folded(capability.name) == folded(text) || folded(capability.label) == folded(text)) {
                return capability.name;
            }
            names << capability.name;
        }
    }
    names.removeDuplicates();
    throw Error(
        Fault::BadInput,
        names.isEmpty()
            ? Tr::tr("A %1 has no permissions. Give one of: %2.").arg(kindName(*kind), kindNames(securedKinds()))
            : Tr::tr("There is no capability %1 here. Give one of: %2.").arg(inQuotes(text), names.join(", ")));
}

const Kinds& securedKinds() {
    static const Kinds kinds{Kind::Project, Kind::Workbook, Kind::View, Kind::Datasource, Kind::Flow};
    return kinds;
}

const QStringList& siteRoles() {
    static const QStringList roles{"Unlicensed",
                                   "Viewer",
                                   "Explorer",
                                   "ExplorerCanPublish",
                                   "Creator",
                                   "SiteAdministratorExplorer",
                                   "SiteAdministratorCreator",
                                   "ServerAdministrator"};
    return roles;
}

int rankOf(const QString& role) {
    return int(siteRoles().indexOf(role));
}

bool isAdministrator(const QString& role) {
    return rankOf(role) > Creator;
}

QString parseSiteRole(const QString& text) {
    // So that "Explorer (can publish)" is taken too.
    static const QRegularExpression other("[^a-z]");
    const QString letters = text.toLower().remove(other);
    for (const QString& role : siteRoles()) {
        if (role.compare(letters, Qt::CaseInsensitive) == 0) {
            return role;
        }
    }
    throw Error(Fault::BadInput,
                Tr::tr("%1 is not a site role. Give one of: %2.").arg(inQuotes(text), siteRoles().join(", ")));
}

QString roleLabel(const QString& role) {
    static const QHash<QString, QString> labels{{"ExplorerCanPublish", Tr::tr("Explorer (can publish)")},
                                                {"SiteAdministratorExplorer", Tr::tr("Site Administrator Explorer")},
                                                {"SiteAdministratorCreator", Tr::tr("Site Administrator Creator")},
                                                {"ServerAdministrator", Tr::tr("Server Administrator")}};
    return labels.value(role, role);
}

QString licenceOf(const QString& role) {
    const auto found = std::ranges::find_if(licenceNames, [&role](const QString& name) { return role.contains(name); });
    if (found != licenceNames.end()) {
        return *found;
    }
    return role == "ServerAdministrator" ? licenceNames.first() : QString();
}

} // namespace tw
