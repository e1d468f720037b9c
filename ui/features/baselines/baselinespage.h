#pragma once

#include "ui/context/sites.h"
#include "ui/tables/tables.h"

namespace tw {

/// The baselines of the site, to compare or remove.
class BaselinesPage : public QWidget {
    Q_OBJECT

public:
    BaselinesPage(OpenSite& site, Sites sites, Tables& tables);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void reload();
    void askHowToCompare(const QString& name, const QList<KnownSite>& known);
    void remove(const QString& name);

    OpenSite& m_site;
    Sites m_sites;
    ReportView* m_list;
};

/// Registers "Take a baseline…".
void addBaselineActions(OpenSite& site, Actions& actions, Selection& selection, QWidget* owner);

} // namespace tw
