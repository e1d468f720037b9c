#include "services/access/reports.h"
#include "services/access/verdict.h"
#include "services/domain/values.h"
#include "services/lineage/graph.h"
#include "services/lineage/impact.h"
#include "services/lineage/lookup.h"
#include "services/sync/rulesync.h"
#include "services/tableau/permissions.h"
#include "tests/support/property.h"
#include "tests/support/rig.h"
#include "tests/support/suite.h"
#include "tests/support/upkeepscene.h"

namespace tw::test {
namespace {

/// The user u is a Creator in the groups A and B, not Z, and the item "it" is a workbook in Open, unless the setup says
/// otherwise.
AccessModel modelFrom(const QString& setup, const QString& capability) {
    QMultiHash<QString, QString> said;
    for (const QString& clause : setup.split("; ")) {
        said.insert(clause.section(' ', 0, 0), clause.section(' ', 1));
    }
    const auto ownerOf = [&](const QString& id) { return said.contains("owns", id) ? "u" : "other"; };
    const Kind kind = findKind(said.value("kind", "workbook"))->kind;
    const QString place = said.value("in", "Open");
    AccessModel model;
    model.addUser({"u", "u", said.value("role", "Creator")});
    model.addUser({"other", "other", "Creator"});
    for (const QString name : {"A", "B", "Z", "All", "Unread"}) {
        model.groups[name] = {name, UserSet(2, name != "Z" && name != "Unread"), name != "Unread",
                              name == "B" ? "Viewer" : ""};
    }
    model.groupSets = {{"A&B", {"A&B", {"A", "B"}}}, {"A&Z", {"A&Z", {"A", "Z"}}}};
    QList<Record> projects;
    for (const QString line :
         {"Open  ", "Sub Open ", "Lock  LockedToProject", "Kid Lock ", "Baby Kid ",
          "Half  LockedToProjectWithoutNested", "Free Half ", kind == Kind::Project ? "it Open " : "Spare  "}) {
        const QStringList parts = line.split(' ');
        projects << Values{{field::parentProjectId, parts[1]},
                           {field::contentPermissions, parts[2]},
                           {field::ownerId, ownerOf(parts[0])}}
                        .appliedTo(Record({Kind::Project, parts[0]}, parts[0]));
    }
    model.setProjects(ProjectTree(projects));
    if (kind != Kind::Project) {
        model.addItem({"wb", Kind::Workbook, "wb", place, "other",
                       said.contains("tabs") ? std::optional(said.value("tabs") == "on") : std::nullopt});
        model.addItem({"it", kind, "it", kind == Kind::View ? "wb" : place, ownerOf("it")});
    }
    for (const AccessModel::Item& item : model.items) {
        Rules rules;
        const auto add = [&](const QString& scope, const QString& list) {
            for (const QString& rule : list.split(' ', Qt::SkipEmptyParts)) {
                const QString who = rule.mid(1);
                rules[{scope, who == "u" ? "user" : (who.contains('&') ? "group_set" : "group"), who, capability}] =
                    rule[0] == '+' ? "Allow" : "Deny";
            }
        };
        add(ownScope, said.value(item.id == "it" ? "own" : item.id));
        add(defaultScope(kind), said.value("def:" + item.id));
        if (said.contains("leads", item.id)) {
            rules[{ownScope, "user", "u", "ProjectLeader"}] = "Allow";
        }
        if (!said.contains("unread", item.id)) {
            model.rules[item.id] = std::make_shared<Rules>(rules);
        }
    }
    return model;
}

} // namespace

class AccessTest : public QObject {
    Q_OBJECT

private slots:
    void setsOfUsersCombineAsPlainSetsDo() {
        QVERIFY(holds(200, [] {
            const auto draw = [] {
                const int size = oneOf<int>({0, 1, 63, 64, 65, 128, 200});
                const bool hasAll = below(2) == 0;
                std::pair<UserSet, QSet<int>> made{UserSet(size, hasAll), {}};
                for (int user = 0; hasAll && user < size; ++user) {
                    made.second << user;
                }
                for (int edits = below(20); edits > 0; --edits) {
                    const int user = below(size + 3);
                    made.first.set(user, !made.second.contains(user));
                    if (!made.second.remove(user)) {
                        made.second << user;
                    }
                }
                return made;
            };
            const auto agree = [](const UserSet& users, const QSet<int>& plain) {
                return users.count() == plain.size() &&
                       std::ranges::all_of(plain, [&users](int user) { return users.contains(user); });
            };
            const auto [left, plainLeft] = draw();
            const auto [right, plainRight] = draw();
            RC_ASSERT(agree(left, plainLeft) && !left.contains(left.size()));
            RC_ASSERT(agree(left | right, plainLeft | plainRight));
            RC_ASSERT(agree(left & right, plainLeft & plainRight));
            RC_ASSERT(agree(left - right, plainLeft - plainRight));
        }));
    }

    void workedCases_data() {
        QTest::addColumn<QString>("setup");
        QTest::addColumn<QString>("capability");
        QTest::addColumn<Answer>("answer");
        QTest::addColumn<Ground>("ground");
        int number = 0;
        const auto row = [&number](const char* setup, const char* capability, Answer answer, Ground ground) {
            QTest::addRow("%d", ++number) << setup << capability << answer << ground;
        };
        using enum Answer;
        using enum Ground;
        row("def:Open +A", "Read", Denied, NoRule);
        row("own +A -All", "Read", Denied, GroupRule);
        row("own +u -A", "Read", Allowed, UserRule);
        row("own -u +A", "Read", Denied, UserRule);
        row("role Viewer; own +u", "ViewUnderlyingData", Denied, SiteRole);
        row("role Explorer; kind project; own +u", "Write", Denied, SiteRole);
        row("role Unlicensed; owns it", "Read", Denied, SiteRole);
        row("role SiteAdministratorExplorer; own -u", "Delete", Allowed, Administrator);
        row("in Sub; owns Open; own -u", "Delete", Allowed, ProjectOwner);
        row("in Baby; leads Lock", "ChangePermissions", Allowed, ProjectLeader);
        row("leads Sub", "Read", Denied, NoRule);
        row("role Viewer; leads Open", "WebAuthoring", Denied, SiteRole);
        row("owns it; own -u", "ChangePermissions", Allowed, Owner);
        row("in Lock; owns it; def:Lock +u", "ChangePermissions", Denied, Lock);
        row("in Lock; owns it; def:Lock -A", "Delete", Allowed, Owner);
        row("kind datasource; in Baby; own -u; def:Lock +A; def:Kid -A", "Connect", Allowed, GroupRule);
        row("in Half; own +u; def:Half -A", "Read", Denied, GroupRule);
        row("in Free; own +A; def:Half -A", "Read", Allowed, GroupRule);
        row("kind view; tabs on; wb +A; own -u", "Read", Allowed, GroupRule);
        row("kind view; tabs off; wb -A; own +A", "Read", Allowed, GroupRule);
        row("kind view; tabs off; in Lock; own +u", "Read", Denied, NoRule);
        row("own +A&B -A&Z", "Read", Allowed, GroupSetRule);
        row("own -A +A&B", "Read", Denied, GroupRule);
        row("role Guest; own +All", "AddComment", Denied, SiteRole);
        row("in ; leads Open", "Read", Denied, PersonalSpace);

        row("role Guest; own +All", "Read", Allowed, GroupRule);
        row("own +u", "Connect", Denied, NotApplicable);
        row("role SupportUser; own +u", "Read", Unknown, SiteRole);
        row("own +u", "AiAccess", Unknown, SiteRole);
        row("unread it", "Read", Unknown, MissingRules);
        row("unread it; owns it", "Read", Allowed, Owner);
        row("unread Open; own -u", "Read", Unknown, MissingRules);
        row("unread Open; own +A", "Read", Allowed, GroupRule);
        row("own +A -Unread", "Read", Unknown, MissingMembers);
        row("own +Unread", "Read", Unknown, MissingMembers);
        row("own +Unread +B", "Read", Allowed, GroupRule);
        row("in Nowhere; own +u", "Read", Unknown, MissingItem);
        row("kind view; own +u", "Read", Unknown, MissingItem);
        row("in ; role SiteAdministratorCreator", "ExportXml", Denied, PersonalSpace);
        row("in ; owns it", "ShareView", Denied, PersonalSpace);
    }

    void workedCases() {
        QFETCH(QString, setup);
        QFETCH(QString, capability);
        QFETCH(Answer, answer);
        QFETCH(Ground, ground);
        const AccessModel model = modelFrom(setup, capability);
        Evaluator evaluator(model, capability);
        COMPARE_ENUM(evaluator.decide(0, *model.find("it")).answer, answer);
        COMPARE_ENUM(evaluator.decide(0, *model.find("it")).ground, ground);
        const Audience audience = evaluator.audienceOf(*model.find("it"));
        QCOMPARE(audience.allowed.contains(0), answer == Answer::Allowed);
        QCOMPARE(audience.unknown.contains(0), answer == Answer::Unknown);
    }

    void reasonsNameTheRuleAndWhatIsDisputed() {
        const auto reason = [](const QString& setup, const QString& capability = "Read") {
            const AccessModel model = modelFrom(setup, capability);
            return Explainer(model, capability).verdictOn(0, *model.find("it")).reason;
        };
        QCOMPARE(reason("in Baby; def:Lock -A"),
                 "Denied: the group A is denied View on the project Lock, which is locked.");
        VERIFY_HOLDS(reason("own +A -A&B"),
                     "Allowed: the group A is allowed View on this workbook. Disputed: a group allows");
        VERIFY_HOLDS(reason("kind flow; role ExplorerCanPublish; own +u", "Execute"),
                     "Disputed: descriptions of Tableau disagree");
        VERIFY_HOLDS(reason("role Unlicensed; own +A"), "site role Viewer when they sign in");
        QCOMPARE(reason("role Unlicensed"), "Denied: the site role Unlicensed does not permit View.");
    }

    void readsPublicReplies() {
        if (!recorded("rest/LICENSE")) {
            QSKIP("The public fixtures are not here.");
        }
        for (const char* name : {"workbook", "datasource", "view", "project"}) {
            const QByteArray reply = *recorded(QString("rest/%1_populate_permissions.xml").arg(name));
            QCOMPARE(rulesFrom(parseXml(reply), ownScope).size(), reply.count("<capability "));
        }
        COMPARE_ENUM(errorOf([] { rulesFrom(parseXml("<tsResponse/>"), ownScope); }).fault(), Fault::Malformed);
    }

    void asksOnlyForRulesThatCanMatter() {
        Rig rig({.workbooks = 60});
        QCOMPARE(rig.sync({"permissions"}), QStringList());
        const QStringList asked = rig.requests("/permissions");
        rig.server.edit([&](Content& content) {
            for (const Item& view : content["views"].items()) {
                const Item& book = *content["workbooks"].find(view["workbook/id"]);
                const bool isFree = !book["project/id"].isEmpty() && content.lockOver(book["project/id"]) == nullptr;
                QCOMPARE(asked.filter(book.id()).size(), isFree ? 1 : 0);
                QCOMPARE(asked.filter(view.id()).size(), isFree && book["showTabs"] == "false" ? 1 : 0);
            }
        });
        rig.sync({"permissions"});
        QCOMPARE(rig.requests("permissions"), QStringList());
    }

    void aRefusedItemIsUnknownUntilItIsReadAndChangesAreHistory() {
        Rig rig({.workbooks = 40});
        rig.sync({"projects", "workbooks"});
        const Record book = rig.freeWorkbook();
        rig.server.setMishaps({refusing(book.id() + "/permissions", 403004)});
        QCOMPARE(rig.sync(), QStringList{"permissions: partial"});
        QVERIFY(itemAccess(rig.database(), book.id(), {"Read"}).incomplete);
        rig.server.setMishaps({});
        runToEnd(refreshRules(rig.site.get(), book.ref(), {}));
        QVERIFY(!itemAccess(rig.database(), book.id(), {"Read"}).incomplete);

        const Record user = rig.all("users").last();
        rig.server.edit([&](Content& content) {
            content["workbooks"].find(book.id())->rules["own/users/" + user.id() + "/Filter"] = "Deny";
        });
        rig.sync({"permissions"}, Depth::Full);
        QCOMPARE(rig.sql("SELECT change, name, parent_id, after FROM changes"),
                 QStringList{"added|" + user[field::fullName] + '|' + book.id() + "|Deny Filter."});
    }

    void theDataOfASourceAndOfItsFieldIsSeenByThoseWhoCanConnect() {
        UpkeepScene s(Scene::Syncs::Nothing);
        s.server.edit([&s](Content& content) {
            content["datasources"].find(s.ledger)->rules["own/users/" + s.outsider + "/Connect"] = "Allow";
        });
        s.sync();
        const qint64 source = nodesOf(s.database(), {Kind::Datasource, s.ledger}).first();
        const qint64 ofField =
            s.database().value("SELECT n FROM lineage_rows WHERE parent = ? AND kind = 'field'", {source}).toLongLong();
        for (const qint64 root : {source, ofField}) {
            QCOMPARE(columnOf(dataAccessReport(s.database(), {root}), "through_id", {{"user_id", s.outsider}}),
                     QStringList{s.ledger});
        }
    }

    void dataIsSeenByThoseWhoCanSeeWhatShowsIt() {
        Rig rig({.workbooks = 60});
        rig.sync();
        const QList<qint64> roots = findNodes(rig.database(), "table", "people.transactions");
        const QStringList seers = columnOf(dataAccessReport(rig.database(), roots), "user_id", {{"allowed", "true"}});
        QVERIFY(seers.size() < rig.all("users").size());
        for (const QString& book : columnOf(impactReport(rig.database(), roots, Direction::Down), "id",
                                            {{"kind", "workbook"}, {"certainty", "used"}})) {
            for (const QString& user :
                 columnOf(itemAccess(rig.database(), book, {"Read"}), "user_id", {{"allowed", "true"}})) {
                QVERIFY(seers.contains(user));
            }
        }
        QVERIFY(seers.size() > 3);
    }
};

TABWARDEN_SUITE(AccessTest)

} // namespace tw::test

#include "accesstest.moc"
