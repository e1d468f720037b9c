#include "ui/features/people/licencespage.h"

#include "models/policyfile.h"
#include "ui/kit/basics.h"
#include "ui/kit/manual.h"

#include <QDoubleSpinBox>
#include <QLabel>
#include <QSettings>
#include <QToolButton>
#include <QVBoxLayout>

namespace tw {

LicencesPage::LicencesPage(OpenSite& site, Tables& tables, Actions& actions, PolicyFile& policy, QSettings& settings)
    : m_policy(policy), m_seats(tables.report(tr("Licences"), ReportView::Size::Compact)),
      m_people(tables.report(tr("Seats to reclaim"))) {
    setManualPage(this, "people.md");
    m_seats->setObjectName("seats");
    m_seats->addControl(makePrices("prices/" + site.profile().id + '/', settings));
    m_seats->table().setMaximumWidth(560);
    m_seats->setFixedHeight(12 * fontMetrics().height() + 8);
    m_people->addControl(actions.buttonFor("role"));
    column(this, {m_seats, m_people})->setStretch(1, 1);
    setFocusProxy(m_people);
    connect(&policy, &PolicyFile::changed, this, &LicencesPage::reload);
    reload();
}

QWidget* LicencesPage::makePrices(const QString& settingsKey, QSettings& settings) {
    QList<QWidget*> fields{plainLabel(tr("Price of a seat:"), "muted")};
    for (const QString& licence : licenceNames) {
        auto* price = new QDoubleSpinBox;
        price->setObjectName("price" + licence);
        price->setAccessibleName(tr("Price of a %1 seat").arg(licence));
        price->setRange(0, 999'999);
        price->setSpecialValueText("–");
        price->setButtonSymbols(QAbstractSpinBox::NoButtons);
        price->setFixedWidth(72);
        price->setValue(settings.value(settingsKey + licence).toDouble());
        connect(price, &QDoubleSpinBox::valueChanged, this,
                [this, &settings, key = settingsKey + licence](double value) {
                    settings.setValue(key, value);
                    reload();
                });
        m_prices[licence] = price;
        fields << plainLabel(licence) << price;
    }
    return panel(row(fields));
}

void LicencesPage::reload() {
    Prices prices;
    for (const auto& [licence, box] : m_prices.asKeyValueRange()) {
        if (box->value() > 0) {
            prices[licence] = box->value();
        }
    }
    const auto policy = m_policy.reader();
    m_seats->replaceSource([=](Database& database) { return licencesReport(database, policy(), prices); });
    m_people->replaceSource([=](Database& database) { return reclaimableReport(database, policy(), prices); });
}

} // namespace tw
