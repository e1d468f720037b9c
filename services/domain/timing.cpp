#include "services/domain/timing.h"

#include "services/core/error.h"
#include "services/core/text.h"

#include <QLocale>
#include <QTime>

namespace tw {
namespace {

constexpr qint64 minutesInADay = 24LL * 60;

Timing normalised(Timing timing) {
    const bool repeats = timing.frequency == "Hourly" || timing.frequency == "Daily";
    if (timing.frequency == "Hourly" && timing.minutesApart == 0) {
        timing.minutesApart = 60;
    }
    if (!repeats || timing.minutesApart == 0 || timing.minutesApart >= minutesInADay) {
        timing.minutesApart = 0;
        timing.end.clear();
    }
    QStringList days = weekDayNames();
    days.removeIf([&timing](const QString& day) { return !timing.weekDays.contains(day); });
    timing.weekDays = days.isEmpty() && repeats ? weekDayNames() : days;
    std::ranges::sort(timing.monthDays, {}, [](const QString& day) { return std::pair(day.size(), day); });
    timing.monthDays.removeDuplicates();
    return timing;
}

Error refusal(const QString& problem) {
    return {Fault::BadInput, Tr::tr("Tableau Cloud would refuse this schedule: %1").arg(problem)};
}

QTime parseClock(const QString& text, const QString& option) {
    const QTime time = QTime::fromString(text.trimmed(), text.count(':') == 2 ? "H:mm:00" : "H:mm");
    if (!time.isValid() || time.minute() % 5 != 0) {
        throw refusal(Tr::tr("the start time, and any end time, must be written like 06:30 and be on a five-minute "
                             "mark. On the command line, check %1.")
                          .arg(option));
    }
    return time;
}

/// By its English name, or the first three letters of that.
QString parseWeekDay(const QString& text) {
    for (const QString& day : weekDayNames()) {
        if (text.trimmed().size() >= 3 && day.startsWith(text.trimmed(), Qt::CaseInsensitive)) {
            return day;
        }
    }
    throw refusal(Tr::tr("%1 is not a day of the week. Enter a day from Monday to Sunday.").arg(inQuotes(text)));
}

QString parseMonthDay(const QString& text) {
    if (QStringList{"last", "lastday"}.contains(text.trimmed().toLower())) {
        return "LastDay";
    }
    if (text.toInt() < 1 || text.toInt() > 31) {
        throw refusal(Tr::tr("%1 is not a day of the month. Enter 1 to 31, or “last”.").arg(inQuotes(text)));
    }
    return QString::number(text.toInt());
}

int hoursApart(const QString& frequency, const TimingWords& words) {
    if (frequency == "Hourly") {
        if (!words.hours.isEmpty() && words.hours.toInt() != 1) {
            throw refusal(Tr::tr("an hourly schedule runs every hour. For a longer interval, use a daily schedule that "
                                 "repeats. On the command line, give --every daily with --hours."));
        }
        return 1;
    }
    if (words.hours.isEmpty() && words.until.isEmpty()) {
        return 24;
    }
    if (frequency != "Daily") {
        throw refusal(Tr::tr("only hourly and daily schedules can have an end time or an interval. On the command "
                             "line, leave out --until and --hours."));
    }
    if (!dailyHours.contains(words.hours.toInt())) {
        throw refusal(Tr::tr("a daily schedule that repeats needs an interval of 2, 4, 6, 8, 12 or 24 hours. On the "
                             "command line, set it with --hours."));
    }
    return words.hours.toInt();
}

} // namespace

/// Of a shared schedule, Tableau gives only the frequency and the next run.
QList<int> hoursOfTask(const Record& task, const QTimeZone& zone) {
    Timing timing = Timing::of(task);
    const QDateTime next = parseTime(task[field::nextRunAt]).toTimeZone(zone);
    if (timing.start.isEmpty() && next.isValid() && task[field::frequency] != "Monthly") {
        const bool isWeekly = task[field::frequency] == "Weekly";
        timing = {.start = next.time().toString(),
                  .end = next.time().toString(),
                  .minutesApart = task[field::frequency] == "Hourly" ? 60 : 0,
                  .weekDays = isWeekly ? weekDayNames().mid(next.date().dayOfWeek() - 1, 1) : weekDayNames()};
    }
    return timing.start.isEmpty() ? QList<int>() : timing.hoursOfWeek();
}

const QStringList& timingKeys() {
    static const QStringList keys{field::scheduleId, field::scheduleName, field::frequency,     field::nextRunAt,
                                  field::startTime,  field::endTime,      field::intervalHours, field::intervalMinutes,
                                  field::weekDays,   field::monthDays};
    return keys;
}

bool lacksItsHours(const Record& task) {
    const Timing timing = Timing::of(task);
    return timing.frequency == "Daily" && !timing.start.isEmpty() && task[field::intervalHours].isEmpty() &&
           task[field::intervalMinutes].isEmpty();
}

Timing Timing::of(const Record& scheduled) {
    // A time can carry an offset.
    const QString start = scheduled[field::startTime].left(8);
    if (!scheduled[field::scheduleId].isEmpty() && (start.isEmpty() || !scheduled[field::scheduleName].isEmpty())) {
        return {.scheduleId = scheduled[field::scheduleId]};
    }
    return normalised({.frequency = scheduled[field::frequency],
                       .start = start,
                       .end = scheduled[field::endTime].left(8),
                       .minutesApart = 60 * scheduled[field::intervalHours].value(0).toLongLong() +
                                       scheduled[field::intervalMinutes].value(0).toLongLong(),
                       .weekDays = scheduled[field::weekDays],
                       .monthDays = scheduled[field::monthDays]});
}

QString Timing::describe() const {
    QStringList days;
    for (const QString& day : weekDays) {
        days << QLocale().dayName(int(weekDayNames().indexOf(day)) + 1,
                                  weekDays.size() > 1 ? QLocale::ShortFormat : QLocale::LongFormat);
    }
    QString when = weekDays == weekDayNames() ? Tr::tr("every day") : Tr::tr("on %1").arg(days.join(", "));
    if (monthDays == QStringList{"LastDay"}) {
        when = Tr::tr("on the last day of each month");
    } else if (!monthDays.isEmpty()) {
        when =
            days.isEmpty()
                ? Tr::tr("on day %1 of each month").arg(monthDays.join(", ").replace("LastDay", Tr::tr("and the last")))
                : Tr::tr("on the %1 %2 of each month").arg(monthDays.join(", ").toLower(), days.join(", "));
    }
    if (minutesApart == 0) {
        return Tr::tr("%1 at %2").arg(when, start.left(5));
    }
    const QString gap = minutesApart % 60 == 0 ? Tr::tr("every %Ln hour(s)", nullptr, int(minutesApart / 60))
                                               : Tr::tr("every %Ln minute(s)", nullptr, int(minutesApart));
    return Tr::tr("%1, %2 from %3 to %4").arg(when, gap, start.left(5), end.left(5));
}

QList<int> Timing::hoursOfWeek() const {
    const auto minuteOf = [](const QString& time) { return QTime::fromString(time).msecsSinceStartOfDay() / 60'000; };
    const qint64 first = minuteOf(start);
    // An end that is not after the start is on the next day.
    const qint64 span = minutesApart == 0 ? 0 : (minuteOf(end) - first - 1 + minutesInADay) % minutesInADay + 1;
    QList<int> hours;
    for (const QString& day : monthDays.isEmpty() ? weekDays : QStringList()) {
        for (qint64 after = 0; after <= span && after < minutesInADay; after += std::max<qint64>(1, minutesApart)) {
            hours << int((24 * weekDayNames().indexOf(day) + (first + after) / 60) % (7LL * 24));
        }
    }
    return hours;
}

const QStringList& weekDayNames() {
    static const QStringList names{"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"};
    return names;
}

Timing parseTiming(const TimingWords& words) {
    Timing timing{.frequency = sentenceCase(words.every.trimmed().toLower())};
    if (!QStringList{"Hourly", "Daily", "Weekly", "Monthly"}.contains(timing.frequency)) {
        throw refusal(Tr::tr(
            "the frequency must be hourly, daily, weekly or monthly. On the command line, set it with --every."));
    }
    const QTime start = parseClock(words.at, "--at");
    timing.start = start.toString("HH:mm:ss");
    timing.minutesApart = 60LL * hoursApart(timing.frequency, words);
    if (timing.minutesApart < minutesInADay || !words.until.isEmpty()) {
        const QTime end = parseClock(words.until, "--until");
        if (end.minute() != start.minute() || (timing.frequency == "Hourly" && end <= start)) {
            throw refusal(Tr::tr("the end time must be a whole number of hours after the start time. On the command "
                                 "line, these are --until and --at."));
        }
        timing.end = end.toString("HH:mm:ss");
    }
    for (const QString& day : words.days.join(',').split(',', Qt::SkipEmptyParts)) {
        if (timing.frequency == "Monthly") {
            timing.monthDays << parseMonthDay(day);
        } else {
            timing.weekDays << parseWeekDay(day);
        }
    }
    timing = normalised(timing);
    if (timing.frequency == "Weekly" && timing.weekDays.size() != 1) {
        throw refusal(Tr::tr("a weekly schedule needs exactly one day. For several days, use a daily schedule. On the "
                             "command line, give one --on day, or --every daily."));
    }
    if (timing.frequency == "Monthly" && timing.monthDays.isEmpty()) {
        throw refusal(Tr::tr("a monthly schedule needs a day of the month. On the command line, set it with --on."));
    }
    return timing;
}

} // namespace tw
