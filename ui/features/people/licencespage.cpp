#include "ui/features/people/licencespage.h"

#include "models/policyfile.h"
#include "services/core/text.h"
#include "ui/kit/basics.h"
#include "ui/kit/dateedit.h"

#include <QComboBox>
#include <QLabel>
#include <QRegularExpressionValidator>
#include <QSettings>
#include <QToolButton>
#include <QVBoxLayout>

namespace tw {
namespace {

/// A point and a comma are both a decimal mark, since a price box takes no thousands separator.
double priceIn(QString text) {
    return text.replace(',', '.').toDouble();
}

} // namespace

LicencesPage::LicencesPage(OpenSite& site, Tables& tables, PolicyFile& policy, QSettings& settings)
    : m_policy(policy), m_seats(tables.report(tr("Licences"), ReportView::Size::Compact)),
      m_people(tables.report(tr("Seats"))), m_list(new QComboBox),
      m_since(dateEdit(tr("Since"), QDate::currentDate().addDays(-30))) {
    m_seats->setObjectName("seats");
    QWidget* prices = makePrices("prices/" + site.profile().id + '/', settings);
    m_seats->table().setMaximumWidth(560);
    m_seats->setFixedHeight(11 * fontMetrics().height());
    m_people->table().setObjectName("seatHolders");
    m_list->setObjectName("seatList");
    m_list->setAccessibleName(tr("List"));
    m_list->addItems({tr("Could be reclaimed"), tr("Reclaimed since")});
    m_people->footer().addActionButtons({"reclaimStart", "role", "tellUsers"});
    m_people->addControl(m_list);
    m_people->addControl(m_since);
    column(this, {prices, m_seats, panel(column(nullptr, {}), "header"), m_people})->setStretch(3, 1);
    connect(m_list, &QComboBox::currentIndexChanged, this, &LicencesPage::reload);
    connect(m_since, &QDateEdit::dateChanged, this, &LicencesPage::reload);
    setFocusProxy(m_people);
    connect(&policy, &PolicyFile::changed, this, &LicencesPage::reload);
    reload();
}

QWidget* LicencesPage::makePrices(const QString& settingsKey, QSettings& settings) {
    QList<QWidget*> fields{plainLabel(tr("Price of a seat:"), "muted")};
    for (const QString& licence : licenceNames) {
        QLineEdit* price = lineEdit("price" + licence);
        price->setAccessibleName(tr("Price of a %1 seat").arg(licence));
        price->setValidator(new QRegularExpressionValidator(QRegularExpression(R"(\d{0,6}([.,]\d{0,2})?)"), price));
        price->setFixedWidth(72);
        if (const double saved = settings.value(settingsKey + licence).toDouble(); saved > 0) {
            price->setText(QString::number(saved, 'f', 2).replace('.', locale().decimalPoint()));
        }
        connect(price, &QLineEdit::textChanged, this,
                [this, &settings, key = settingsKey + licence](const QString& text) {
                    settings.setValue(key, priceIn(text));
                    reload();
                });
        m_prices[licence] = price;
        fields << plainLabel(licence) << price;
    }
    m_currency = lineEdit("currency", tr("Currency"));
    m_currency->setAccessibleName(tr("Currency"));
    m_currency->setFixedWidth(92);
    m_currency->setText(
        settings.value(settingsKey + "currency", locale().currencySymbol(QLocale::CurrencyIsoCode)).toString());
    m_period = new QComboBox;
    m_period->setObjectName("period");
    m_period->setAccessibleName(tr("Period"));
    m_period->addItem(tr("a month"), "month");
    m_period->addItem(tr("a year"), "year");
    m_period->setCurrentIndex(settings.value(settingsKey + "period") == "year" ? 1 : 0);
    const auto save = [this, &settings, settingsKey] {
        settings.setValue(settingsKey + "currency", m_currency->text());
        settings.setValue(settingsKey + "period", m_period->currentData());
        reload();
    };
    connect(m_currency, &QLineEdit::textChanged, this, save);
    connect(m_period, &QComboBox::currentIndexChanged, this, save);
    return panel(row(fields << m_currency << m_period << nullptr, {12, 8, 10, 0}), "sheet");
}

void LicencesPage::reload() {
    Prices prices{.currency = m_currency->text().simplified(), .period = m_period->currentData().toString()};
    for (const auto& [licence, box] : m_prices.asKeyValueRange()) {
        if (const double price = priceIn(box->text()); price > 0) {
            prices.ofSeat[licence] = price;
        }
    }
    const auto policy = m_policy.reader();
    m_seats->replaceSource([=](Database& database) { return licencesReport(database, policy(), prices); });
    const bool showsFreed = m_list->currentIndex() == 1;
    m_since->setVisible(showsFreed);
    m_people->table().setAccessibleName(showsFreed ? tr("Seats freed since %1").arg(m_since->text())
                                                   : tr("Seats to reclaim"));
    m_people->replaceSource([=, since = isoTime(m_since->date().startOfDay())](Database& database) {
        return showsFreed ? freedReport(database, since, prices) : reclaimableReport(database, policy(), prices);
    });
}

} // namespace tw
