#pragma once

#include "services/streams/record.h"

#include <QJsonObject>

namespace tw {

enum class StepStatus {
    Planned,
    Done,
    Skipped,  ///< It was already so.
    Conflict, ///< Someone else changed the item, which was left alone.
    Failed,
    Unknown, ///< It was sent, and whether it took effect is not known.
};

/// As the CLI prints it and the journal stores it.
QString statusName(StepStatus status);

/// One change to one item, as data.
struct Step {
    QString action;
    /// The id is empty until an item that the step creates exists.
    ItemRef item;
    QString name;
    /// The values that the step changes, by column key.
    QJsonObject before;
    QJsonObject after;
    /// What it does, in a sentence.
    QString summary;
    /// What else it does that cannot be taken back.
    QString warning;

    StepStatus status = StepStatus::Planned;
    /// Why it has that status, if that needs saying.
    QString reason;

    QString detail() const;
    bool isFine() const {
        return status == StepStatus::Planned || status == StepStatus::Done || status == StepStatus::Skipped;
    }
};

struct Plan {
    QString id;
    QString title;
    QList<Step> steps;
};

Plan makePlan(const QString& title, const QList<Step>& steps);

} // namespace tw
