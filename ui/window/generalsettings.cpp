#include "ui/window/generalsettings.h"

#include "models/syncdriver.h"
#include "services/core/text.h"

namespace tw {

Theme savedTheme(const QSettings& settings) {
    return Theme(std::clamp(settings.value("theme").toInt(), int(Theme::System), int(Theme::Dark)));
}

std::chrono::minutes savedSyncInterval(const QSettings& settings) {
    return std::chrono::minutes(settings.value("syncMinutes", int(SyncDriver::usualInterval.count())).toInt());
}

GeneralSettings::GeneralSettings(QSettings& settings, std::function<void()> onSaved)
    : m_settings(settings), m_onSaved(std::move(onSaved)) {
    m_theme = addChoice("theme", tr("Theme"), {{"0", tr("System default")}, {"1", tr("Light")}, {"2", tr("Dark")}},
                        QString::number(int(savedTheme(settings))));
    QList<Choice> intervals;
    for (const int minutes : {2, 5, 15, 30, 60}) {
        intervals.append({QString::number(minutes), Tr::tr("Every %Ln minute(s)", nullptr, minutes)});
    }
    intervals.append({"0", tr("Only when a site is opened, and when I ask")});
    m_interval =
        addChoice("syncInterval", tr("Quick sync"), intervals, QString::number(savedSyncInterval(settings).count()));
    addNote(tr("A quick sync asks Tableau only for what has changed. However old the cache is, each step of a plan is "
               "checked with Tableau before it is sent."));
}

void GeneralSettings::save() {
    m_settings.setValue("theme", m_theme().toInt());
    m_settings.setValue("syncMinutes", m_interval().toInt());
    m_onSaved();
}

} // namespace tw
