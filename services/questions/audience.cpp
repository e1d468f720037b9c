#include "services/questions/audience.h"

#include "services/core/error.h"
#include "services/core/text.h"
#include "services/questions/question.h"

namespace tw {

Report audienceReport(Database& database, const QString& itemId, int days) {
    const Audiences audiences(database, {itemId}, days);
    const QMap<QString, Audiences::Member> members = audiences.of(itemId);
    Report report{.table = {Columns()
                                .hidden("user_id")
                                .text("email", Tr::tr("Email"))
                                .number("views", Tr::tr("Views"))
                                .time("last_viewed_at", Tr::tr("Last viewed"))
                                .flag("subscribed", Tr::tr("Subscribed"))
                                .flag("alerted", Tr::tr("Alerted"))
                                .item()
                                .name()},
                  .brief = {"name", "views", "last_viewed_at", "subscribed", "alerted"},
                  .caveat = audiences.caveat(),
                  .incomplete = !audiences.knowsSubscribers() || !audiences.knowsAlerted()};
    const auto ifKnown = [](bool isSo, bool isKnown) { return isSo || isKnown ? QVariant(isSo) : QVariant(); };
    for (const auto& [id, member] : members.asKeyValueRange()) {
        const Record user = findRecord(database, {Kind::User, id});
        report.table.rows.append({id, orNull(mailAddressOf(user)), audiences.knowsViewers() ? member.views : QVariant(),
                                  orNull(member.lastViewedAt), ifKnown(member.subscribed, audiences.knowsSubscribers()),
                                  ifKnown(member.alerted, audiences.knowsAlerted()), kindName(Kind::User), id,
                                  orNull(personName(user))});
    }
    std::ranges::stable_sort(report.table.rows, std::greater(),
                             [](const QVariantList& row) { return row[2].toLongLong(); });
    if (audiences.knowsViewers()) {
        report.summary = Tr::tr("%Ln person(people) opened it in the last %1 days, or gets(get) it by email.", nullptr,
                                int(members.size()))
                             .arg(days);
    } else {
        report.brief = {"name", "subscribed", "alerted"};
        report.summary =
            Tr::tr("%Ln person(people) gets(get) it by a subscription or an alert.", nullptr, int(members.size()));
    }
    return report;
}

Report withAudience(Database& database, Report report) {
    const qsizetype kind = report.table.columns.indexOf("kind");
    const qsizetype id = report.table.columns.indexOf("id");
    const auto hasAudience = [kind](const QVariantList& row) {
        static const QStringList kinds{"workbook", "view", "sheet", "dashboard"};
        return kinds.contains(row[kind].toString());
    };
    QStringList ids;
    for (const QVariantList& row : std::as_const(report.table.rows)) {
        if (hasAudience(row)) {
            ids << row[id].toString();
        }
    }
    const Audiences audiences(database, ids);
    for (QVariantList& row : report.table.rows) {
        const QMap<QString, Audiences::Member> members = audiences.of(row[id].toString());
        const auto count = [&, applies = hasAudience(row)](bool isKnown, auto how) {
            return applies && isKnown ? QVariant(qint64(std::ranges::count_if(members, how))) : QVariant();
        };
        row << count(audiences.knowsViewers(), &Audiences::Member::views)
            << count(audiences.knowsSubscribers(), &Audiences::Member::subscribed)
            << count(audiences.knowsAlerted(), &Audiences::Member::alerted);
    }
    const QStringList added{"viewers", "subscribers", "alerted"};
    report.table.columns.number("viewers", Tr::tr("Viewers"))
        .number("subscribers", Tr::tr("Subscribers"))
        .number("alerted", Tr::tr("Alerted"));
    for (const QString& key : added.mid(audiences.knowsViewers() ? 0 : 1)) {
        report.brief.insert(report.brief.indexOf("location"), key);
    }
    if (!ids.isEmpty() && !audiences.knowsViewers()) {
        report.summary = joinSentences(
            {report.summary, Tr::tr("It is not known who opens them, because the site provides no view events.")});
    }
    return report;
}

void askAboutAudience(QList<Question>& all) {
    Question audience{.command = "audience",
                      .help = Tr::tr("Who opens a workbook or view, or gets it by email"),
                      .title = Tr::tr("Audience of a workbook or view"),
                      .needs = audienceKinds};
    const auto item = audience.item({.name = "ID",
                                     .help = Tr::tr("A LUID, name or path"),
                                     .label = Tr::tr("A workbook or view"),
                                     .kinds = {Kind::Workbook, Kind::View}});
    const auto days = audience.text({.name = "--days",
                                     .help = Tr::tr("How many days to look back; 90 by default"),
                                     .label = Tr::tr("Days"),
                                     .valueName = "N",
                                     .initial = QString::number(usualAudienceDays)});
    audience.answer = [=](const Inquiry& in) {
        const int span = in.inputs.has(days) ? in[days].toInt() : usualAudienceDays;
        if (span < 1 || span > 36'500) {
            throw Error(Fault::BadInput, Tr::tr("The number of days must be a whole number from 1 to 36500, not %1. On "
                                                "the command line, set it with --days.")
                                             .arg(inQuotes(in[days])));
        }
        return audienceReport(in.database, in[item].id(), span);
    };
    all << audience;
}

} // namespace tw
