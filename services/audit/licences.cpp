#include "services/audit/licences.h"

#include "services/audit/audit.h"
#include "services/cache/status.h"
#include "services/core/error.h"
#include "services/core/text.h"

#include <cmath>

namespace tw {
namespace {

struct Seat {
    QString id;
    QString name;
    QString role;
    QString lastLogin;
    bool isInactive = false;
    /// Their role lets them publish, and they are active, but own no project or content.
    bool isIdleAuthor = false;
};

struct Seats {
    QList<Seat> all;
    bool knowsUsers = false;
    bool knowsActivity = false;
    bool knowsContent = false;
    QString caveat;
};

Seats seatsOf(Database& database, const Policy& policy) {
    const AuditResult audit = runAudits(database, policy, {"inactive-users"}).first();
    QSet<QString> inactive;
    for (const Finding& finding : audit.findings) {
        inactive << finding.item.id;
    }
    const Coverage content = coverageOf(database, streams(contentKinds + Kinds{Kind::Project}));
    const bool knowsUsers = statusOf(database, stream(Kind::User)).hasBaseline;
    Seats seats{{}, knowsUsers, knowsUsers && audit.unknown.isEmpty(), content.caveat.isEmpty(), audit.caveat};
    if (knowsUsers && !seats.knowsActivity) {
        seats.caveat = joinSentences({seats.caveat, Tr::tr("Not everybody's last sign-in is known.")});
    }
    database.each(R"(
        SELECT id, coalesce(nullif(full_name, ''), name) AS shown, site_role, last_login, id IN (
            SELECT owner_id FROM workbooks_rows UNION SELECT owner_id FROM datasources_rows UNION
            SELECT owner_id FROM flows_rows UNION SELECT owner_id FROM projects_rows UNION
            SELECT owner_id FROM virtual_connections_rows)
        FROM users_rows ORDER BY shown COLLATE NOCASE)",
                  {}, [&](const QString& id, const QString& name, const QString& role, const QString& last, bool owns) {
                      const bool isAuthor = role == "Creator" || role == "ExplorerCanPublish";
                      seats.all.append({id, name, role, last, inactive.contains(id),
                                        seats.knowsContent && isAuthor && !owns && !inactive.contains(id)});
                  });
    return seats;
}

QString reasonFor(const Seat& seat) {
    if (!seat.isInactive) {
        return Tr::tr("Can publish, but owns nothing; Viewer may do");
    }
    return seat.lastLogin.isEmpty() ? Tr::tr("Never signed in") : Tr::tr("Inactive");
}

QVariant ifKnown(bool isKnown, const QVariant& value) {
    return isKnown ? value : QVariant();
}

/// To a hundredth, so that 3 × 0.1 is 0.3.
QVariant amount(double value) {
    return std::round(100 * value) / 100;
}

} // namespace

QString licenceOf(const QString& role) {
    const auto found = std::ranges::find_if(licenceNames, [&role](const QString& name) { return role.contains(name); });
    if (found != licenceNames.end()) {
        return *found;
    }
    return role == "ServerAdministrator" ? licenceNames.first() : QString();
}

Prices parsePrices(const QStringList& texts) {
    Prices prices;
    for (const QString& text : texts) {
        const auto licence = std::ranges::find(licenceNames, folded(text.section('=', 0, 0).trimmed()), folded);
        bool isNumber = false;
        const double price = text.section('=', 1).toDouble(&isNumber);
        if (licence == licenceNames.end() || !isNumber || !std::isfinite(price) || price < 0) {
            throw Error(Fault::BadInput,
                        Tr::tr("%1 is no price. Write one as Creator=75 or Explorer=42.50, for one of: %2.")
                            .arg(inQuotes(text), licenceNames.join(", ")));
        }
        prices[*licence] = price;
    }
    return prices;
}

Report licencesReport(Database& database, const Policy& policy, const Prices& prices) {
    const Seats seats = seatsOf(database, policy);
    const SiteSettings settings = siteSettings(database);
    Report report{{{"licence", "used", "capacity", "inactive", "saving", "idle_authors"}}};
    qint64 allInactive = 0;
    double allSaved = 0;
    for (const QString& licence : licenceNames) {
        QList<Seat> held = seats.all;
        held.removeIf([&licence](const Seat& seat) { return licenceOf(seat.role) != licence; });
        const qint64 inactive = std::ranges::count_if(held, &Seat::isInactive);
        const QVariant cap = settings.value("tier_" + licence.toLower() + "_capacity");
        const double saved = double(inactive) * prices.value(licence);
        report.table.rows.append(
            {licence, ifKnown(seats.knowsUsers, held.size()),
             ifKnown(!cap.isNull() && cap.toLongLong() >= 0, cap.toLongLong()), ifKnown(seats.knowsActivity, inactive),
             ifKnown(seats.knowsActivity && prices.contains(licence), amount(saved)),
             ifKnown(seats.knowsContent, qint64(std::ranges::count_if(held, &Seat::isIdleAuthor)))});
        allInactive += inactive;
        allSaved += saved;
    }
    if (seats.knowsActivity) {
        report.summary =
            joinSentences({Tr::tr("%Ln seat(s) had no sign-in for %L1 days.", nullptr, int(allInactive))
                               .arg(policy.limitsFor("inactive-users").days),
                           prices.isEmpty() ? QString() : Tr::tr("Freeing them saves %L1.").arg(allSaved, 0, 'f', 2)});
    }
    report.caveat = seats.caveat;
    report.incomplete = !seats.knowsActivity || !seats.caveat.isEmpty();
    return report;
}

Report reclaimableReport(Database& database, const Policy& policy, const Prices& prices) {
    const Seats seats = seatsOf(database, policy);
    Report report{{{"kind", "id", "name", "site_role", "last_login_at", "reason", "saving"}},
                  {"name", "site_role", "last_login_at", "reason", "saving"}};
    for (const Seat& seat : seats.all) {
        const QString licence = licenceOf(seat.role);
        // An idle author would become a Viewer.
        const bool isPriced = prices.contains(licence) && (seat.isInactive || prices.contains("Viewer"));
        if (seat.isInactive || seat.isIdleAuthor) {
            report.table.rows.append(
                {"user", seat.id, seat.name, seat.role, orNull(seat.lastLogin), reasonFor(seat),
                 ifKnown(isPriced, amount(prices.value(licence) - (seat.isInactive ? 0 : prices.value("Viewer"))))});
        }
    }
    report.summary = Tr::tr("%Ln seat(s) could be freed or made cheaper.", nullptr, int(report.table.rows.size()));
    report.caveat = joinSentences(
        {seats.caveat,
         seats.knowsContent ? QString() : Tr::tr("Content is not all synced, so idle authors are left out.")});
    report.incomplete = !report.caveat.isEmpty();
    return report;
}

} // namespace tw
