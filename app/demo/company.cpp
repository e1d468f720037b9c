#include "app/demo/company.h"

#include "app/demo/answers.h"
#include "services/core/text.h"

#include <QRandomGenerator>
#include <QRegularExpression>
#include <QSet>
#include <QTimeZone>
#include <QUuid>

#include <cmath>

namespace tw::demo {
namespace {

QStringList words(const char* list) {
    return QString(list).split(", ");
}

struct Department {
    QString name;
    QStringList topics;
    QStringList tags;
    QString database;
};

const QList<Department> departments{
    {"Finance", words("Revenue, Gross Margin, Cash Flow, Budget vs Actual, Receivables, P&L, Expenses"),
     words("month end, board pack, sox, forecast"), "snowflake"},
    {"Marketing", words("Campaign, Web Traffic, Attribution, Email, Loyalty, Brand Reach"),
     words("campaign, weekly, paid media"), "bigquery"},
    {"Sales", words("Pipeline, Bookings, Quota, Wholesale, Key Accounts, Discounts"), words("qbr, weekly, forecast"),
     "snowflake"},
    {"Supply Chain", words("Inventory, Shipping, Supplier, Stock-outs, Returns, Warehouse"),
     words("daily, logistics, peak season"), "sqlserver"},
    {"Retail", words("Store Sales, Footfall, Basket Size, Staffing, Shrinkage"), words("daily, stores, peak season"),
     "postgres"},
    {"People", words("Headcount, Attrition, Hiring, Payroll, Engagement"), words("pii, monthly, confidential"),
     "postgres"},
    {"Customer Care", words("Tickets, Satisfaction, Response Time, Warranty, Churn"), words("sla, weekly"),
     "redshift"}};

const QStringList firstNames =
    words("Amara, Ben, Carmen, Dmitri, Elif, Farah, Grace, Hiro, Inès, Jonas, Kavya, Liam, Mei, Noor, Oskar, Priya, "
          "Quinn, Rafael, Sofia, Tomás, Uma, Viktor, Wren, Yusuf, Zoë");
const QStringList lastNames =
    words("Adeyemi, Bergström, Castillo, Dubois, Eriksen, Fischer, Gupta, Haddad, Ito, Jansen, Kowalski, Lindqvist, "
          "Moreau, Nakamura, O'Connor, Petrov, Rossi, Silva, Tanaka, Varga, Walsh, Yilmaz, Zhang");
const QStringList genres = words("Overview, Trends, Scorecard, Review, Tracker, Deep Dive, Monitor, Summary");
const QStringList regions = words("EMEA, Americas, APAC, Nordics, DACH, UK, Iberia, Canada");
const QStringList sheets = words("Summary, By Region, By Month, Top 20, Detail, Year over Year, Exceptions, Map");

QString slug(const QString& text) {
    static const QRegularExpression other("[^A-Za-z0-9]");
    return text.normalized(QString::NormalizationForm_D).remove(other);
}

QString yesNo(bool value) {
    return value ? "true" : "false";
}

class Maker {
public:
    Maker(int workbooks, quint32 seed, bool cloud) : m_size(workbooks), m_cloud(cloud), m_random(seed) {}

    Content make() {
        m_content.siteId = luid();
        addPeople();
        addProjects();
        addSchedules();
        for (int index = 0; index < std::max(7, m_size * 4 / 25); ++index) {
            addDatasource(index);
        }
        for (int index = 0; index < m_size; ++index) {
            addWorkbook(index);
        }
        for (int index = 0; index < std::max(3, m_size / 50); ++index) {
            addFlow(index);
        }
        addJobs();
        return std::move(m_content);
    }

private:
    struct Team {
        QStringList authors;
        QStringList projects;
        QStringList sources;
    };

    int below(qsizetype limit) { return m_random.bounded(int(limit)); }
    bool chance(int percent) { return below(100) < percent; }
    QString pick(const QStringList& list) { return list[below(list.size())]; }
    QDateTime moment(int leastDays, int mostDays) {
        return m_today.addSecs(-86400LL * leastDays - below(86400LL * (mostDays - leastDays) + 1));
    }
    QString ago(int leastDays, int mostDays) { return isoTime(moment(leastDays, mostDays)); }

    QString luid() {
        std::array<quint32, 4> bits{};
        m_random.fillRange(bits.data(), bits.size());
        return QUuid::fromRfc4122(QByteArrayView(reinterpret_cast<const char*>(bits.data()), sizeof bits))
            .toString(QUuid::WithoutBraces);
    }

    Item& add(const QString& path, QMap<QString, QString> fields) {
        fields["id"] = luid();
        return m_content[path].add({.fields = fields});
    }

    /// Adds a region, and then a number, to a name that is taken there.
    QString unique(const QString& place, const QString& name) {
        QString candidate = name;
        for (int copy = 1; m_taken.contains(place + candidate); ++copy) {
            candidate = name + ' ' + pick(regions) + (copy > 3 ? ' ' + QString::number(copy) : QString());
        }
        m_taken << place + candidate;
        return candidate;
    }

    void addPeople() {
        const QStringList roles = words("Viewer, Viewer, Viewer, Viewer, Viewer, Viewer, Explorer, Explorer, "
                                        "ExplorerCanPublish, Creator, Unlicensed");
        m_content.adminId = add("users", {{"name", adminName},
                                          {"email", adminName},
                                          {"fullName", "Site Administrator"},
                                          {"siteRole", "SiteAdministratorCreator"},
                                          {"lastLogin", ago(0, 0)}})
                                .id();
        m_users << m_content.adminId;
        QList<QStringList> staff(departments.size());
        for (int index = 0; index < std::max(30, m_size * 4 / 5); ++index) {
            const QString& first = firstNames[index % firstNames.size()];
            const QString& last = lastNames[(index * 7 + index / firstNames.size()) % lastNames.size()];
            const QString address = (slug(first) + '.' + slug(last)).toLower() +
                                    (index < 100 ? QString() : QString::number(index)) + "@larkspur.example";
            const QString role = index < 2 * departments.size() ? "Creator" : pick(roles);
            Item& user = add("users", {{"name", address},
                                       {"email", address},
                                       {"fullName", first + ' ' + last},
                                       {"siteRole", role},
                                       {"authSetting", "SAML"},
                                       {"domain/name", "local"},
                                       {"language", "en"}});
            if (chance(90)) {
                user.fields["lastLogin"] = chance(80) ? ago(0, 30) : ago(90, 600);
            }
            m_users << user.id();
            staff[index % departments.size()] << user.id();
            if (role == "Creator" || role == "ExplorerCanPublish") {
                m_teams[index % departments.size()].authors << user.id();
            }
        }
        addGroup("All Users", m_users);
        const QString finance = addGroup(departments[0].name, staff[0]);
        for (int index = 1; index < departments.size(); ++index) {
            addGroup(departments[index].name, staff[index]);
        }
        for (int index = 0; index < m_users.size() / 14; ++index) {
            const QStringList& pool = staff[index % departments.size()];
            addGroup(unique("groups", departments[index % departments.size()].name + ' ' +
                                          pick(words("Analysts, Managers, Contractors"))),
                     pool.mid(below(pool.size()), below(14)));
        }
        const QString leaders = addGroup("Leadership", m_users.mid(0, 9));
        add("groupsets", {{"name", "Finance leadership"}, {"groupCount", "2"}}).members = {finance, leaders};
    }

    QString addGroup(const QString& name, const QStringList& members) {
        Item& group = add("groups", {{"name", name}, {"domain/name", "local"}});
        group.members = members;
        return group.id();
    }

    QString addProject(const QString& name, const QString& parent, const QString& owner, const QString& description,
                       bool locked = false) {
        Item& project = add("projects", {{"name", unique(parent, name)},
                                         {"description", description},
                                         {"owner/id", owner},
                                         {"contentPermissions", locked ? "LockedToProject" : "ManagedByOwner"},
                                         {"createdAt", ago(900, 1400)},
                                         {"updatedAt", ago(5, 800)}});
        if (!parent.isEmpty()) {
            project.fields["parentProjectId"] = parent;
        }
        return project.id();
    }

    void addProjects() {
        addProject("default", {}, m_content.adminId, "The project that Tableau made for this site.");
        for (int index = 0; index < departments.size(); ++index) {
            Team& team = m_teams[index];
            const QString& name = departments[index].name;
            const QString top =
                addProject(name, {}, team.authors.first(), "Reports of the " + name + " department.", name == "People");
            const QString production =
                addProject("Production", top, team.authors.first(), "Reviewed and supported.", index % 2 == 0);
            team.projects = {top, production, production,
                             addProject("Sandbox", top, pick(team.authors), "Work in progress.")};
            for (int extra = 0; extra < m_size / 100; ++extra) {
                team.projects << addProject(pick(regions), pick(team.projects.mid(0, 4)), pick(team.authors),
                                            "Regional reporting.");
            }
        }
        addProject("Archive", {}, m_content.adminId, "Retired content.", true);
        if (m_cloud) {
            const QString insights = addProject("Admin Insights", {}, m_content.adminId, "Data about this site.", true);
            Item source = add("datasources", {{"name", "Site Content"},
                                              {"project/id", insights},
                                              {"owner/id", m_content.adminId},
                                              {"type", "hyper"},
                                              {"hasExtracts", "true"},
                                              {"isCertified", "false"},
                                              {"createdAt", ago(900, 901)},
                                              {"updatedAt", ago(0, 1)}});
            source.fields.insert(
                {{"id", QUuid::createUuidV5(QUuid(source.id()), QString("events")).toString(QUuid::WithoutBraces)},
                 {"name", "TS Events"}});
            m_content["datasources"].add(source);
        }
    }

    void addSchedules() {
        for (const QString& name : words("Nightly extracts, Weekday mornings, Monday digest")) {
            m_schedules << add("schedules",
                               {{"name", name},
                                {"state", "Active"},
                                {"priority", "50"},
                                {"type", m_schedules.size() < 2 ? "Extract" : "Subscription"},
                                {"frequency", m_schedules.isEmpty() ? "Daily" : "Weekly"},
                                {"nextRunAt", isoTime(m_today.addSecs(3600LL * (26 + 20 * m_schedules.size())))},
                                {"createdAt", ago(900, 901)},
                                {"updatedAt", ago(20, 90)}});
        }
    }

    void addScheduled(const QString& path, QMap<QString, QString> fields, int which) {
        for (const QString& key : words(m_cloud ? "frequency, nextRunAt" : "id, name, frequency, nextRunAt")) {
            fields["schedule/" + key] = m_schedules[which][key];
        }
        add(path, fields);
    }

    Item& addPublished(const QString& path, int index, const QString& suffix) {
        const Department& department = departments[index % departments.size()];
        const Team& team = m_teams[index % departments.size()];
        const QString project = pick(team.projects);
        const QString topic = pick(department.topics);
        const QString name = unique(path + project, topic + ' ' + suffix);
        const QDateTime updated = chance(55) ? moment(0, 60) : moment(90, 700);
        Item& item = add(
            path,
            {{"name", name},
             {"project/id", project},
             {"owner/id", pick(team.authors)},
             {"updatedAt", isoTime(updated)},
             {"createdAt", isoTime(updated.addDays(-below(200)))},
             {"contentUrl", slug(name) + '_' + QString::number(index)},
             {"description", chance(65) ? topic + " for the " + department.name + " team, by region and month." : ""},
             {"size", QString::number(1 + below(1 + below(120)))},
             {"webpageUrl", QString("http://demo.invalid/#/site/%1/%2/%3").arg(siteUrl, path).arg(1000 + index)}});
        item.idleDays = chance(8) ? -1 : (chance(70) ? below(40) : 100 + below(500));
        for (int count = below(3); count > 0; --count) {
            item.tags << pick(department.tags + words("kpi, draft"));
        }
        item.tags.removeDuplicates();
        item.connections.append({.fields = {{"id", luid()},
                                            {"type", department.database},
                                            {"serverAddress", department.database + ".larkspur.example"},
                                            {"serverPort", "443"},
                                            {"userName", "svc_" + slug(department.name).toLower()},
                                            {"embedPassword", yesNo(chance(70))}}});
        return item;
    }

    void maybeRefresh(Item& item, const QString& element) {
        const bool hasExtracts = chance(40);
        item.fields["hasExtracts"] = yesNo(hasExtracts);
        if (hasExtracts) {
            const int failures = chance(8) ? 1 + below(5) : 0;
            const QStringList causes{loginFailure(item.connections.first()["userName"]),
                                     "The query time resource limit (7200 seconds) was exceeded.",
                                     "The table \"" + slug(item.name()).toLower() + "\" does not exist."};
            item.notes = failures > 0 ? causes[failures % causes.size()] : QString();
            m_refreshed << item;
            addScheduled("tasks/extractRefreshes",
                         {{element + "/id", item.id()},
                          {"priority", "50"},
                          {"type", "RefreshExtractTask"},
                          {"consecutiveFailedCount", QString::number(failures)}},
                         below(2));
        }
    }

    void addDatasource(int index) {
        Item& source = addPublished("datasources", index, pick(words("Model, Mart, Daily Extract, Facts")));
        m_teams[index % departments.size()].sources << source.id();
        source.fields["type"] = source.connections.first()["type"];
        source.fields["isCertified"] = yesNo(index % 4 == 0);
        if (index % 4 == 0) {
            source.fields["certificationNote"] = "Checked by the data platform team.";
        }
        maybeRefresh(source, "datasource");
    }

    void addWorkbook(int index) {
        Item& book = addPublished("workbooks", index, pick(genres));
        if (index % 40 == 17) {
            book.fields.remove("project/id");
        }
        const QStringList& sources = m_teams[index % departments.size()].sources;
        book.reads = chance(75) ? sources[below(1 + below(sources.size()))] : QString();
        const int count = 1 + below(sheets.size());
        book.fields.insert({{"location/type", book.fields.contains("project/id") ? "Project" : "PersonalSpace"},
                            {"showTabs", yesNo(chance(70))},
                            {"sheetCount", QString::number(count)}});
        maybeRefresh(book, "workbook");
        const double fame = book.idleDays < 0 ? 0 : std::exp(m_random.bounded(book.idleDays < 60 ? 8.0 : 4.0));
        for (int position = 0; position < count; ++position) {
            Item& view = add("views", {{"name", sheets[position]},
                                       {"workbook/id", book.id()},
                                       {"owner/id", book["owner/id"]},
                                       {"createdAt", book["createdAt"]},
                                       {"updatedAt", book["updatedAt"]},
                                       {"contentUrl", book["contentUrl"] + "/sheets/" + slug(sheets[position])},
                                       {"sheetType", position % 5 == 0 ? "dashboard" : "view"},
                                       {"usage/totalViewCount", QString::number(int(fame / (1 + position)))}});
            if (book.fields.contains("project/id")) {
                view.fields["project/id"] = book["project/id"];
            }
            if (position == 0) {
                book.fields["defaultViewId"] = view.id();
            }
            if (chance(4)) {
                add("customviews", {{"name", pick(regions) + " only"},
                                    {"view/id", view.id()},
                                    {"workbook/id", book.id()},
                                    {"owner/id", pick(m_users)},
                                    {"shared", yesNo(chance(40))},
                                    {"createdAt", ago(50, 90)},
                                    {"updatedAt", ago(1, 40)},
                                    {"lastAccessedAt", ago(0, 30)}});
            }
            if (chance(6)) {
                addScheduled("subscriptions",
                             {{"subject", book.name() + " digest"},
                              {"content/id", view.id()},
                              {"content/type", "View"},
                              {"user/id", pick(m_users)},
                              {"suspended", yesNo(chance(10))},
                              {"attachImage", "true"},
                              {"attachPdf", yesNo(chance(30))}},
                             2);
            }
        }
    }

    void addFlow(int index) {
        Item& flow = addPublished("flows", index, "Prep");
        flow.fields["fileType"] = "tflx";
        addScheduled(
            "tasks/runFlow",
            {{"flow/id", flow.id()}, {"priority", "50"}, {"type", "RunFlowTask"}, {"consecutiveFailedCount", "0"}}, 0);
        for (int day = 12; day > 0; --day) {
            const QDateTime started = moment(day, day + 1);
            add("flows/runs", {{"flowId", flow.id()},
                               {"status", chance(90) ? "Success" : "Failed"},
                               {"progress", "100"},
                               {"backgroundJobId", luid()},
                               {"startedAt", isoTime(started)},
                               {"completedAt", isoTime(started.addSecs(40 + below(600)))}});
        }
    }

    void addJobs() {
        for (int index = 0; index < 2 * m_size && !m_refreshed.isEmpty(); ++index) {
            const Item& target = m_refreshed[below(m_refreshed.size())];
            const bool fails = !target.notes.isEmpty();
            // Most run in the small hours.
            const QDateTime scheduled = m_today.addDays(-below(1 + below(30))).addSecs(below(1 + below(86400)));
            const QDateTime created =
                scheduled.addDays(scheduled.addSecs(1000) < QDateTime::currentDateTimeUtc() ? 0 : -2);
            Item& job = add("jobs", {{"title", target.name()},
                                     {"jobType", "refresh_extracts"},
                                     {"priority", "50"},
                                     {"status", fails ? "Failed" : (chance(2) ? "Cancelled" : "Success")},
                                     {"createdAt", isoTime(created)},
                                     {"startedAt", isoTime(created.addSecs(8))},
                                     {"endedAt", isoTime(created.addSecs(20 + below(900)))}});
            job.reads = target.id();
            job.notes = target.notes;
        }
    }

    int m_size;
    bool m_cloud;
    QRandomGenerator m_random;
    QDateTime m_today = QDateTime::currentDateTimeUtc().date().startOfDay(QTimeZone::utc());
    Content m_content;
    QStringList m_users;
    QList<Team> m_teams = QList<Team>(departments.size());
    QList<Item> m_schedules;
    QList<Item> m_refreshed;
    QSet<QString> m_taken;
};

} // namespace

Content makeCompany(int workbooks, quint32 seed, bool cloud) {
    Content content = Maker(workbooks, seed, cloud).make();
    content.name = siteName;
    content.contentUrl = siteUrl;
    grantAccess(content, seed);
    addTroubles(content);
    addStewardship(content);
    return content;
}

} // namespace tw::demo
