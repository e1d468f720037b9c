#include "services/core/text.h"
#include "tests/support/property.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"

#include <QUuid>

namespace tw::test {
namespace {

using demo::Collection;

std::function<void(Content&)> anyEdit() {
    const QString path =
        oneOf<QString>({"workbooks", "workbooks", "datasources", "projects", "users", "groups", "flows", "views"});
    return [path, which = below(1000), how = below(6), text = 'n' + awkwardText(),
            stamped = below(2) == 0](Content& content) {
        Collection& items = content[path];
        const auto pick = [&](Collection& from) { return from.items()[which % from.items().size()].id(); };
        if (items.items().size() < 3) {
            return;
        }
        Item& item = *items.find(pick(items));
        if (stamped && item.fields.contains("updatedAt")) {
            item.fields["updatedAt"] = isoNow();
        }
        if (how == 0) {
            content.remove(path, {item.id()});
        } else if (how == 1) {
            Item copy = item;
            copy.fields["id"] = QUuid::createUuid().toString(QUuid::WithoutBraces);
            items.add(copy);
        } else if (how == 2 && item.fields.contains("project/id")) {
            item.tags = QStringList{text};
        } else if (how == 3 && path == "groups") {
            item.members = QStringList{pick(content["users"])};
        } else if (how == 4) {
            item.connections.clear();
        } else {
            item.fields["name"] = text;
        }
    };
}

Mishap anyMishap() {
    const QString match =
        oneOf<QString>({"/workbooks\\?", "/views", "/users", "/projects", "connections", "pageNumber=2", "/sites/"});
    Mishap mishap = oneOf<Mishap>({refusing(match, 403004),
                                   refusing(match, 404003, 2),
                                   gatewayPage(match, 503),
                                   gatewayPage(match, 200),
                                   throttling(match, "0"),
                                   {.match = match, .kind = Mishap::Kind::Drop},
                                   {.match = match, .kind = Mishap::Kind::Expire},
                                   {.match = match, .kind = Mishap::Kind::Edit, .edit = anyEdit()}});
    mishap.after = below(3);
    return mishap;
}

} // namespace

class SyncPropertyTest : public QObject {
    Q_OBJECT

private slots:
    void aCleanFullSyncMendsAnyMixOfEditsAndFaults() {
        const auto property = [] {
            Rig rig({.workbooks = 8,
                     .seed = quint32(below(1000)),
                     .cloud = below(2) == 0,
                     .pageSize = oneOf<int>({7, 20})});
            rig.connection.cloudManager.clear();
            rig.reopen();
            for (int round = below(3); round >= 0; --round) {
                QList<Mishap> mishaps;
                for (int count = below(5); count > 0; --count) {
                    rig.server.edit(anyEdit());
                    mishaps << anyMishap();
                }
                rig.server.setMishaps(mishaps);
                std::stop_source stop;
                int patience = below(3) == 0 ? below(80) : -1;
                const SyncOptions options{.depth = Depth(below(3)), .onProgress = [&](const SyncProgress&) {
                                              if (--patience == 0) {
                                                  stop.request_stop();
                                              }
                                          }};
                runToEnd(attempt(syncSite(rig.site.get(), options, stop.get_token())));
                rig.server.setMishaps({});
                rig.server.edit(anyEdit());
                rig.reopen();
            }
            RC_ASSERT(rig.sync({}, Depth::Full).join(", ").toStdString() == std::string());
            RC_ASSERT(rig.differences().join('\n').toStdString() == std::string());
            for (const Record& workbook : rig.all("workbooks")) {
                const QList<RowKey> found = selectKeys(rig.database(), searchEverything(workbook.name()));
                RC_ASSERT(found.contains(keyOf(rig.database(), workbook.ref())));
            }
        };
        QVERIFY(holds(20, property, false));
    }
};

TABWARDEN_SUITE(SyncPropertyTest)

} // namespace tw::test

#include "syncpropertytest.moc"
