#pragma once

#include "services/audit/licences.h"
#include "ui/tables/tables.h"

class QDoubleSpinBox;

namespace tw {

class PolicyFile;

/// Seats against the site's caps, with the administrator's own prices, above those who could give one up.
class LicencesPage : public QWidget {
    Q_OBJECT

public:
    LicencesPage(OpenSite& site, Tables& tables, Actions& actions, PolicyFile& policy, QSettings& settings);

private:
    QWidget* makePrices(const QString& settingsKey, QSettings& settings);
    void reload();

    PolicyFile& m_policy;
    ReportView* m_seats;
    ReportView* m_people;
    QMap<QString, QDoubleSpinBox*> m_prices;
};

} // namespace tw
