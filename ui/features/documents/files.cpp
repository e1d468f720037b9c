#include "ui/features/documents/files.h"

#include "services/core/text.h"
#include "services/transfer/serverdocument.h"
#include "ui/features/documents/insidedialog.h"

namespace tw {

void lookInside(OpenSite& site, const ItemRef& item, QWidget* parent) {
    site.read(
        parent,
        [id = item.id](Database& database) {
            const Record workbook = findRecord(database, {Kind::Workbook, id});
            return workbook.isNull() ? findRecord(database, {Kind::Datasource, id}) : workbook;
        },
        [&site, parent](const Record& record) {
            if (!record.isNull()) {
                (new InsideDialog(site, record, parent))->openToAccept([] {});
            }
        });
}

void addFileActions(OpenSite& site, Actions& actions, Selection& selection, SyncDriver& sync, QWidget* owner) {
    const auto open = [&site, owner](const QList<Record>& items) { lookInside(site, items.first().ref(), owner); };
    actions.add(owner, {.id = "inside",
                        .menu = Menu::Go,
                        .text = Tr::tr("Look inside"),
                        .icon = "file-earmark-code",
                        .shortcut = Qt::CTRL | Qt::Key_I,
                        .run = [&selection, owner, open] { selection.withRecords(owner, open); },
                        .isEnabled =
                            [&selection] {
                                return selection.keys().size() == 1 &&
                                       selection.isAll(documentKinds + Kinds{Kind::File});
                            },
                        .contextual = true});
    const QString question = Tr::tr(
        "Download each new or changed workbook and data source, without extracts? Only facts are kept, for search, "
        "lineage and three audits. Tableau may count each download as use: Tabwarden leaves its own out, but "
        "Tableau's own pages may not.");
    actions.add(owner, {.id = "readFiles",
                        .menu = Menu::Site,
                        .text = Tr::tr("Read the site's files…"),
                        .icon = "file-earmark-code",
                        .run = [&sync, owner, question] {
                            confirm(owner, question, Tr::tr("Read them"),
                                    [&sync] { sync.startOnly(stream(Kind::File)); });
                        }});
}

} // namespace tw
