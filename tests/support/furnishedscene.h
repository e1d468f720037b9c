#pragma once

#include "tests/support/upkeepscene.h"

namespace tw::test {

/// A scene with one of everything that a write could lose.
///
/// Budget has an earlier revision, and a second view, Detail. That has a tag, a Deny, a subscription, an alert and a
/// custom view. Ledger is certified, uses Bridge and is encrypted. The workbook Report, which is in the project Shop,
/// reads it, and Ledger 2 could take its place. The flow Prep has a description and a label. Analysts has a minimum
/// role, and a rule on the virtual connection Lake, which is in the project Plumbing. The group Idle is empty. The
/// second site has a Budget too.
class FurnishedScene : public UpkeepScene {
public:
    FurnishedScene();

    /// With these sheets, and Budget's database connection.
    static QByteArray budgetFile(const QStringList& sheets, const QString& mark);
    /// With these fields, on Ledger's database.
    static QByteArray ledgerFile(const QStringList& fields, const QString& more = {});

    /// For `promote`, of the second site's Budget into Q4.
    Inputs promotionOfBudget() const;

    QString detail, report, shop, nextLedger, prep, lake, plumbing, idle, webhook;

private:
    void furnishBudget(Content& content);
    void furnishSources(Content& content);

    std::unique_ptr<Site> m_secondSite;
    QString m_secondBudget;
};

} // namespace tw::test
