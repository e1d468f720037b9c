#pragma once

#include "services/reviews/review.h"
#include "ui/context/navigator.h"
#include "ui/context/selection.h"
#include "ui/kit/actions.h"
#include "ui/kit/settingsdialog.h"

#include <QSettings>

namespace tw {

/// Registers "Email owners…", "Email users…" and the settings of the mail server, and lets the site find that server.
void addNotices(OpenSite& site, Actions& actions, Selection& selection, const Navigator& navigator,
                SettingsPages& settingsPages, QSettings& settings, const Profiles& profiles, QWidget* owner);
void tellOwners(OpenSite& site, QSettings& settings, const QList<Record>& items, QWidget* parent,
                const QString& templateName = {}, const QString& lastWords = {},
                const QHash<QString, QString>& itemNotes = {}, const QString& occasion = {});
/// Opens the dialog that tells the owners of workbooks that these now use another data source.
void tellOwnersOfReplacement(OpenSite& site, QSettings& settings, const QList<Record>& workbooks, const QString& words,
                             QWidget* parent);
/// Opens the dialog that emails each project owner their part of an access review.
void mailReview(OpenSite& site, QSettings& settings, const AccessReview& review, QWidget* parent);

} // namespace tw
