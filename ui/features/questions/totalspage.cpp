#include "ui/features/questions/totalspage.h"

#include "services/core/text.h"
#include "services/questions/totals.h"
#include "ui/kit/basics.h"

#include <QComboBox>

namespace tw {
namespace {

class TotalsPage : public QWidget {
public:
    TotalsPage(OpenSite& site, Tables& tables)
        : m_by(new QComboBox), m_month(new QComboBox), m_totals(tables.report(Tr::tr("Totals"))),
          m_reloader(site, [this]() -> Reloader::Read {
              return [this](Database& database) -> Reloader::Apply {
                  return [this, months = earlierMonths(database)] { offerMonths(months); };
              };
          }) {
        m_by->setObjectName("totalsBy");
        m_by->setAccessibleName(Tr::tr("Rows"));
        m_by->addItems({Tr::tr("By project"), Tr::tr("By owner")});
        m_month->setObjectName("month");
        m_month->setAccessibleName(Tr::tr("Compare with"));
        m_month->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        m_month->setPlaceholderText(Tr::tr("No earlier month yet"));
        m_totals->table().setObjectName("totals");
        column(this, {panel(row({m_by, m_month, nullptr}, {10, 8, 10, 2}), "sheet"), m_totals})->setStretch(1, 1);
        setFocusProxy(m_totals);
        m_reloader.followVisibilityOf(this);
        connect(m_by, &QComboBox::currentIndexChanged, this, &TotalsPage::showTotals);
        connect(m_month, &QComboBox::activated, this, &TotalsPage::showTotals);
        showTotals();
    }

private:
    void offerMonths(const QStringList& months) {
        m_month->setEnabled(!months.isEmpty());
        if (m_month->count() == months.size()) {
            return;
        }
        m_month->clear();
        for (const QString& month : months) {
            const QString name = locale().toString(QDate::fromString(month, "yyyy-MM"), "MMMM yyyy");
            m_month->addItem(Tr::tr("Compared with the end of %1").arg(name), month);
        }
        m_month->setCurrentIndex(0);
        showTotals();
    }

    void showTotals() {
        m_totals->table().setAccessibleName(Tr::tr("Totals %1").arg(m_by->currentText().toLower()));
        m_totals->replaceSource([by = m_by->currentIndex() == 0 ? Kind::Project : Kind::User,
                                 month = m_month->currentData().toString()](Database& database) {
            return totalsReport(database, by, month);
        });
    }

    QComboBox* m_by;
    QComboBox* m_month;
    ReportView* m_totals;
    Reloader m_reloader;
};

} // namespace

QWidget* makeTotalsPage(OpenSite& site, Tables& tables) {
    return new TotalsPage(site, tables);
}

} // namespace tw
