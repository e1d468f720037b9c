#include "ui/features/access/access.h"

#include "services/access/capabilities.h"
#include "services/core/text.h"
#include "services/operations/rulelists/rulefile.h"
#include "services/sync/rulesync.h"
#include "services/transfer/tableexport.h"
#include "ui/features/access/reviewforms.h"
#include "ui/features/access/ruledialog.h"
#include "ui/forms/taskdialog.h"
#include "ui/kit/savefile.h"

#include <QtConcurrentRun>

namespace tw {
namespace {

Task<Report> saveRules(Site* site, QString projectId, QString path, std::stop_token stop) {
    const Report report = co_await readRulesAsRows(site, projectId, stop);
    const auto saving = QtConcurrent::run([table = report.table, path] { exportTable(table, path); });
    co_await saving;
    co_return Report{.summary = report.summary, .caveat = report.caveat, .incomplete = report.incomplete};
}

/// The page that shows the access to an item, or of a user or group.
std::optional<Location> placeOfAccess(const ItemRef& item) {
    const Kind kind = item.kind();
    if (securedKinds().contains(kind)) {
        return Location{.page = "access", .item = item};
    }
    if (kind == Kind::User || kind == Kind::Group) {
        return Location{.page = kind == Kind::User ? "access_user" : "access_group", .item = item};
    }
    return kind == Kind::LineageNode || assetKinds.contains(kind)
               ? std::optional(Location{.page = "access_data", .item = item})
               : std::nullopt;
}

void askToExportRules(OpenSite& site, QWidget* owner, const Record& project) {
    askWhereToSave(owner, "rules.csv", {"CSV (*.csv)"}, [&site, owner, id = project.id()](const QString& path) {
        TaskDialog::run(site, owner, Tr::tr("Exporting permissions"), path,
                        [&site, id, path](const OnProgress&, const std::stop_token& stop) {
                            return saveRules(&site, id, path, stop);
                        });
    });
}

} // namespace

void addAccessActions(OpenSite& site, Actions& actions, Navigator& navigator, Selection& selection,
                      const PolicyFile& policy, QWidget* owner) {
    const auto place = [&selection] {
        return selection.only().isNull() ? std::nullopt : placeOfAccess(selection.only().ref());
    };
    actions.add(owner, {.id = "showAccess",
                        .menu = Menu::Permissions,
                        .text = Tr::tr("Who can see what"),
                        .icon = "shield-lock",
                        .shortcut = Qt::CTRL | Qt::SHIFT | Qt::Key_A,
                        .run = [&navigator, place] { navigator.go(place().value_or(navigator.current())); },
                        .isEnabled = [place] { return place().has_value(); },
                        .contextual = true,
                        .needs = securedKinds() + Kinds{Kind::User, Kind::Group}});
    actions.add(owner,
                {.id = "readRules",
                 .menu = Menu::Permissions,
                 .text = Tr::tr("Read permissions again"),
                 .run = [&site, &selection, owner] { readRulesAgain(site, owner, selection.only()); },
                 .isEnabled = [&selection] { return !selection.only().isNull() && selection.isAll(securedKinds()); },
                 .contextual = true,
                 .needs = securedKinds()});
    actions.add(owner, {.id = "startAccessReview",
                        .menu = Menu::Permissions,
                        .text = Tr::tr("Start an access review…"),
                        .run = [&site, &policy, owner] { askToStartReview(site, policy, owner); }});
    actions.add(owner,
                {.id = "exportRules",
                 .menu = Menu::Permissions,
                 .text = Tr::tr("Export permissions…"),
                 .run = [&site, &selection, owner] { askToExportRules(site, owner, selection.only()); },
                 .isEnabled = [&selection] { return !selection.only().isNull() && selection.isAll({Kind::Project}); },
                 .contextual = true,
                 .needs = {Kind::Project}});
}

HandBuiltForms accessForms() {
    return {{"editRules", [](OpenSite& site, QWidget* parent, const QList<Record>& items) {
                 RuleDialog::edit(site, items, parent);
             }}};
}

void readRulesAgain(OpenSite& site, QWidget* owner, const Record& item) {
    if (!item.isNull()) {
        site.run(
            owner, [&site, item](const std::stop_token& stop) { return refreshRules(&site, item.ref(), stop); },
            [&site, item] {
                site.report(Tone::Good, Tr::tr("The permissions of %1 are up to date.").arg(inQuotes(item.name())));
            });
    }
}

} // namespace tw
