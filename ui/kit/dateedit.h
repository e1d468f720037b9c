#pragma once

#include <QDateEdit>

namespace tw {

/// With a calendar, and the date in ISO order.
inline QDateEdit* dateEdit(const QString& accessibleName, const QDate& date) {
    auto* edit = new QDateEdit(date);
    edit->setAccessibleName(accessibleName);
    edit->setCalendarPopup(true);
    edit->setDisplayFormat("yyyy-MM-dd");
    return edit;
}

} // namespace tw
