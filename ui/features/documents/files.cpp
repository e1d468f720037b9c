#include "ui/features/documents/files.h"

#include "services/core/text.h"
#include "services/transfer/serverdocument.h"
#include "ui/features/documents/localfiles.h"
#include "ui/kit/dialog.h"
#include "ui/plans/operationform.h"
#include "ui/tables/itempage.h"

#include <QFileInfo>

namespace tw {

void lookInside(OpenSite& site, Navigator& navigator, const ItemRef& item, QWidget* parent) {
    site.read(
        parent, [id = item.id](Database& database) { return findRecord(database, itemWithId(database, id)); },
        [&navigator](const Record& record) {
            if (!record.isNull()) {
                navigator.go({itemPageId, "inside", record.ref()});
            }
        });
}

void askAboutDroppedFile(OpenSite& site, QWidget* parent, const QString& file) {
    if (!canLookAt({file})) {
        openDroppedFile(site, parent, file, {});
        return;
    }
    auto* dialog = new Dialog(QFileInfo(file).fileName(), Tr::tr("Look inside"), parent);
    dialog->body().addWidget(
        wrappedLabel(Tr::tr("Do you want to look inside this file on your computer, or publish it to %1?")
                         .arg(site.profile().name)));
    dialog->onClick(dialog->addButton("publishDropped", Tr::tr("Publish…")), [=, &site] {
        dialog->reject();
        openDroppedFile(site, parent, file, {});
    });
    dialog->openToAccept([parent, file] { lookAt({file}, parent); });
}

void addFileActions(OpenSite& site, Actions& actions, Navigator& navigator, Selection& selection, SyncDriver& sync,
                    QWidget* owner) {
    const auto open = [&site, &navigator, owner](const QList<Record>& items) {
        lookInside(site, navigator, items.first().ref(), owner);
    };
    actions.add(
        owner,
        {.id = "inside",
         .menu = Menu::Show,
         .text = Tr::tr("Look inside"),
         .icon = "file-earmark-code",
         .shortcut = Qt::CTRL | Qt::Key_I,
         .run = [&selection, owner, open] { selection.withRecords(owner, open); },
         .isEnabled =
             [&selection] { return selection.keys().size() == 1 && selection.isAll(contentKinds + Kinds{Kind::File}); },
         .contextual = true,
         .needs = contentKinds});
    const QString question = Tr::tr(
        "Download each new or changed workbook, data source and flow, without its extract? Tabwarden keeps only a "
        "description of each file, which it uses for search, lineage and some audits. Tableau may count each "
        "download as use of the item. Tabwarden leaves these downloads out of its own usage figures, but "
        "Tableau's pages may include them.");
    actions.add(owner, {.id = "readFiles",
                        .menu = Menu::Sync,
                        .text = Tr::tr("Read the site's files…"),
                        .icon = "file-earmark-code",
                        .run = [&sync, owner, question] {
                            confirm(owner, question, Tr::tr("Read the files"),
                                    [&sync] { sync.startOnly(stream(Kind::File)); });
                        }});
}

} // namespace tw
