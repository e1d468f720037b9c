#include "ui/features/notices/notices.h"

#include "services/core/text.h"
#include "services/lineage/impact.h"
#include "services/lineage/lookup.h"
#include "services/notices/letters.h"
#include "ui/features/notices/mailpage.h"
#include "ui/features/notices/noticedialog.h"
#include "ui/features/notices/templates.h"

namespace tw {
namespace {

QList<ItemRef> referencesTo(const QList<Record>& items) {
    QList<ItemRef> references;
    std::ranges::transform(items, std::back_inserter(references), &Record::ref);
    return references;
}

/// Starts from the template that suits the page on which the items were selected.
void tellOwnersFrom(const Location& page, OpenSite& site, QSettings& settings, const QList<Record>& items,
                    QWidget* parent) {
    if (page.page != "lineage") {
        const bool isAboutJobs =
            QStringList{"jobs", "failures", "tasks", "flow_runs", "started_jobs"}.contains(page.page);
        tellOwners(site, settings, items, parent, isAboutJobs ? templateForFailures() : QString());
        return;
    }
    const auto read = [item = page.item](Database& database) {
        QHash<QString, QString> notes;
        const QHash<QString, QStringList> sheets =
            item.isNull() ? QHash<QString, QStringList>() : sheetsThatBreak(database, nodesOf(database, item));
        for (const auto& [workbook, names] : sheets.asKeyValueRange()) {
            notes[workbook] = Tr::tr("Sheets that will break: %1").arg(someOf(names, 20));
        }
        return std::pair(findRecord(database, item), notes);
    };
    site.read(parent, read, [&site, &settings, items, parent](const std::pair<Record, QHash<QString, QString>>& found) {
        const auto& [subject, notes] = found;
        const QString name = subject[field::path].isEmpty() ? subject.name() : subject[field::path];
        tellOwners(site, settings, items, parent, templateForChanges(),
                   subject.isNull() ? QString() : Tr::tr("What changes: %1").arg(name), notes);
    });
}

void writeToUsers(OpenSite& site, QSettings& settings, const QList<Record>& users, QWidget* parent) {
    auto* dialog = new NoticeDialog(site, settings, NoticeDialog::Accounts{referencesTo(users)},
                                    Tr::tr("Email %1").arg(namesOf(users)), parent);
    dialog->startFrom(templateForLicences());
    dialog->open();
}

} // namespace

void addNotices(OpenSite& site, Actions& actions, Selection& selection, const Navigator& navigator,
                SettingsPages& settingsPages, QSettings& settings, const Profiles& profiles, QWidget* owner) {
    site.findMailServerWith([profiles, profile = site.profile()](const std::stop_token& stop) {
        if (profile.id.isEmpty()) {
            throw Error(Fault::BadInput, demoSendsNoMail());
        }
        return profiles.mailServerOf(profile, stop);
    });
    settingsPages.add(owner, {"mail", Tr::tr("Mail"), Tr::tr("The SMTP server and sender address for email")},
                      [&site, profiles, owner] { return new MailPage(site, profiles, owner); });
    const auto open = [&site, &settings, &navigator, owner](const QList<Record>& selected) {
        tellOwnersFrom(navigator.current(), site, settings, selected, owner);
    };
    actions.add(owner, {.id = "tellOwners",
                        .menu = Menu::Share,
                        .text = Tr::tr("Email owners…"),
                        .icon = "envelope",
                        .run = [&selection, owner, open] { selection.withRecords(owner, open); },
                        .isEnabled =
                            [&selection] {
                                static const Kinds kinds = ownedKinds + standInKinds;
                                return std::ranges::any_of(selection.keys(), [](const RowKey& key) {
                                    return kinds.contains(key.stream->kind);
                                });
                            },
                        .contextual = true,
                        .needs = contentKinds + Kinds{Kind::Project}});
    const auto write = [&site, &settings, owner](const QList<Record>& users) {
        writeToUsers(site, settings, users, owner);
    };
    actions.add(owner, {.id = "tellUsers",
                        .menu = Menu::Users,
                        .text = Tr::tr("Email users…"),
                        .icon = "envelope",
                        .run = [&selection, owner, write] { selection.withRecords(owner, write); },
                        .isEnabled = [&selection] { return selection.isAll({Kind::User}); },
                        .contextual = true,
                        .needs = {Kind::User}});
}

void tellOwners(OpenSite& site, QSettings& settings, const QList<Record>& items, QWidget* parent,
                const QString& templateName, const QString& lastWords, const QHash<QString, QString>& itemNotes,
                const QString& occasion) {
    auto* dialog = new NoticeDialog(site, settings, referencesTo(items),
                                    Tr::tr("Email the owners of %1").arg(namesOf(items)), parent);
    dialog->startFrom(templateName, lastWords);
    dialog->setItemNotes(itemNotes);
    dialog->setOccasion(occasion);
    dialog->openInPlace();
}

void tellOwnersOfReplacement(OpenSite& site, QSettings& settings, const QList<Record>& workbooks, const QString& words,
                             QWidget* parent) {
    tellOwners(site, settings, workbooks, parent, templateForReplacements(), words);
}

void mailReview(OpenSite& site, QSettings& settings, const AccessReview& review, QWidget* parent) {
    (new NoticeDialog(site, settings, review, Tr::tr("Email the owners in the review %1").arg(inQuotes(review.name)),
                      parent))
        ->open();
}

} // namespace tw
