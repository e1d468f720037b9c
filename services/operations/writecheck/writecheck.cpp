#include "services/operations/writecheck/writecheck.h"

#include "services/core/wholefile.h"
#include "services/documents/rewrite.h"
#include "services/exports/viewexport.h"
#include "services/operations/catalog/catalog.h"
#include "services/operations/preview/preview.h"
#include "services/support/doctor.h"
#include "services/sync/freshen.h"
#include "services/tableau/listing.h"
#include "services/tableau/permissions.h"
#include "services/tableau/revisions.h"
#include "services/transfer/serverdocument.h"

#include <QElapsedTimer>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace tw {
namespace {

const QString exportCheck = "whether an export counts as a visit";
const QString scratchMark = "Made by Tabwarden's doctor, and safe to delete.";
/// What it makes in its project, each named by `scratchName`.
const QStringList scratchThings{"project", "source", "other", "workbook", "renamed"};

/// The name includes the id of the doctor's project, so that a later run can tell a killed run's leftovers from
/// everything else.
QString scratchName(const Record& project, const QString& thing) {
    return QString("Scratch %1 %2").arg(thing, project.id());
}

/// The inputs of one write, in few words.
class Given {
public:
    Given& operator()(const QString& name, const Record& item) {
        m_lacksAnItem = m_lacksAnItem || item.isNull();
        m_inputs.setItems(name, item.isNull() ? QList<Record>() : QList{item});
        return *this;
    }
    Given& operator()(const QString& name, const QString& text) {
        m_inputs.setTexts(name, {text});
        return *this;
    }
    Given& operator()(const QString& flag) {
        m_inputs.setFlag(flag, true);
        return *this;
    }

    const Inputs& inputs() const { return m_inputs; }
    bool lacksAnItem() const { return m_lacksAnItem; }

private:
    Inputs m_inputs;
    bool m_lacksAnItem = false;
};

/// Only Tableau's code is taken from a message, which can quote the site.
QString codeIn(const QString& message) {
    static const QRegularExpression code(R"(\b[45]\d{5}\b)");
    const QString found = code.match(message).captured();
    return found.isEmpty() ? QString() : Tr::tr("Tableau error %1.").arg(found);
}

class WriteCheck {
public:
    WriteCheck(Site* site, std::stop_token stop) : m_site(site), m_stop(std::move(stop)) {}

    Task<Table> run() {
        const SignIn signIn = co_await m_site->open(m_stop);
        // Another administrator's run has other names.
        m_name = "Tabwarden doctor " + signIn.userId.left(8);
        m_self = co_await m_site->refresh(ItemRef(Kind::User, signIn.userId), m_stop);
        if (!co_await cleanUp("clean up after an earlier run")) {
            co_return std::as_const(m_table);
        }
        co_await tryProjectsAndGroups();
        co_await tryContent();
        co_await tryFiles();
        note("users, owners, connections, tasks, subscriptions, webhooks", "skipped",
             Tr::tr("These were not tested, because they would need real users or a real database, or would start work "
                    "on the server."));
        co_await cleanUp("clean up");
        co_return std::as_const(m_table);
    }

private:
    void note(const QString& check, const char* result, const QString& detail = {}, const QVariant& milliseconds = {}) {
        m_table.rows.append({check, result, milliseconds, orNull(detail)});
    }

    void assume(const QString& assumption, bool holds) { note(assumption, holds ? "ok" : "differs"); }

    Task<Plan> planAndApply(Task<Plan> planning) const {
        const Plan planned = co_await planning;
        const Plan previewed = co_await m_site->ask(previewPlan, planned);
        co_return co_await applyPlan(m_site, previewed, ApplyOptions(), m_stop);
    }

    /// Notes how it went. The plan has no steps unless all of them went well.
    Task<Plan> check(QString name, Task<Plan> planning) {
        QElapsedTimer clock;
        clock.start();
        const auto [plan, error] = co_await attempt(planAndApply(std::move(planning)));
        throwIfStopped(m_stop);
        const auto wrong = std::ranges::find_if_not(plan.steps, &Step::wentWell);
        if (error) {
            note(name, error->isFeatureOff() ? "unavailable" : "failed",
                 joinSentences({Tr::tr("The plan for this test could not be made."), codeIn(error->message())}),
                 clock.elapsed());
        } else if (wrong != plan.steps.end()) {
            const QString code = codeIn(wrong->reason);
            note(name, code.isEmpty() ? "differs" : "failed",
                 joinSentences(
                     {Tr::tr("The step %1 ended with the status %2.").arg(wrong->action(), statusName(wrong->status)),
                      code}),
                 clock.elapsed());
        } else {
            note(name, plan.steps.isEmpty() ? "skipped" : "ok", {}, clock.elapsed());
            co_return plan;
        }
        co_return Plan();
    }

    Task<Plan> write(QString command, Given given, QString variant = {}) {
        const QString name = (command + ' ' + variant).trimmed();
        if (given.lacksAnItem()) {
            note(name, "skipped", Tr::tr("The test item that this check needs could not be created."));
            co_return Plan();
        }
        // Each plan must start from the item as the last one left it.
        Inputs inputs = given.inputs();
        for (const Parameter& parameter : catalog()[command].parameters) {
            if (const Record item = inputs.items(parameter.name).value(0); !item.isNull()) {
                const Record cached = co_await m_site->ask(findRecord, item.ref());
                inputs.setItems(parameter.name, QList{cached.isNull() ? item : cached});
            }
        }
        co_return co_await check(name, planOperation(m_site, catalog()[command], inputs, m_stop));
    }

    Task<> writeAndUndo(QString command, Given given, QString variant = {}) {
        const Plan plan = co_await write(command, given, variant);
        if (!plan.steps.isEmpty()) {
            const Inputs inputs = Inputs().setTexts("PLAN_ID", {plan.id});
            co_await check("undo " + (command + ' ' + variant).trimmed(),
                           planOperation(m_site, catalog()["undo"], inputs, m_stop));
        }
    }

    /// Null if it could not be made.
    Task<Record> make(QString command, Given given, QString variant = {}) {
        const Plan plan = co_await write(command, given, variant);
        if (plan.steps.isEmpty()) {
            co_return Record();
        }
        co_return co_await m_site->ask(findRecord, plan.steps.first().item);
    }

    Task<> tryProjectsAndGroups() {
        m_project = co_await make("project create", Given()("NAME", m_name)("--description", scratchMark));
        m_inner =
            co_await make("project create", Given()("NAME", scratchName(m_project, "project"))("--parent", m_project),
                          "inside another");
        if (!m_project.isNull()) {
            m_group = co_await make("group create", Given()("NAME", groupNameFor(m_project)));
        }
        co_await writeAndUndo("project update", Given()("ID", m_inner)("--description", scratchMark));
        if (!m_inner.isNull()) {
            const Record updated = co_await m_site->refresh(m_inner.ref(), m_stop);
            assume("an update keeps a project's parent", updated[field::parentProjectId] == m_project.id());
        }
        co_await writeAndUndo("member add", Given()("GROUP", m_group)("USER", m_self));
        co_await writeAndUndo("group role", Given()("GROUP", m_group)("--to", QString("Viewer")));
        co_await writeAndUndo("permission set", ruleOn(m_inner), "on a project");
    }

    Given ruleOn(const Record& item) const {
        return Given()("ID", item)("--group", m_group)("CAPABILITY", QString("Read"))("MODE", QString("allow"));
    }

    /// One of the files that are built in, leading to that source if there is one.
    Given publication(const QString& resource, const QString& name, const Record& source = {}) const {
        const Connection& connection = m_site->connection();
        const Rewrite rewrite{{{"scratch", {source[field::contentUrl], source.name(), "Scratch"}}},
                              Rewrite::Address{connection.server, connection.site}};
        WholeFile file(m_folder.filePath(resource));
        file.write(rewritten(resourceText(":/scratch/" + resource).toUtf8(), rewrite));
        file.commit();
        return Given()("FILE", m_folder.filePath(resource))("--name", name)("--project",
                                                                            m_project)("--skip-connection-check");
    }

    Task<> tryContent() {
        m_source =
            co_await make("publish", publication("source.tds", scratchName(m_project, "source")), "a data source");
        // Without a source, that is skipped too.
        m_book = co_await make("publish", workbookOn(m_source)("--hide-sheet", QString("Hidden")), "a workbook");
        co_await writeAndUndo("tag add", Given()("ID", m_book)("TAG", QString("two words.x")));
        co_await writeAndUndo("rename", Given()("ID", m_book)("--to", scratchName(m_project, "renamed")));
        co_await writeAndUndo("describe", Given()("ID", m_book)("--to", scratchMark));
        co_await writeAndUndo("move", Given()("ID", m_book)("--to", m_inner));
        co_await writeAndUndo("certify", Given()("ID", m_source)("--note", scratchMark));
        co_await writeAndUndo("label set", Given()("ID", m_source)("VALUE", QString("deprecated")));
        co_await writeAndUndo("project update", Given()("ID", m_project)("--permissions", QString("LockedToProject")),
                              "to lock it");
    }

    Given workbookOn(const Record& source) const {
        Given given = publication("workbook.twb", scratchName(m_project, "workbook"), source);
        return source.isNull() ? given("--project", source) : given;
    }

    Task<> tryFiles() {
        co_await write("permission set", ruleOn(m_book), "on a workbook");
        co_await write("tag add", Given()("ID", m_book)("TAG", QString("kept")), "to keep");
        if (const std::optional<Error> error = co_await attempt(tryExporting())) {
            throwIfStopped(m_stop);
            note(exportCheck, "unavailable",
                 joinSentences({Tr::tr("The test workbook has no data, and Tableau did not export it."),
                                codeIn(error->message())}));
        }
        if (const std::optional<Error> error = co_await attempt(tryOverwriting())) {
            throwIfStopped(m_stop);
            note("reading it after an overwrite", "failed", codeIn(error->message()));
        }
        const Record other = co_await make("publish", publication("source.tds", scratchName(m_project, "other")),
                                           "a second data source");
        co_await writeAndUndo("repoint", Given()("OLD", m_source)("--to", other)("--workbook", m_book)("--force"));
        co_await writeAndUndo("revert", Given()("ID", m_book)("--revision", QString("1"))("--force"));
        co_await writeAndUndo("delete", Given()("ID", m_book));
    }

    /// Nobody else opens the test workbook, so its count can grow only by this export.
    Task<> tryExporting() {
        if (m_book.isNull()) {
            co_return;
        }
        const ListRequest request{.stream = &stream(Kind::View), .parent = m_book.ref(), .stop = m_stop};
        const QList<Record> before = co_await readList(&m_site->session(), request);
        const ViewExport what{.view = before.value(0)};
        co_await exportView(m_site, what, m_folder.filePath("data.csv"), m_stop);
        const QList<Record> after = co_await readList(&m_site->session(), request);
        const std::optional<qint64> count = after.value(0)[field::totalViewCount];
        if (!count) {
            note(exportCheck, "unavailable", Tr::tr("Tableau gave no view count."));
        } else {
            note(exportCheck, "ok",
                 count > what.view[field::totalViewCount]
                     ? Tr::tr("Tableau counts it. Tabwarden takes its own exports off again.")
                     : Tr::tr("The view count did not grow at once."));
        }
    }

    Task<> tryOverwriting() {
        if (m_book.isNull()) {
            co_return;
        }
        Session* session = &m_site->session();
        const Rules rules = co_await readRules(session, m_book.ref(), Priority::Interactive, m_stop);
        const Record after = co_await make("publish", workbookOn(m_source)("--overwrite"), "over a workbook");
        if (after.isNull()) {
            co_return;
        }
        assume("an overwrite keeps the id", after.id() == m_book.id());
        assume("an overwrite keeps the tags", after.tags().contains("kept"));
        assume("an overwrite keeps the rules",
               co_await readRules(session, after.ref(), Priority::Interactive, m_stop) == rules);
        const Revision latest = co_await readLatestRevision(session, after.ref(), m_stop);
        note("an overwrite adds one revision",
             latest.number == 0 ? "unavailable" : (latest.number == 2 ? "ok" : "differs"));
        const QList<Record> views = co_await m_site->ask(selectRecords, queryOf(Kind::View));
        assume("a hidden sheet stays no view", views.size() == 1);
        const Document document = co_await readServerDocument(m_site, after, m_stop);
        assume("a download names its source by content URL",
               document.contentUrls().contains(m_source[field::contentUrl]));
        assume("a download holds the hidden sheet", document.sheets.size() == 2);
    }

    QString groupNameFor(const Record& project) const { return m_name + ' ' + project.id(); }

    /// What a run has made in its project, in the order in which it can be deleted. Nothing if anything else is there.
    static std::optional<QList<Record>> ownThingsIn(Database& database, const Record& project) {
        const QStringList places = projectTree(database).subtree(project.id());
        QList<Record> things;
        for (const Kind kind : contentKinds + Kinds{Kind::VirtualConnection, Kind::Project}) {
            things << selectRecords(database, queryOf(kind, {{{placeColumn(kind)}, Filter::Test::OneOf, places}}));
        }
        const auto isOwn = [&project](const Record& item) {
            return item[field::ownerId] == project[field::ownerId] &&
                   std::ranges::any_of(
                       scratchThings, [&](const QString& thing) { return item.name() == scratchName(project, thing); });
        };
        return std::ranges::all_of(things, isOwn) ? std::optional(things) : std::nullopt;
    }

    /// Each thing is deleted by its id, and the project only once Tableau shows it to be empty.
    Task<> deleteScratch(QString name, Record project, QList<Record> things) {
        const QList<Filter> named{{{field::name}, Filter::Test::Equals, groupNameFor(project)}};
        const QList<Record> groups = co_await m_site->ask(selectRecords, queryOf(Kind::Group, named));
        for (const Record& group : groups) {
            // The project is what shows a later run that the group is its own.
            const Plan deletion =
                co_await write("group delete", Given()("GROUP", group)("--trust-cache"), "to " + name);
            if (deletion.steps.isEmpty()) {
                co_return;
            }
        }
        for (const Record& item : things << project) {
            const QString command = item.kind() == Kind::Project ? "project delete" : "delete";
            co_await write(command, Given()("ID", item), "to " + name);
        }
    }

    /// False if something of its own is still there, or may be.
    Task<bool> cleanUp(QString name) {
        const qsizetype first = m_table.rows.size();
        const Freshness lists{contentKinds +
                              Kinds{Kind::User, Kind::Group, Kind::GroupSet, Kind::Project, Kind::VirtualConnection}};
        const Freshened fresh = co_await freshen(m_site, lists, m_stop);
        const QList<Filter> named{{{field::name}, Filter::Test::Equals, m_name}};
        const QList<Record> projects = co_await m_site->ask(selectRecords, queryOf(Kind::Project, named));
        if (fresh.hasFailed) {
            note(name, "failed",
                 joinSentences(
                     {Tr::tr("The site's lists could not be read, so nothing was deleted."), codeIn(fresh.problem)}));
            co_return false;
        }
        for (const Record& project : projects) {
            const std::optional<QList<Record>> things = co_await m_site->ask(ownThingsIn, project);
            if (things && project[field::description] == scratchMark && project[field::ownerId] == m_self.id()) {
                co_await deleteScratch(name, project, *things);
            } else {
                note(name, "failed",
                     Tr::tr("Someone has changed the project whose name starts with \"Tabwarden doctor\", or put "
                            "something in it, so it was left alone. Check its contents, and then delete it yourself."));
            }
        }
        co_return std::ranges::all_of(m_table.rows.mid(first), [](const QVariantList& row) { return row[1] == "ok"; });
    }

    Site* m_site;
    std::stop_token m_stop;
    QTemporaryDir m_folder;
    /// The name of the doctor's project.
    QString m_name;
    Record m_self;
    Record m_project;
    Record m_inner;
    Record m_group;
    Record m_source;
    Record m_book;
    Table m_table{checkColumns()};
};

} // namespace

QString describeWriteCheck() {
    return Tr::tr("This creates a project and a group whose names start with \"Tabwarden doctor\", and publishes two "
                  "data sources and a workbook, none with any data, in that project. It tries each kind of change and "
                  "its undo on those items alone, and then deletes them. The site's webhooks will fire, and the "
                  "deleted items may stay in the recycle bin. If the check is interrupted, run it again to clean up.");
}

Task<Report> tryWrites(Site* site, std::stop_token stop) {
    requireWritable(site->connection());
    WriteCheck check(site, std::move(stop));
    co_return summarizeChecks(co_await check.run());
}

} // namespace tw
