#pragma once

#include <QWidget>

#include <functional>

namespace tw {

/// Asks for a database password. `login` names the account, and is empty if the plan does not say which it is.
void askForPassword(QWidget* parent, const QString& login, const std::function<void(const QString&)>& onGiven);

} // namespace tw
