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

/// Those that the person has saved or, until they do, a few to start from. One that is `suggested` is always
/// among them.
QList<NoticeTemplate> loadTemplates(QSettings& settings, const QString& suggested = {});
void saveTemplates(QSettings& settings, const QList<NoticeTemplate>& templates);

} // namespace tw
