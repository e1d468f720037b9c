#pragma once

#include "services/domain/timing.h"

#include <QWidget>

class QButtonGroup;
class QComboBox;
class QFormLayout;
class QLabel;

namespace tw {

/// Edits when a task runs on Tableau Cloud. It offers only the schedules that Cloud accepts.
class ScheduleEditor : public QWidget {
    Q_OBJECT

public:
    explicit ScheduleEditor(const Timing& initial);

    TimingWords words() const;

private:
    QComboBox* makeBox(const QString& name, const QString& label);
    QWidget* makeDays(const QStringList& ticked);
    QString frequency() const;
    int hoursApart() const;
    /// Makes the other fields fit the frequency and the first run.
    void adjust();
    void offerEnds();

    QFormLayout* m_form;
    QComboBox* m_frequency;
    QComboBox* m_hour;
    QComboBox* m_minute;
    QComboBox* m_gap;
    QComboBox* m_end;
    QComboBox* m_monthDay;
    QButtonGroup* m_days;
    QWidget* m_dayRow = nullptr;
    QLabel* m_sentence;
};

} // namespace tw
