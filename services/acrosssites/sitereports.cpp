#include "services/acrosssites/sitereports.h"

#include "services/access/capabilities.h"
#include "services/audit/audit.h"
#include "services/audit/savedquestion.h"
#include "services/cache/resolve.h"
#include "services/core/text.h"
#include "services/today/agenda.h"

namespace tw {
namespace {

bool hasBeenSynced(Database& database, Kind kind) {
    return statusOf(database, stream(kind)).hasBaseline;
}

/// Throws unless the site's users are all there.
void requireUsers(Database& database) {
    if (const StreamStatus users = statusOf(database, stream(Kind::User)); !users.hasBaseline || users.isIncomplete()) {
        throw Error(Fault::Unavailable, Tr::tr("This site's users have not all been synced."));
    }
}

QVariantList totalsOfSite(Database& database, const Policy& policy) {
    QVariantList cells;
    for (const Kind kind : {Kind::Workbook, Kind::Datasource, Kind::Flow, Kind::User}) {
        cells << (hasBeenSynced(database, kind) ? QVariant(rowCount(database, stream(kind))) : QVariant());
    }
    qint64 findings = 0;
    bool isIncomplete = false;
    for (const RuleCount& count : countFindings(database, policy)) {
        findings += count.findings;
        isIncomplete = isIncomplete || count.isIncomplete;
    }
    const QList<const Stream*> usual = streams({Kind::User, Kind::Project, Kind::Workbook, Kind::Datasource});
    const Coverage coverage = coverageOf(database, usual);
    QString state = coverage.caveat.isEmpty() ? "complete" : "partial";
    for (const StreamStatus& status : allStatuses(database)) {
        state = status.isIncomplete() ? "partial" : state;
    }
    return cells << (findings == 0 && isIncomplete ? QVariant() : findings) << orNull(coverage.syncedAt)
                 << (coverage.neverSynced ? "never" : state);
}

Report withCaveat(Report report, const QString& caveat) {
    report.caveat = caveat;
    report.incomplete = !caveat.isEmpty();
    return report;
}

} // namespace

Report sitesReport(const QList<KnownSite>& sites, const Policy& policy) {
    Report report{
        {Columns()
             .text("site_name", Tr::tr("Site"))
             .text("site", Tr::tr("Content URL"))
             .text("server", Tr::tr("Server"))
             .flag("read_only", Tr::tr("Read-only"))
             .number("workbooks", Tr::tr("Workbooks"))
             .number("datasources", Tr::tr("Data sources"))
             .number("flows", Tr::tr("Flows"))
             .number("users", Tr::tr("Users"))
             .number("findings", Tr::tr("Findings"))
             .time("synced_at", Tr::tr("Synced"))
             .state("state", Tr::tr("State"))},
        {"site_name", "workbooks", "datasources", "flows", "users", "findings", "synced_at", "state", "read_only"}};
    QHash<QString, QVariantList> totals;
    const QString caveat = readEachSite(sites, [&](const KnownSite& site, Database& database) {
        totals[site.cachePath] = totalsOfSite(database, policy);
    });
    qint64 workbooks = 0;
    for (const auto& [profile, cachePath] : sites) {
        const Connection& connection = profile.connection;
        const QVariantList own = totals.value(cachePath, QVariantList(6) << "never");
        workbooks += own.first().toLongLong();
        report.table.rows << QVariantList{profile.name, connection.site, connection.server.toString(),
                                          connection.readOnly} +
                                 own;
    }
    report.summary = Tr::tr("%Ln site(s)", nullptr, int(sites.size())) + ", " +
                     Tr::tr("%Ln workbook(s)", nullptr, int(workbooks)) + '.';
    return withCaveat(report, caveat);
}

Report todayOfSites(const QList<KnownSite>& sites, const Policy& policy) {
    Report report{{Columns()
                       .text("site_name", Tr::tr("Site"))
                       .state("severity", Tr::tr("Severity"))
                       .ranked(severities)
                       .text("title", Tr::tr("What happened"))
                       .text("detail", Tr::tr("Detail"))
                       .time("first_seen_at", Tr::tr("First seen"))},
                  {"site_name", "severity", "title", "first_seen_at"}};
    QList<std::pair<QString, AgendaRow>> rows;
    QStringList incomplete;
    const QString unread = readEachSite(sites, [&](const KnownSite& site, Database& database) {
        const Agenda agenda = agendaOf(database, policy);
        for (const AgendaRow& row : agenda.rows) {
            rows.emplace_back(site.profile.name, row);
        }
        incomplete << (agenda.caveat.isEmpty() ? QStringList() : QStringList{site.profile.name});
    });
    std::ranges::stable_sort(rows, isMorePressing, &std::pair<QString, AgendaRow>::second);
    Agenda all{.caveat = joinSentences({unread, incomplete.isEmpty()
                                                    ? QString()
                                                    : Tr::tr("The last sync of these sites is old or incomplete: %1.")
                                                          .arg(someOf(incomplete, 20))})};
    for (const auto& [site, row] : std::as_const(rows)) {
        report.table.rows.append({site, row.severity, row.title, row.detail, row.concern.firstSeenAt});
        all.rows << row;
    }
    report.summary = all.headline();
    return withCaveat(report, all.caveat);
}

Report personReport(const QList<KnownSite>& sites, const QString& userName) {
    Report report{
        {Columns()
             .text("site_name", Tr::tr("Site"))
             .text("site", Tr::tr("Content URL"))
             .hidden("user_id")
             .identifies()
             .text("user_name", Tr::tr("User"))
             .siteRole()
             .time("last_login_at", Tr::tr("Last sign-in"))
             .number("workbooks", Tr::tr("Workbooks"))
             .number("datasources", Tr::tr("Data sources"))
             .number("flows", Tr::tr("Flows"))
             .number("projects", Tr::tr("Projects"))},
        {"site_name", "user_name", "site_role", "last_login_at", "workbooks", "datasources", "flows", "projects"}};
    QStringList alike;
    const QString caveat = readEachSite(sites, [&](const KnownSite& site, Database& database) {
        requireUsers(database);
        alike << database.texts(
            "SELECT name FROM users_rows WHERE instr(fold(name), ?1) OR instr(fold(full_name), ?1) LIMIT 5",
            {folded(userName.trimmed())});
        const bool isListed =
            !database
                 .value("SELECT 1 FROM users_rows WHERE ?1 IN (fold(name), fold(email))", {folded(userName.trimmed())})
                 .isNull();
        // Else by whatever names a user in other commands, such as a full name.
        database.each(
            "SELECT id, name, site_role, last_login FROM users_rows WHERE ?1 IN (fold(name), fold(email)) OR id = ?2",
            {folded(userName.trimmed()), isListed ? QString() : resolve(database, stream(Kind::User), userName).id()},
            [&](const QString& id, const QString& name, const QString& role, const QVariant& lastLogin) {
                QVariantList row{site.profile.name, site.profile.connection.site, id, name, role, lastLogin};
                for (const Kind kind : contentKinds + Kinds{Kind::Project}) {
                    const QString count = "SELECT count(*) FROM " + stream(kind).table + " WHERE owner_id = ?";
                    row << (hasBeenSynced(database, kind) ? database.value(count, {id}) : QVariant());
                }
                report.table.rows << row;
            });
    });
    report.summary =
        Tr::tr("%1 is a user of %Ln site(s).", nullptr, int(report.table.rows.size())).arg(inQuotes(userName));
    if (alike.removeDuplicates(); report.table.rows.isEmpty()) {
        report.summary = joinSentences(
            {Tr::tr("No site has a user whose user name, full name or email address is %1.").arg(inQuotes(userName)),
             alike.isEmpty() ? QString() : Tr::tr("Similar user names: %1.").arg(someOf(alike, 5))});
    }
    return withCaveat(report, caveat);
}

Report peopleLikeReport(const QList<KnownSite>& sites, const QString& text) {
    constexpr qsizetype mostPeople = 20;
    Report report = personReport(sites, text);
    if (!report.table.rows.isEmpty()) {
        return report;
    }
    QStringList names;
    report.caveat = readEachSite(sites, [&](const KnownSite&, Database& database) {
        requireUsers(database);
        names << database.texts("SELECT fold(name) FROM users_rows WHERE instr(fold(name), ?1) OR "
                                "instr(fold(full_name), ?1) OR instr(fold(email), ?1) ORDER BY 1",
                                {folded(text.trimmed())});
    });
    names.removeDuplicates();
    for (const QString& name : names.mid(0, mostPeople)) {
        report.table.rows << personReport(sites, name).table.rows;
    }
    if (!names.isEmpty()) {
        report.summary = joinSentences(
            {Tr::tr("%Ln user(s) has(have) %1 in their name or email address.", nullptr, int(names.size()))
                 .arg(inQuotes(text)),
             names.size() > mostPeople
                 ? Tr::tr("Only the first %1 are listed, so type more of the name.").arg(mostPeople)
                 : QString()});
    }
    return report;
}

Report siteLicencesReport(const QList<KnownSite>& sites) {
    struct Holder {
        /// In `licenceNames`, which start with the highest.
        qsizetype highest = licenceNames.size();
        int sites = 0;
    };
    QMap<QString, QHash<QString, Holder>> byServer;
    const QString caveat = readEachSite(sites, [&byServer](const KnownSite& site, Database& database) {
        requireUsers(database);
        QHash<QString, Holder>& people = byServer[site.profile.connection.server.toString()];
        database.each("SELECT fold(coalesce(nullif(domain, ''), 'local') || '\\' || name), site_role FROM users_rows",
                      {}, [&people](const QString& name, const QString& role) {
                          if (const qsizetype licence = licenceNames.indexOf(licenceOf(role)); licence >= 0) {
                              people[name] = {std::min(people[name].highest, licence), people[name].sites + 1};
                          }
                      });
    });
    Report report{{Columns()
                       .text("server", Tr::tr("Server"))
                       .text("licence", Tr::tr("Licence"))
                       .number("people", Tr::tr("People"))
                       .number("on_several_sites", Tr::tr("On several sites"))}};
    for (const auto& [server, people] : byServer.asKeyValueRange()) {
        for (qsizetype licence = 0; licence < licenceNames.size(); ++licence) {
            const auto count = [&people = people, licence](int leastSites) {
                return qint64(std::ranges::count_if(
                    people, [=](const Holder& each) { return each.highest == licence && each.sites >= leastSites; }));
            };
            report.table.rows.append({server, licenceNames[licence], count(1), count(2)});
        }
    }
    report.summary = Tr::tr("Each person is counted once for each server, under their highest site role on any of its "
                            "sites that Tabwarden knows.");
    return withCaveat(report, caveat);
}

} // namespace tw
