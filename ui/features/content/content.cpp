#include "ui/features/content/content.h"

#include "services/core/text.h"
#include "services/tableau/sitecalls.h"
#include "ui/features/content/projectdialog.h"
#include "ui/features/content/tagdialog.h"

#include <QDesktopServices>

namespace tw {

void addContentActions(OpenSite& site, Actions& actions, Selection& selection, QWidget* owner) {
    const auto address = [&site, &selection] {
        return selection.only().isNull() ? QUrl() : webAddress(site.connection(), selection.only());
    };
    actions.add(owner, {.id = "open",
                        .menu = Menu::Open,
                        .text = Tr::tr("Open in Tableau"),
                        .icon = "box-arrow-up-right",
                        .shortcut = Qt::CTRL | Qt::Key_O,
                        .run = [address] { QDesktopServices::openUrl(address()); },
                        .isEnabled = [address] { return !address().isEmpty(); },
                        .contextual = true,
                        .needs = contentKinds + Kinds{Kind::View, Kind::Project}});
}

HandBuiltForms contentForms(Navigator& navigator) {
    return {{"tag", [](OpenSite& site, QWidget* parent,
                       const QList<Record>& items) { (new TagDialog(site, items, parent))->open(); }},
            {"newProject",
             [&navigator](OpenSite& site, QWidget* parent, const QList<Record>& items) {
                 Record blank(stream(Kind::Project));
                 blank.set(field::parentProjectId, items.value(0).id());
                 (new ProjectDialog(site, navigator, blank, parent))->open();
             }},
            {"editProject", [&navigator](OpenSite& site, QWidget* parent, const QList<Record>& items) {
                 (new ProjectDialog(site, navigator, items.first(), parent))->open();
             }}};
}

} // namespace tw
