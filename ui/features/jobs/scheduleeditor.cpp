#include "ui/features/jobs/scheduleeditor.h"

#include "services/core/text.h"
#include "ui/kit/basics.h"
#include "ui/kit/fields.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>

namespace tw {
namespace {

QString twoDigits(int number) {
    return QString("%1").arg(number, 2, 10, QChar('0'));
}

void choose(QComboBox* box, const QVariant& value) {
    box->setCurrentIndex(std::max(0, box->findData(value)));
}

} // namespace

ScheduleEditor::ScheduleEditor(const Timing& initial)
    : m_form(makeFormLayout()), m_frequency(makeBox("frequency", tr("Runs"))), m_hour(makeBox("hour", tr("Hour"))),
      m_minute(makeBox("minute", tr("Minute"))), m_gap(makeBox("gap", tr("Repeats"))),
      m_end(makeBox("until", tr("Until"))), m_monthDay(makeBox("monthDay", tr("On day"))),
      m_days(new QButtonGroup(this)), m_sentence(wrappedLabel({}, "muted")) {
    m_frequency->addItem(tr("Daily"), "Daily");
    m_frequency->addItem(tr("Hourly"), "Hourly");
    m_frequency->addItem(tr("Weekly"), "Weekly");
    m_frequency->addItem(tr("Monthly"), "Monthly");
    for (int hour = 0; hour < 24; ++hour) {
        m_hour->addItem(twoDigits(hour), hour);
    }
    for (int minute = 0; minute < 60; minute += 5) {
        m_minute->addItem(twoDigits(minute), minute);
    }
    m_gap->addItem(tr("Once a day"), 24);
    for (const int hours : dailyHours.first(dailyHours.size() - 1)) {
        m_gap->addItem(Tr::tr("Every %Ln hour(s)", nullptr, hours), hours);
    }
    for (int day = 1; day <= 31; ++day) {
        m_monthDay->addItem(QString::number(day), QString::number(day));
    }
    m_monthDay->addItem(tr("Last day"), "LastDay");
    choose(m_frequency, initial.frequency);
    choose(m_hour, initial.start.isEmpty() ? 6 : initial.start.left(2).toInt());
    choose(m_minute, initial.start.mid(3, 2).toInt());
    choose(m_gap, int(initial.minutesApart / 60));
    choose(m_monthDay, initial.monthDays.value(0));
    m_end->addItem({}, initial.end.isEmpty() ? 18 : initial.end.left(2).toInt());
    m_dayRow = makeDays(initial.weekDays.isEmpty() ? weekDayNames() : initial.weekDays);
    m_sentence->setObjectName("scheduleSentence");

    m_form->setContentsMargins({});
    m_form->addRow(tr("Runs"), m_frequency);
    m_form->addRow(tr("At"), row({m_hour, plainLabel(":"), m_minute, nullptr}));
    m_form->addRow(tr("Repeats"), m_gap);
    m_form->addRow(tr("Until"), m_end);
    m_form->addRow(tr("On"), m_dayRow);
    m_form->addRow(tr("On day"), m_monthDay);
    m_form->addRow(m_sentence);
    setLayout(m_form);
    setFocusProxy(m_frequency);
    adjust();
    for (const QComboBox* box : {m_frequency, m_hour, m_minute, m_gap, m_end, m_monthDay}) {
        connect(box, &QComboBox::currentIndexChanged, this, &ScheduleEditor::adjust);
    }
}

TimingWords ScheduleEditor::words() const {
    TimingWords words{frequency().toLower(), m_hour->currentText() + ':' + m_minute->currentText()};
    if (hoursApart() < 24) {
        words.until = m_end->currentText();
        words.hours = frequency() == "Daily" ? QString::number(hoursApart()) : QString();
    }
    for (int day = 0; day < weekDayNames().size(); ++day) {
        if (m_days->button(day)->isChecked()) {
            words.days << weekDayNames()[day];
        }
    }
    if (frequency() == "Monthly") {
        words.days = {m_monthDay->currentData().toString()};
    }
    return words;
}

QComboBox* ScheduleEditor::makeBox(const QString& name, const QString& label) {
    auto* box = new QComboBox(this);
    box->setObjectName(name);
    box->setAccessibleName(label);
    return box;
}

QWidget* ScheduleEditor::makeDays(const QStringList& ticked) {
    m_days->setExclusive(false);
    QList<QWidget*> boxes;
    for (int day = 0; day < weekDayNames().size(); ++day) {
        auto* box = new QCheckBox(locale().dayName(day + 1, QLocale::ShortFormat));
        box->setObjectName(weekDayNames()[day]);
        box->setChecked(ticked.contains(weekDayNames()[day]));
        m_days->addButton(box, day);
        boxes << box;
    }
    connect(m_days, &QButtonGroup::buttonClicked, this, [this](QAbstractButton* clicked) {
        // Weekly takes one day, and the others at least one.
        if (frequency() == "Weekly" || words().days.isEmpty()) {
            for (QAbstractButton* each : m_days->buttons()) {
                each->setChecked(each == clicked);
            }
        }
        adjust();
    });
    return panel(row(boxes << nullptr));
}

QString ScheduleEditor::frequency() const {
    return m_frequency->currentData().toString();
}

int ScheduleEditor::hoursApart() const {
    if (frequency() == "Daily") {
        return m_gap->currentData().toInt();
    }
    return frequency() == "Hourly" ? 1 : 24;
}

void ScheduleEditor::adjust() {
    if (hoursApart() < 24 && m_hour->currentIndex() + hoursApart() > 23) {
        // A repeat must fit into the day.
        m_hour->setCurrentIndex(23 - hoursApart());
    }
    bool hasDay = false;
    for (QAbstractButton* day : frequency() == "Weekly" ? m_days->buttons() : QList<QAbstractButton*>()) {
        day->setChecked(day->isChecked() && !std::exchange(hasDay, true));
    }
    offerEnds();
    m_form->setRowVisible(m_gap, frequency() == "Daily");
    m_form->setRowVisible(m_end, hoursApart() < 24);
    m_form->setRowVisible(m_dayRow, frequency() != "Monthly");
    m_form->setRowVisible(m_monthDay, frequency() == "Monthly");
    m_sentence->setText(tr("The task runs %1, in the site's time zone.").arg(parseTiming(words()).describe()));
}

void ScheduleEditor::offerEnds() {
    if (hoursApart() == 24) {
        return;
    }
    const QSignalBlocker quiet(m_end);
    const int wanted = m_end->currentData().toInt();
    m_end->clear();
    for (int hour = m_hour->currentIndex() + hoursApart(); hour < 24; hour += hoursApart()) {
        m_end->addItem(twoDigits(hour) + ':' + m_minute->currentText(), hour);
        if (hour <= wanted) {
            m_end->setCurrentIndex(m_end->count() - 1);
        }
    }
}

} // namespace tw
