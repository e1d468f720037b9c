#include "ui/features/notices/notices.h"

#include "services/core/text.h"
#include "services/notices/letters.h"
#include "ui/features/notices/mailpage.h"
#include "ui/features/notices/noticedialog.h"

namespace tw {

void addNotices(OpenSite& site, Actions& actions, Selection& selection, const Navigator& navigator,
                SettingsPages& settingsPages, QSettings& settings, const Profiles& profiles, QWidget* owner) {
    site.findMailServerWith([profiles, profile = site.profile()](const std::stop_token& stop) {
        if (profile.id.isEmpty()) {
            throw Error(Fault::BadInput, demoSendsNoMail());
        }
        return profiles.mailServerOf(profile, stop);
    });
    settingsPages.add(owner, "mail", Tr::tr("Mail"),
                      [&site, profiles, owner] { return new MailPage(site, profiles, owner); });
    const auto open = [&site, &settings, &navigator, owner](const QList<Record>& selected) {
        const QHash<QString, QString> fitting{{"lineage", templateForChanges()}, {"jobs", templateForFailures()}};
        tellOwners(site, settings, selected, owner, fitting.value(navigator.current().workspace));
    };
    actions.add(owner, {.id = "tellOwners",
                        .menu = Menu::Operate,
                        .text = Tr::tr("Tell owners…"),
                        .icon = "envelope",
                        .run = [&selection, owner, open] { selection.withRecords(owner, open); },
                        .isEnabled =
                            [&selection] {
                                static const Kinds kinds = ownedKinds + standInKinds;
                                return std::ranges::any_of(selection.keys(), [](const RowKey& key) {
                                    return kinds.contains(key.stream->kind);
                                });
                            },
                        .contextual = true});
}

void tellOwners(OpenSite& site, QSettings& settings, const QList<Record>& items, QWidget* parent,
                const QString& templateName) {
    QList<ItemRef> references;
    std::ranges::transform(items, std::back_inserter(references), &Record::ref);
    auto* dialog = new NoticeDialog(site, settings, references, namesOf(items), parent);
    dialog->startFrom(templateName);
    dialog->open();
}

void mailReview(OpenSite& site, QSettings& settings, const AccessReview& review, QWidget* parent) {
    (new NoticeDialog(site, settings, review, inQuotes(review.projectPath), parent))->open();
}

} // namespace tw
