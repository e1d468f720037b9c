#pragma once

#include "ui/kit/settingsdialog.h"
#include "ui/kit/theme.h"

#include <QSettings>

#include <chrono>

namespace tw {

Theme savedTheme(const QSettings& settings);
/// The time between quick syncs. Zero means that there are none.
std::chrono::minutes savedSyncInterval(const QSettings& settings);

/// The tab of the Settings window whose settings apply to every site.
class GeneralSettings : public SettingsPage {
    Q_OBJECT

public:
    GeneralSettings(QSettings& settings, std::function<void()> onSaved);

    void save() override;

private:
    QSettings& m_settings;
    std::function<void()> m_onSaved;
    std::function<QString()> m_theme;
    std::function<QString()> m_interval;
};

} // namespace tw
