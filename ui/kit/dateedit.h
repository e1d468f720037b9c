#pragma once

#include <QDateEdit>

namespace tw {

/// A date field with a calendar pop-up, which shows the date as YYYY-MM-DD.
inline QDateEdit* dateEdit(const QString& accessibleName, const QDate& date) {
    auto* edit = new QDateEdit(date);
    edit->setAccessibleName(accessibleName);
    edit->setCalendarPopup(true);
    edit->setDisplayFormat("yyyy-MM-dd");
    return edit;
}

} // namespace tw
