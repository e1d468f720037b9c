#pragma once

#include "services/domain/record.h"

#include <QTimeZone>

namespace tw {

/// When a task or a subscription runs: on one of a Server's shared schedules or, on Cloud, at times of its own.
/// Spellings that mean the same are made one, so timings can be compared.
struct Timing {
    /// With one, the rest is empty.
    QString scheduleId;
    /// Hourly, Daily, Weekly or Monthly.
    QString frequency;
    /// "06:30:00", in the site's time zone.
    QString start;
    /// Empty unless it runs more than once a day.
    QString end;
    qint64 minutesApart = 0;
    QStringList weekDays;
    /// "1" to "31", "LastDay", or "First" to "Fifth" for that one of the `weekDays`.
    QStringList monthDays;

    static Timing of(const Record& scheduled);

    bool isShared() const { return !scheduleId.isEmpty(); }
    /// Tableau does not always say when something runs.
    bool isKnown() const { return isShared() || !start.isEmpty(); }
    /// Of its own times: "on Monday at 06:30".
    QString describe() const;
    /// Each run of its own times, as an hour of the week from Monday midnight. None for a monthly one.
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

/// Each run of a task as an hour of the week from Monday midnight. None if it is monthly, or its times are not known.
QList<int> hoursOfTask(const Record& task, const QTimeZone& zone);
/// The columns that this is worked out from.
const QStringList& timingKeys();

/// Cloud shows a daily task whose schedule gives no hours as daily, and runs it every hour.
bool lacksItsHours(const Record& task);

/// From Monday on, as Tableau spells them.
const QStringList& weekDayNames();
/// How many hours apart Cloud can run something daily.
inline const QList<int> dailyHours{2, 4, 6, 8, 12, 24};

/// Times as a person gives them.
struct TimingWords {
    QString every;
    QString at;
    QString until;
    QString hours;
    QStringList days;
};

/// Throws Fault::BadInput for what Tableau Cloud would refuse.
Timing parseTiming(const TimingWords& words);

} // namespace tw
