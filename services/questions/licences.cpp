#include "services/questions/licences.h"

#include "services/access/capabilities.h"
#include "services/audit/audit.h"
#include "services/cache/accesshistory.h"
#include "services/cache/status.h"
#include "services/core/error.h"
#include "services/core/text.h"
#include "services/questions/question.h"
#include "services/retiring/reclaiming.h"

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
    QString remark;
};

Seats seatsOf(Database& database, const Policy& policy) {
    const AuditResult audit = runAudits(database, policy, {"inactive-users"}).first();
    QSet<QString> inactive;
    for (const Finding& finding : audit.findings) {
        inactive << finding.item.id;
    }
    const Stakes stakes(database);
    const bool knowsUsers = statusOf(database, stream(Kind::User)).hasBaseline;
    Seats seats{{},           knowsUsers,  knowsUsers && audit.unknown.isEmpty(), stakes.knowsContent(),
                audit.caveat, audit.remark};
    if (knowsUsers && !seats.knowsActivity) {
        seats.caveat = joinSentences({seats.caveat, Tr::tr("Not everybody's last sign-in is known.")});
    }
    database.each("SELECT id, coalesce(nullif(full_name, ''), name) AS shown, site_role, last_login FROM users_rows "
                  "ORDER BY shown COLLATE NOCASE",
                  {}, [&](const QString& id, const QString& name, const QString& role, const QString& last) {
                      const bool isAuthor = role == "Creator" || role == "ExplorerCanPublish";
                      seats.all.append({id, name, role, last, inactive.contains(id),
                                        isAuthor && stakes.owns(id) == 0 && !inactive.contains(id)});
                  });
    return seats;
}

QString reasonFor(const Seat& seat) {
    if (!seat.isInactive) {
        return Tr::tr("Can publish, but owns nothing; a Viewer licence may be enough");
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

/// The saving from changing one licence to a smaller one, or to none.
std::optional<double> savingOf(const Prices& prices, const QString& from, const QString& to = {}) {
    const bool isPriced = prices.ofSeat.contains(from) && (to.isEmpty() || prices.ofSeat.contains(to));
    return isPriced ? std::optional(prices.ofSeat[from] - prices.ofSeat.value(to)) : std::nullopt;
}

QString savingLabel(const Prices& prices) {
    return prices.currency.isEmpty() ? Tr::tr("Saving") : Tr::tr("Saving (%1)").arg(prices.currency);
}

QVariant savingCell(std::optional<double> saving) {
    return saving ? amount(*saving) : QVariant();
}

/// Larger for a dearer licence, and 0 for none.
qsizetype sizeOfLicence(const QString& licence) {
    return licence.isEmpty() ? 0 : licenceNames.size() - licenceNames.indexOf(licence);
}

QString unpricedNote(qint64 seats) {
    return seats == 0 ? QString() : Tr::tr("This excludes %Ln seat(s) with no price.", nullptr, int(seats));
}

} // namespace

QString Prices::inWords(double amount) const {
    const QString sum = (QLocale().toString(amount, 'f', 2) + ' ' + currency).trimmed();
    if (period.isEmpty()) {
        return sum;
    }
    return (period == "year" ? Tr::tr("%1 a year") : Tr::tr("%1 a month")).arg(sum);
}

Prices parsePrices(const QStringList& texts, const QString& currency, const QString& period) {
    Prices prices{.currency = currency.simplified(), .period = period.trimmed().toLower()};
    if (!QStringList{"", "month", "year"}.contains(prices.period)) {
        throw Error(Fault::BadInput, Tr::tr("A price is per month or per year, not per %1.").arg(inQuotes(period)));
    }
    for (const QString& text : texts) {
        const auto licence = std::ranges::find(licenceNames, folded(text.section('=', 0, 0).trimmed()), folded);
        bool isNumber = false;
        const double price = text.section('=', 1).toDouble(&isNumber);
        if (licence == licenceNames.end() || !isNumber || !std::isfinite(price) || price < 0) {
            throw Error(Fault::BadInput,
                        Tr::tr("%1 is not a valid price. Write it as Creator=75 or Explorer=42.50, for one of: %2.")
                            .arg(inQuotes(text), licenceNames.join(", ")));
        }
        prices.ofSeat[*licence] = price;
    }
    return prices;
}

Report licencesReport(Database& database, const Policy& policy, const Prices& prices) {
    const Seats seats = seatsOf(database, policy);
    const SiteSettings settings = siteSettings(database);
    Report report{{Columns()
                       .text("licence", Tr::tr("Licence"))
                       .number("used", Tr::tr("Used"))
                       .number("capacity", Tr::tr("Capacity"))
                       .number("inactive", Tr::tr("Inactive"))
                       .decimal("saving", savingLabel(prices))
                       .as(Look::Money)
                       .number("idle_authors", Tr::tr("Idle authors"))}};
    qint64 allInactive = 0;
    qint64 unpriced = 0;
    double allSaved = 0;
    for (const QString& licence : licenceNames) {
        QList<Seat> held = seats.all;
        held.removeIf([&licence](const Seat& seat) { return licenceOf(seat.role) != licence; });
        const qint64 inactive = std::ranges::count_if(held, &Seat::isInactive);
        const QVariant cap = settings.value("tier_" + licence.toLower() + "_capacity");
        const double saved = double(inactive) * prices.ofSeat.value(licence);
        report.table.rows.append(
            {licence, ifKnown(seats.knowsUsers, held.size()),
             ifKnown(!cap.isNull() && cap.toLongLong() >= 0, cap.toLongLong()), ifKnown(seats.knowsActivity, inactive),
             ifKnown(seats.knowsActivity && prices.ofSeat.contains(licence), amount(saved)),
             ifKnown(seats.knowsContent, qint64(std::ranges::count_if(held, &Seat::isIdleAuthor)))});
        allInactive += inactive;
        unpriced += prices.ofSeat.contains(licence) ? 0 : inactive;
        allSaved += saved;
    }
    if (seats.knowsActivity) {
        report.summary = joinSentences(
            {Tr::tr("%Ln seat(s) had no sign-in for %L1 days.", nullptr, int(allInactive))
                 .arg(policy.limitsFor("inactive-users").days),
             seats.remark,
             prices.ofSeat.isEmpty()
                 ? QString()
                 : Tr::tr("At the prices that you gave, freeing them saves %1.").arg(prices.inWords(allSaved)),
             prices.ofSeat.isEmpty() ? QString() : unpricedNote(unpriced)});
    }
    report.caveat = seats.caveat;
    report.incomplete = !seats.knowsActivity || !seats.caveat.isEmpty();
    return report;
}

Report reclaimableReport(Database& database, const Policy& policy, const Prices& prices) {
    const Seats seats = seatsOf(database, policy);
    Report report{{Columns()
                       .item()
                       .name()
                       .siteRole()
                       .time("last_login_at", Tr::tr("Last sign-in"))
                       .text("reason", Tr::tr("Reason"))
                       .decimal("saving", savingLabel(prices))
                       .as(Look::Money)
                       .flag("inactive", Tr::tr("Inactive"))
                       .number("owns", Tr::tr("Owns"))
                       .number("receives", Tr::tr("Receives"))
                       .time("warned_at", Tr::tr("Warned"))},
                  {"name", "site_role", "last_login_at", "reason", "owns", "receives", "warned_at", "saving"}};
    const Stakes stakes(database);
    QHash<QString, QString> warned;
    for (const Reclaiming& each : latestReclaimings(database)) {
        warned[each.start.id] = each.waits() ? each.startedAt : QString();
    }
    double total = 0;
    qint64 unpriced = 0;
    for (const Seat& seat : seats.all) {
        if (seat.isInactive || seat.isIdleAuthor) {
            const std::optional<double> saving =
                savingOf(prices, licenceOf(seat.role), seat.isInactive ? QString() : "Viewer");
            report.table.rows.append({"user", seat.id, seat.name, seat.role, orNull(seat.lastLogin), reasonFor(seat),
                                      savingCell(saving), seat.isInactive, stakes.owns(seat.id),
                                      stakes.receives(seat.id), orNull(warned.value(seat.id))});
            total += saving.value_or(0);
            unpriced += saving ? 0 : 1;
        }
    }
    report.summary = Tr::tr("%Ln seat(s) could be freed or made cheaper.", nullptr, int(report.table.rows.size()));
    if (!prices.ofSeat.isEmpty()) {
        report.summary = joinSentences(
            {report.summary, Tr::tr("That would save %1.").arg(prices.inWords(total)), unpricedNote(unpriced)});
    }
    report.caveat = joinSentences(
        {seats.caveat,
         seats.knowsContent
             ? QString()
             : Tr::tr("Not all content has been synced, so users who can publish but own nothing are left out.")});
    report.incomplete = !report.caveat.isEmpty();
    return report;
}

Report freedReport(Database& database, const QString& since, const Prices& prices) {
    Report report{{Columns()
                       .item()
                       .name()
                       .text("earlier_site_role", Tr::tr("Previous role"))
                       .as(Look::Role)
                       .siteRole()
                       .time("seen_at", Tr::tr("Seen at"))
                       .decimal("saving", savingLabel(prices))
                       .as(Look::Money)},
                  {"name", "earlier_site_role", "site_role", "seen_at", "saving"}};
    double saved = 0;
    qint64 unpriced = 0;
    // The first entry after that time says what the role was then. Only the history has the name of a removed user.
    database.each(
        R"(
        SELECT h.id, coalesce(nullif(u.full_name, ''), u.name,
                              (SELECT name FROM changes_rows c WHERE c.id = h.id ORDER BY c.n DESC LIMIT 1)) AS shown,
               json_extract(earliest.was, '$.site_role'), iif(u.id IS NULL, 'Removed', u.site_role), h.seen_at
        FROM (SELECT id, min(n) AS n, max(seen_at) AS seen_at FROM access_history WHERE kind = 'user' AND n > ? GROUP BY id) h
        JOIN access_history earliest USING (n) LEFT JOIN users_rows u ON u.id = h.id ORDER BY shown COLLATE NOCASE)",
        {accessHistoryMark(database, since)},
        [&](const QString& id, const QString& name, const QString& was, const QString& role, const QString& seenAt) {
            if (!role.isEmpty() && sizeOfLicence(licenceOf(role)) < sizeOfLicence(licenceOf(was))) {
                const std::optional<double> saving = savingOf(prices, licenceOf(was), licenceOf(role));
                saved += saving.value_or(0);
                unpriced += saving ? 0 : 1;
                report.table.rows.append({"user", id, name, was, role, seenAt, savingCell(saving)});
            }
        });
    report.summary = Tr::tr("%Ln seat(s) freed or made cheaper.", nullptr, int(report.table.rows.size()));
    if (!prices.ofSeat.isEmpty()) {
        report.summary = joinSentences(
            {report.summary, Tr::tr("That saves %1.").arg(prices.inWords(saved)), unpricedNote(unpriced)});
    }
    report.caveat = coverageOf(database, streams({Kind::User})).caveat;
    if (const QString start = accessHistoryStart(database); start.isEmpty() || start > since) {
        report.caveat = joinSentences(
            {report.caveat,
             start.isEmpty()
                 ? Tr::tr(
                       "There is no history of site roles yet. It begins when users and permissions have been synced.")
                 : Tr::tr("The history of site roles goes back only to %1.").arg(start.left(10))});
    }
    report.incomplete = !report.caveat.isEmpty();
    return report;
}

void askAboutLicences(QList<Question>& all) {
    Question licences{.command = "licences",
                      .help = Tr::tr("Seats used, and what the inactive ones cost"),
                      .needs = {Kind::User},
                      .policy = Question::PolicyUse::WithDays};
    const auto price = licences.texts({.name = "--price",
                                       .help = Tr::tr("The price of one seat, such as Creator=75"),
                                       .valueName = "LICENCE=AMOUNT"});
    const auto currency =
        licences.text({.name = "--currency", .help = Tr::tr("The currency of the prices, such as EUR")});
    const auto period = licences.text(
        {.name = "--per", .help = Tr::tr("The period that the prices are for: month or year"), .valueName = "PERIOD"});
    const auto people =
        licences.flag({.name = "--people", .help = Tr::tr("List the users whose seat could be freed or made cheaper")});
    const auto since = licences.time({.name = "--freed-since",
                                      .help = Tr::tr("List the users whose seat has been freed or made cheaper since "
                                                     "this time: ISO 8601, or an age such as 30d")});
    licences.answer = [=](const Inquiry& in) {
        const Prices prices = parsePrices(in[price], in[currency], in[period]);
        if (in.inputs.has(since)) {
            return freedReport(in.database, timeFrom(in[since], since), prices);
        }
        return (in[people] ? reclaimableReport : licencesReport)(in.database, in.policy, prices);
    };
    all << licences;
}

} // namespace tw
