#pragma once

#include "services/profiles/profiles.h"
#include "services/tableau/sitecalls.h"

#include <QWidget>

// Small dialogs. Each function returns at once, and calls back only if the user accepts.
namespace tw {

void promptForSecrets(QWidget* parent, const Profile& profile, const QString& why,
                      const std::function<void(const Secrets&)>& onGiven);
void chooseSites(QWidget* parent, const QList<SiteEntry>& sites,
                 const std::function<void(const QList<SiteEntry>&)>& onChosen);

/// The label for a sign-in method's secret, such as "Token secret".
QString secretLabel(SignInMethod method);

} // namespace tw
