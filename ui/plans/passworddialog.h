#pragma once

#include <QWidget>

#include <functional>

namespace tw {

/// `login` is empty if the plan does not say whose it is.
void askForPassword(QWidget* parent, const QString& login, const std::function<void(const QString&)>& onGiven);

} // namespace tw
