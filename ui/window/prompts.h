#pragma once

#include "services/profiles/profiles.h"
#include "services/tableau/sitecalls.h"

#include <QWidget>

// Small questions. Each returns at once, and calls back only if the person agrees.
namespace tw {

void promptForSecrets(QWidget* parent, const Profile& profile, const QString& why,
                      const std::function<void(const Secrets&)>& onGiven);
void chooseSites(QWidget* parent, const QList<SiteEntry>& sites,
                 const std::function<void(const QList<SiteEntry>&)>& onChosen);

/// What a method's secret is called.
QString secretLabel(SignInMethod method);

} // namespace tw
