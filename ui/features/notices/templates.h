#pragma once

#include <QSettings>

namespace tw {

struct NoticeTemplate {
    QString name;
    QString subject;
    QString message;
};

/// Those that the person has saved or, until they do, a few to start from.
QList<NoticeTemplate> loadTemplates(QSettings& settings);
void saveTemplates(QSettings& settings, const QList<NoticeTemplate>& templates);

} // namespace tw
