#pragma once

#include "ui/context/page.h"
#include "ui/tables/tables.h"

#include <QCheckBox>

namespace tw {

/// The history of the site, newest first. The part "others" of a location leaves out the changes of our own plans.
class ChangesPage : public WindowPage {
    Q_OBJECT

public:
    explicit ChangesPage(Tables& tables);

    void showLocation(const Location& location) override;

private:
    void applyChoices();

    Browser* m_browser;
    QCheckBox* m_own;
    QCheckBox* m_related;
};

} // namespace tw
