#pragma once

#include <QSettings>

namespace tw {

struct NoticeTemplate {
    QString name;
    QString subject;
    QString message;
};

/// The names of the templates that a page may suggest.
QString templateForChanges();
QString templateForReplacements();
QString templateForFailures();
QString templateForLicences();

/// The templates that the user has saved or, until they save any, the built-in ones. The built-in template named
/// `suggested` is always included.
QList<NoticeTemplate> loadTemplates(QSettings& settings, const QString& suggested = {});
void saveTemplates(QSettings& settings, const QList<NoticeTemplate>& templates);

} // namespace tw
