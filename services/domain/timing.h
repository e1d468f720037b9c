#pragma once

#include "services/domain/record.h"

#include <QTimeZone>

namespace tw {

/// When a task or a subscription runs: on a shared schedule (Server) or at times of its own (Cloud). Equivalent
/// spellings are normalised, so timings can be compared.
struct Timing {
    /// The id of a shared schedule. If it is set, the other members are empty.
    QString scheduleId;
    /// Hourly, Daily, Weekly or Monthly.
    QString frequency;
    /// "06:30:00", in the site's time zone.
    QString start;
    /// Empty unless it runs more than once a day.
    QString end;
    qint64 minutesApart = 0;
    QStringList weekDays;
    /// "1" to "31", "LastDay", or "First" to "Fifth" for that occurrence of the `weekDays` in the month.
    QStringList monthDays;

    static Timing of(const Record& scheduled);

    bool isShared() const { return !scheduleId.isEmpty(); }
    /// Tableau does not always say when something runs.
    bool isKnown() const { return isShared() || !start.isEmpty(); }
    /// Describes a timing that is not shared: "on Monday at 06:30".
    QString describe() const;
    /// The hour of each run, counted from the start of Monday. Empty for a shared or monthly timing.
    QList<int> hoursOfWeek() const;
    bool operator==(const Timing&) const = default;

    template <typename Codec>
    void code(Codec& codec) {
        codec("schedule_id", scheduleId);
        codec("frequency", frequency);
        codec("start", start);
        codec("end", end);
        codec("minutes_apart", minutesApart);
        codec("week_days", weekDays);
        codec("month_days", monthDays);
    }
};

/// The hour of each run of a task, counted from the start of Monday. Empty if the task is monthly or its times are not
/// known.
QList<int> hoursOfTask(const Record& task, const QTimeZone& zone);
/// The columns that `hoursOfTask` reads.
const QStringList& timingKeys();

/// Whether this is a daily task whose schedule gives no interval. Cloud shows such a task as daily, but runs it every
/// hour.
bool lacksItsHours(const Record& task);

/// Monday to Sunday, as the REST API spells them.
const QStringList& weekDayNames();
/// The intervals, in hours, that Cloud allows for a daily schedule.
inline const QList<int> dailyHours{2, 4, 6, 8, 12, 24};

/// A schedule as the user typed it.
struct TimingWords {
    QString every;
    QString at;
    QString until;
    QString hours;
    QStringList days;
};

/// Throws Fault::BadInput for a schedule that Tableau Cloud would refuse.
Timing parseTiming(const TimingWords& words);

} // namespace tw
