#pragma once

#include "services/questions/licences.h"
#include "ui/tables/tables.h"

class QComboBox;
class QDateEdit;

namespace tw {

class PolicyFile;

/// The licences in use against the site's limits, at the administrator's own prices. Below are the users whose licence
/// could be reclaimed, or has been.
class LicencesPage : public QWidget {
    Q_OBJECT

public:
    LicencesPage(OpenSite& site, Tables& tables, PolicyFile& policy, QSettings& settings);

private:
    QWidget* makePrices(const QString& settingsKey, QSettings& settings);
    void reload();

    PolicyFile& m_policy;
    ReportView* m_seats;
    ReportView* m_people;
    QComboBox* m_list;
    QDateEdit* m_since;
    QLineEdit* m_currency = nullptr;
    QComboBox* m_period = nullptr;
    QMap<QString, QLineEdit*> m_prices;
};

} // namespace tw
