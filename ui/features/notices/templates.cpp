#include "ui/features/notices/templates.h"

#include "services/core/text.h"

namespace tw {
namespace {

const char* const templatesKey = "noticeTemplates";

QList<NoticeTemplate> firstTemplates() {
    return {
        {Tr::tr("Still needed?"), Tr::tr("Do you still need these in Tableau?"),
         Tr::tr(
             "Hello {name},\n\nWe are tidying up Tableau. Please reply by {deadline} if you still need any of these.")},
        {templateForChanges(), Tr::tr("A data change on {deadline} affects your Tableau content"),
         Tr::tr("Hello {name},\n\nOn {deadline} we will change data that the items below depend on. Please check "
                "them before then, or reply if that date does not work for you.")},
        {templateForReplacements(), Tr::tr("Your Tableau workbooks are moving to another data source"),
         Tr::tr("Hello {name},\n\nWe are replacing a data source that the workbooks below read. Please check that they "
                "still look right, and reply by {deadline} if anything does not.")},
        {templateForFailures(), Tr::tr("Your Tableau refreshes are failing"),
         Tr::tr("Hello {name},\n\nThe items below could not be refreshed, so their data is out of date. Please look "
                "at them by {deadline}, or reply if you need help.")},
        {Tr::tr("Monthly list"), Tr::tr("What you own in Tableau"),
         Tr::tr("Hello {name},\n\nThis is what you own in Tableau. Please reply by {deadline} if any of it should go, "
                "or belongs to someone else.")},
        {templateForLicences(), Tr::tr("Do you still need your Tableau licence?"),
         Tr::tr("Hello {name},\n\nWe are looking for Tableau licences that could be freed, or swapped for a smaller "
                "one. Please reply by {deadline} if you need yours as it is.")}};
}

} // namespace

QString templateForChanges() {
    return Tr::tr("A change is coming");
}

QString templateForReplacements() {
    return Tr::tr("A data source is replaced");
}

QString templateForFailures() {
    return Tr::tr("Refreshes are failing");
}

QString templateForLicences() {
    return Tr::tr("Still need your licence?");
}

QList<NoticeTemplate> loadTemplates(QSettings& settings, const QString& suggested) {
    QList<NoticeTemplate> templates;
    const int count = settings.beginReadArray(templatesKey);
    for (int index = 0; index < count; ++index) {
        settings.setArrayIndex(index);
        templates.append({settings.value("name").toString(), settings.value("subject").toString(),
                          settings.value("message").toString()});
    }
    settings.endArray();
    const bool lacksSuggested = std::ranges::count(templates, suggested, &NoticeTemplate::name) == 0;
    for (const NoticeTemplate& each : firstTemplates()) {
        if (count == 0 || (lacksSuggested && each.name == suggested)) {
            templates << each;
        }
    }
    return templates;
}

void saveTemplates(QSettings& settings, const QList<NoticeTemplate>& templates) {
    settings.remove(templatesKey);
    settings.beginWriteArray(templatesKey);
    for (int index = 0; index < templates.size(); ++index) {
        settings.setArrayIndex(index);
        settings.setValue("name", templates[index].name);
        settings.setValue("subject", templates[index].subject);
        settings.setValue("message", templates[index].message);
    }
    settings.endArray();
}

} // namespace tw
