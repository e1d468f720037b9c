#pragma once

#include "services/audit/policy.h"
#include "services/domain/report.h"
#include "services/today/concern.h"

// The rows of Today: each concern as it stands now, in words.

namespace tw {

struct AgendaRow {
    Concern concern;
    /// One of `severities`.
    QString severity;
    /// What happened and to what, in one sentence.
    QString title;
    QString detail;
    /// How many items, findings, steps or changes it is about.
    qint64 count = 1;
    /// How many people it touches, as far as that is known.
    qint64 people = 0;
    bool canPutBack = false;
    /// The other concerns that have the same cause, and that are dismissed with this one.
    QList<Concern> alike;
};

/// The order of the rows: by severity, and then by how many people they touch.
bool isMorePressing(const AgendaRow& one, const AgendaRow& other);

struct Agenda {
    /// The most pressing first.
    QList<AgendaRow> rows;
    /// When the site, and its permissions, were last read.
    QString freshness;
    /// What could not be read, or is too old. With a caveat, no rows does not mean that all is well.
    QString caveat;

    /// How many rows there are or, with none, whether all is well.
    QString headline() const;
    /// The headline and the freshness.
    QString summary() const;
};

/// `since` leaves out what was first seen before that time.
Agenda agendaOf(Database& database, const Policy& policy, const QString& since = {});
Report agendaReport(const Agenda& agenda);

/// One row for each of these concerns that has not been mended.
QList<AgendaRow> rowsStillOpen(Database& database, const QList<Concern>& concerns);

struct Dismissal {
    /// If empty, every row but the follow-ups.
    QStringList keys;
    /// With none, for good.
    std::optional<int> days;
};
/// Returns how many rows it hid. Throws Fault::BadInput, and hides none, if a key is not that of a row.
qsizetype dismiss(Store& store, const Policy& policy, const Dismissal& dismissal);

} // namespace tw
