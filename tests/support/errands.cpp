#include "tests/support/errands.h"

#include "services/cache/sitechange.h"
#include "services/lineage/lookup.h"
#include "services/operations/fixes/fixes.h"
#include "services/reviews/review.h"
#include "services/reviews/start.h"

namespace tw::test {
namespace {

using S = FurnishedScene;

const Announcement budgetPassword{"Budget: passwords", "svc_books"};
const Announcement ledgerPassword{"Ledger: passwords", "svc_books"};
/// What hangs on Budget's view Detail, and no undo can make again.
const QList<Announcement> detailLosses{
    {"Low of Detail of Budget: gone", "An undo cannot bring back these alerts: “Low”"},
    {"My cut of Budget: gone", "An undo cannot bring back these custom views: “My cut”"}};

Inputs daily(Inputs inputs) {
    return inputs.setTexts("--every", {"daily"}).setTexts("--at", {"01:00"});
}

Inputs overwritingInQ4(const S& s, const QString& name, const QByteArray& bytes) {
    return s.with({{"--project", {s.q4}}})
        .setTexts("FILE", {s.file(name, bytes)})
        .setFlag("--overwrite", true)
        .setFlag("--skip-connection-check", true);
}

Inputs withOurLogin(Inputs inputs) {
    return inputs.setTexts("--db-user", {"svc_books"}).setTexts(secretInput, {ourPassword});
}

Inputs findings(const S& s, const QString& id) {
    return s.with({{findingsInput, {id}}});
}

Inputs retiringForecast(const S& s) {
    return s.with({{"--to", {s.live}}, {"--only", {s.forecast}}}).setTexts("--wait", {"0"});
}

Inputs warningOutsider(const S& s) {
    return s.with({{"--only", {s.outsider}}})
        .setTexts("--wait", {"0"})
        .setTexts("--drafts", {s.folder.filePath("drafts")});
}

void archiveForecast(S& s) {
    s.apply(s.plan("retire start", retiringForecast(s)));
    s.apply(s.plan("retire finish", {}));
}

QList<Errand> contentErrands() {
    return {{"tag add", {}, [](S& s) { return s.with({{"ID", {s.budget}}}).setTexts("TAG", {"one", "two"}); }},
            {"tag remove", {}, [](S& s) { return s.with({{"ID", {s.budget}}}).setTexts("TAG", {"kpi"}); }},
            {"move", {}, [](S& s) { return s.with({{"ID", {s.budget, s.forecast}}, {"--to", {s.live}}}); }},
            {"owner",
             {},
             [](S& s) { return s.with({{"ID", {s.budget, s.forecast}}, {"--to", {s.successor}}}); },
             {budgetPassword},
             {budgetPassword}},
            {"rename", {}, [](S& s) { return s.with({{"ID", {s.budget}}}).setTexts("--to", {"Ours"}); }},
            {"replace",
             {},
             [](S& s) { return s.with({{"ID", {s.budget}}}).setTexts("--find", {"Bud"}).setTexts("--with", {"Gad"}); }},
            {"describe", {}, [](S& s) { return s.with({{"ID", {s.budget, s.forecast}}}).setTexts("--to", {"Ours"}); }},
            {"certify", {}, [](S& s) { return s.with({{"ID", {s.ledger}}}).setFlag("--off", true); }},
            {"apply",
             {},
             [](S& s) {
                 return Inputs().setTexts(
                     "FILE", {s.file("edits.csv", "kind,id,name\nworkbook," + s.budget.toUtf8() + ",Ours")});
             }},
            {"label set",
             {},
             [](S& s) { return s.with({{"ID", {s.ledger}}}).setTexts("VALUE", {"deprecated"}); },
             {{"deprecated of Ledger: made", "deprecated"}},
             {},
             true},
            {"label remove",
             {},
             [](S& s) { return s.with({{"ID", {s.ledger}}}).setTexts("VALUE", {"sensitive_data"}); },
             {{"sensitive_data of Ledger: gone", "sensitive"}},
             {},
             true},
            {"describe",
             "a table and a column",
             [](S& s) {
                 return Inputs()
                     .setItems("ID", QList{findAsset(s.database(), Kind::DatabaseTable, "books.transactions"),
                                           findAsset(s.database(), Kind::DatabaseColumn, "books.transactions.cost")})
                     .setTexts("--to", {"Ours"});
             },
             {{"descriptions books.transactions.*: made", "Set the description to “Ours”"}}},
            {"sensitive mark",
             {},
             [](S& s) {
                 return Inputs()
                     .setTexts("--policy",
                               {s.file("classes.json", R"({"sensitive": {"pay": ["books.transactions.discount"]}})")})
                     .setTexts("--label", {"Sensitive data"})
                     .setTexts("--tag", {"pay"});
             },
             {{"labels sensitive_data.*: made", "Label it “Sensitive data”"}},
             {},
             true},
            {"project create", {}, [](S& s) { return s.with({{"--parent", {s.q4}}}).setTexts("NAME", {"Ours"}); }},
            {"project copy",
             {},
             [](S& s) {
                 return s.with({{"ID", {s.team}}})
                     .setTexts("--name", {"Ours"})
                     .setTexts("--group", {"Analysts=Ours"})
                     .setFlag("--outside-rules", true)
                     .setTexts("--member", {"Outsider"});
             },
             {},
             {},
             true},
            {"project update",
             "to lock it",
             [](S& s) { return s.with({{"ID", {s.team}}}).setTexts("--permissions", {"LockedToProject"}); },
             {{": rules", "overwrit"}}},
            {"project update", "to move it", [](S& s) { return s.with({{"ID", {s.q4}}, {"--parent", {s.live}}}); }}};
}

QList<Errand> deletionErrands() {
    const QList<Announcement> budgetGoes{{"Q&A <today> of Budget: gone", "“Q&A <today>”"},
                                         {"Details of Detail of Budget: gone", "“Details”"},
                                         {"extractRefreshes of Budget: gone", "refresh tasks"}};
    const QList<Announcement> ledgerGoes{{"extractRefreshes of Ledger: gone", "refresh tasks"},
                                         {"labels .* of Ledger: gone", "label"}};
    return {
        {"delete", "workbooks", [](S& s) { return s.with({{"ID", {s.budget, s.forecast}}}); },
         budgetGoes + detailLosses, detailLosses + QList{budgetPassword}},
        {"delete", "a data source", [](S& s) { return s.with({{"ID", {s.ledger}}}); }, ledgerGoes, {ledgerPassword}},
        {"delete",
         "a flow",
         [](S& s) { return s.with({{"ID", {s.prep}}}); },
         {{"labels stale of Prep: gone", "label"}}},
        {"project delete", "with contents",
         [](S& s) { return s.with({{"ID", {s.q4}}}).setFlag("--with-contents", true); },
         budgetGoes + ledgerGoes + detailLosses +
             QList<Announcement>{{"labels stale of Prep: gone", "label"},
                                 {"(workbooks|datasources|flows) .*: gone", "2 workbooks, 1 data source, 1 flow"}},
         detailLosses + QList{budgetPassword, ledgerPassword}, true},
        {"project delete",
         "with a virtual connection",
         [](S& s) { return s.with({{"ID", {s.plumbing}}}).setFlag("--with-contents", true); },
         {{"Lake: gone", "“Lake”"}},
         {{"Lake: gone", "Undo cannot restore these virtual connections"}},
         true},
        {"project delete", "empty", [](S& s) { return s.with({{"ID", {s.live}}}); }},
        {"restore", "from a backup",
         [](S& s) {
             const Inputs gone = s.with({{"ID", {s.forecast}}});
             s.apply(s.plan("delete", gone));
             return gone;
         }},
        {"restore", "from the archive",
         [](S& s) {
             archiveForecast(s);
             return s.with({{"ID", {s.forecast}}});
         }},
        {"retire start", {}, retiringForecast},
        {"retire start", "with a new archive",
         [](S& s) { return s.with({{"--only", {s.forecast}}}).setTexts("--new-archive", {"Ours"}); }},
        {"retire finish",
         {},
         [](S& s) {
             s.apply(s.plan("retire start", retiringForecast(s)));
             return Inputs();
         },
         {},
         {},
         true},
        {"retire purge",
         {},
         [](S& s) {
             archiveForecast(s);
             return Inputs().setTexts("--after", {"0"});
         },
         {},
         {},
         true}};
}

QList<Errand> publishingErrands() {
    const QList<Announcement> detailGoes =
        detailLosses + QList<Announcement>{{"views Detail of Budget: gone", "These views will be deleted: “Detail”"},
                                           {"Details of Detail of Budget: gone", "“Details”"}};
    const Announcement budgetFile{"Budget: file", "“Mark” has a different formula"};
    return {
        {"publish",
         "a new one",
         [](S& s) {
             return s.with({{"--project", {s.live}}})
                 .setTexts("FILE", {s.file("Ours.twb", workbookFile({"Summary"}, "ours"))});
         },
         {{"Ours: made", "Publish Ours.twb"}}},
        {"publish",
         "over a workbook",
         [](S& s) {
             return withOurLogin(
                 overwritingInQ4(s, "Budget.twb", S::budgetFile({"Summary", "Detail", "Notes", "New"}, "ours")));
         },
         {budgetFile, {"views New of Budget: made", "These sheets will become views: “New”"}},
         {},
         true},
        {"publish",
         "over a data source",
         [](S& s) {
             return overwritingInQ4(s, "Ledger.tds", S::ledgerFile({"Amount", "Ours"}))
                 .setTexts("--allow", {"lost-password"});
         },
         {{"Ledger: file", "“Ours” was added"}, ledgerPassword},
         {ledgerPassword},
         true},
        {"publish",
         "over a flow",
         [](S& s) { return overwritingInQ4(s, "Prep.tfl", R"({"nodes": {}, "ours": 1})"); },
         {{"Prep: file", "Publish Prep.tfl"}},
         {},
         true},
        {"revert",
         {},
         [](S& s) {
             return s.with({{"ID", {s.budget}}})
                 .setTexts("--revision", {"1"})
                 .setTexts("--allow", {"lost-views", "lost-password"});
         },
         detailGoes + QList{budgetFile, budgetPassword},
         detailLosses + QList{budgetPassword},
         true},
        {"repoint",
         {},
         [](S& s) { return s.with({{"OLD", {s.ledger}}, {"--to", {s.nextLedger}}, {"--workbook", {s.report}}}); },
         {{"Report: file", "using “Ledger 2” in place of “Ledger”"}},
         {},
         true},
        {"repoint",
         "as a copy",
         [](S& s) { return s.with({{"OLD", {s.ledger}}, {"--to", {s.nextLedger}}, {"--copy-to", {s.live}}}); },
         {},
         {},
         true},
        {"promote",
         {},
         [](S& s) { return s.promotionOfBudget().setFlag("--overwrite", true).setTexts("--allow", {"lost-password"}); },
         {budgetFile,
          budgetPassword,
          {"Budget: description", "“From the second site”"},
          {"Budget: tags", "“promoted”"}},
         {budgetPassword},
         true}};
}

QList<Errand> accessErrands() {
    const auto rule = [](Inputs inputs, const QString& mode) {
        return inputs.setTexts("CAPABILITY", {"Read"}).setTexts("MODE", {mode});
    };
    return {
        {"permission set", "on a workbook",
         [=](S& s) { return rule(s.with({{"ID", {s.budget}}, {"--group", {s.analysts}}}), "deny"); }},
        {"permission set", "on a project",
         [=](S& s) { return rule(s.with({{"ID", {s.live}}, {"--group", {s.analysts}}}), "allow"); }},
        {"permission reset", {}, [](S& s) { return s.with({{"ID", {s.budget, s.forecast}}}); }},
        {"permission copy",
         {},
         [](S& s) { return s.with({{"ID", {s.forecast}}, {"--to", {s.budget}}}); },
         {},
         {},
         true},
        {"permission template",
         {},
         [](S& s) { return s.with({{"ID", {s.budget}}, {"--group", {s.analysts}}}).setTexts("TEMPLATE", {"explore"}); },
         {},
         {},
         true},
        {"permission apply",
         {},
         [](S& s) {
             return Inputs().setTexts(
                 "FILE", {s.file("rules.csv", "kind,path,scope,grantee_kind,grantee,capability,mode\nworkbook,Team/Q4/"
                                              "Budget,own,group,Analysts,Filter,allow\n")});
         },
         {},
         {},
         true},
        {"review close",
         {},
         [](S& s) {
             const AccessReview review = runToEnd(startReview(s.site.get(), "Q1", s.team, {}, {})).review;
             runToEnd(awaited(s.site->cache().write([&](Store& store) {
                 QList<ReviewDecision> decisions;
                 for (const ReviewLine& line : linesOf(store.database(), review)) {
                     decisions.append({line.key, line.item.id == s.budget ? revokeWord : keepWord});
                 }
                 decide(store, "Q1", decisions, {"The auditor"});
             })));
             return Inputs().setTexts("NAME", {"Q1"}).setTexts("--output", {s.folder.filePath("evidence")});
         },
         {},
         {},
         true}};
}

QList<Errand> peopleErrands() {
    const Announcement joinsAllUsers{"groups All Users: members", "the user"};
    const QList<Announcement> analystGoes{joinsAllUsers,
                                          {"Analysts: members", "“Analysts”"},
                                          {"Detail of Budget: rules", "rules"},
                                          {"Low of Detail of Budget: members", "“Low”"}};
    return {
        {"member add", {}, [](S& s) { return s.with({{"GROUP", {s.analysts}}, {"USER", {s.outsider, s.successor}}}); }},
        {"member remove", {}, [](S& s) { return s.with({{"GROUP", {s.analysts}}, {"USER", {s.analyst}}}); }},
        {"group create", {}, [](S& s) { return s.with({{"--member", {s.outsider}}}).setTexts("NAME", {"Ours"}); }},
        {"group role", {}, [](S& s) { return s.with({{"GROUP", {s.analysts}}}).setTexts("--to", {"Viewer"}); }},
        {"group delete",
         {},
         [](S& s) { return s.with({{"GROUP", {s.analysts}}}); },
         {{": rules", "with its permissions"}, {"Cleared: members", "“Cleared”"}}},
        {"group-set create", {}, [](S& s) { return s.with({{"--group", {s.analysts}}}).setTexts("NAME", {"Ours"}); }},
        {"group-set add", {}, [](S& s) { return s.with({{"SET", {s.cleared}}, {"GROUP", {s.idle}}}); }},
        {"group-set remove", {}, [](S& s) { return s.with({{"SET", {s.cleared}}, {"GROUP", {s.analysts}}}); }},
        {"group-set rename", {}, [](S& s) { return s.with({{"SET", {s.cleared}}}).setTexts("--to", {"Ours"}); }},
        {"group-set delete", {}, [](S& s) { return s.with({{"SET", {s.cleared}}}); }},
        {"user add",
         {},
         [](S&) { return Inputs().setTexts("NAME", {"Ours@x"}).setTexts("--role", {"Viewer"}); },
         {joinsAllUsers}},
        {"user role",
         {},
         [](S& s) { return s.with({{"USER", {s.analyst, s.leaver}}}).setTexts("--to", {"Unlicensed"}); }},
        {"user import",
         {},
         [](S& s) {
             return Inputs().setTexts(
                 "FILE", {s.file("users.csv", "name,site_role,groups\nOurs@x,Viewer,Ours\nOutsider,Viewer,Analysts")});
         },
         {joinsAllUsers}},
        {"reclaim start", {}, warningOutsider},
        {"reclaim finish",
         {},
         [](S& s) {
             s.apply(s.plan("reclaim start", warningOutsider(s)));
             return Inputs();
         },
         {},
         {},
         true},
        {"user remove",
         {},
         [](S& s) { return s.with({{"USER", {s.analyst}}}); },
         analystGoes,
         analystGoes + QList<Announcement>{{"Analyst: gone", "An undo cannot bring back a removed user"}}},
        {"offboard",
         {},
         [](S& s) {
             return s.with({{"USER", {s.leaver}}, {"--to", {s.successor}}}).setFlag("--with-subscriptions", true);
         },
         {budgetPassword,
          ledgerPassword,
          {"Q&A <today> of Budget: user/id", "Successor"},
          {"Low of Detail of Budget: members", "recipient"}},
         {budgetPassword, ledgerPassword},
         true}};
}

QList<Errand> upkeepErrands() {
    const auto subscription = [](S& s) { return s.with({{"ID", {s.subscription}}}); };
    const auto task = [](S& s) { return s.with({{"ID", {s.task}}}); };
    return {
        {"connection update",
         {},
         [](S&) { return S::rotation(ourPassword).setTexts("--to-user", {"ours"}).setTexts("--trial", {"Budget"}); },
         {{": (connections|passwords)", "ours"}}},
        {"task create",
         {},
         [](S& s) { return daily(s.with({{"ID", {s.nextLedger}}})); },
         {{"of Ledger 2: made", "01:00"}}},
        {"task update", {}, [=](S& s) { return daily(task(s)); }, {{"of Ledger: (schedule/.*|intervals)", "01:00"}}},
        {"task delete", {}, task},
        {"subscription suspend",
         {},
         [=](S& s) {
             s.apply(s.plan("subscription resume", subscription(s)));
             return subscription(s);
         },
         {{": suspended", "Stop sending this subscription"}}},
        {"subscription resume", {}, subscription, {{": suspended", "Resume sending this subscription"}}},
        {"subscription give",
         {},
         [](S& s) { return s.with({{"ID", {s.subscription}}, {"--to", {s.successor}}}); },
         {{"Q&A <today> of Budget: user/id", "Successor"}}},
        {"subscription delete", {}, subscription},
        {"task restart", {}, task},
        {"webhook create",
         {},
         [](S&) {
             return Inputs()
                 .setTexts("NAME", {"Ours"})
                 .setTexts("--event", {"WorkbookDeleted"})
                 .setTexts(secretInput, {"https://ours.example/in"});
         },
         {{"Ours: made", "Create the webhook"}}},
        {"webhook delete",
         {},
         [](S& s) {
             s.sync({"webhooks"});
             return s.only("ID", Kind::Webhook, s.webhook);
         },
         {},
         {{"Pager: gone", "Undo cannot restore this webhook"}}}};
}

QList<Errand> putBackErrands() {
    const auto of = [](const std::function<void(S&, Content&)>& colleague) {
        return [colleague](S& s) {
            s.sync();
            const qint64 last = lastChangeNumber(s.database());
            s.server.edit([&](Content& content) { colleague(s, content); });
            s.sync({}, Depth::Full);
            QStringList numbers;
            for (const SiteChange& change : changesAfter(s.database(), last)) {
                numbers << (change.isDeliberate() ? QStringList{QString::number(change.number)} : QStringList());
            }
            return Inputs().setTexts("CHANGE", numbers);
        };
    };
    return {{"put-back", "of content", of([](S& s, Content& content) {
                 setFields(content, "workbooks", s.forecast, {{"name", "Renamed"}, {"description", "Reworded"}});
                 content["workbooks"].find(s.report)->tags << "theirs";
                 setFields(content, "datasources", s.ledger, {{"isCertified", "false"}, {"certificationNote", ""}});
             })},
            {"put-back", "of access", of([](S& s, Content& content) {
                 setFields(content, "users", s.outsider, {{"siteRole", "SiteAdministratorCreator"}});
                 content["groups"].find(s.analysts)->members << s.successor;
                 content["datasources"].find(s.ledger)->rules["own/groups/" + s.idle + "/Read"] = "Allow";
             })}};
}

QList<Errand> fixErrands() {
    return {{"fix stale", {}, [](S& s) { return s.with({{findingsInput, {s.forecast}}, {"--to", {s.live}}}); }},
            {"fix orphaned-sources", {}, [](S& s) { return findings(s, s.nextLedger); }},
            {"fix unused-refreshes",
             {},
             [](S& s) {
                 s.server.edit([&s](Content& content) {
                     addItem(content, "tasks/extractRefreshes",
                             weekly({{"datasource/id", s.nextLedger}, {"type", "RefreshExtractTask"}}));
                 });
                 s.sync({"extract_refresh_tasks"});
                 return findings(s, s.nextLedger);
             }},
            {"fix inactive-users", {}, [](S& s) { return findings(s, s.outsider); }},
            {"fix open-content", {}, [](S& s) { return findings(s, s.forecast); }},
            {"fix open-views",
             {},
             [](S& s) {
                 s.server.edit([&s](Content& content) {
                     content["views"]
                         .find(s.detail)
                         ->rules["own/groups/" + content["groups"].items().first().id() + "/Read"] = "Allow";
                 });
                 s.sync({"permissions"}, Depth::Full);
                 return s.only(findingsInput, Kind::View, s.detail);
             }},
            {"fix empty-projects", {}, [](S& s) { return findings(s, s.live); }},
            {"fix unused-groups", {}, [](S& s) { return findings(s, s.idle); }}};
}

} // namespace

Operation Errand::operation() const {
    const QString rule = command.mid(4);
    return command.startsWith("fix ") ? fixFor(catalog(), {rule, Policy().limitsFor(rule)}).value_or(Fix()).operation
                                      : catalog()[command];
}

const QList<Errand>& allErrands() {
    static const QList<Errand> all = contentErrands() + deletionErrands() + publishingErrands() + accessErrands() +
                                     peopleErrands() + upkeepErrands() + putBackErrands() + fixErrands();
    return all;
}

const QMap<QString, QString>& errandExemptions() {
    static const QMap<QString, QString> exemptions{{"undo", "Every errand is undone."},
                                                   {"resume", "The second-actor test kills and resumes every errand."},
                                                   {"refresh", "It only starts a job, and a snapshot holds no jobs."},
                                                   {"job cancel", "It only ends a job, and a snapshot holds no jobs."}};
    return exemptions;
}

} // namespace tw::test
