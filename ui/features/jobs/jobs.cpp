#include "ui/features/jobs/jobs.h"

#include "services/core/text.h"
#include "services/operations/webhooks/webhooks.h"

namespace tw {

void addJobActions(OpenSite& site, Actions& actions, Selection& selection, QWidget* owner) {
    const auto test = [&site, &selection, owner] {
        site.run(
            owner,
            [&site, webhook = selection.only()](const std::stop_token& stop) {
                return testWebhook(&site.session(), webhook, stop);
            },
            [&site](int status) {
                site.report(status / 100 == 2 ? Tone::Good : Tone::Warning,
                            Tr::tr("Tableau called the webhook's address, which answered HTTP %1.").arg(status));
            });
    };
    actions.add(owner,
                {.id = "testWebhook",
                 .menu = Menu::Webhooks,
                 .text = Tr::tr("Test webhook"),
                 .icon = "play-fill",
                 .run = test,
                 .isEnabled = [&selection] { return selection.isOne(Kind::Webhook) && !selection.only().isNull(); },
                 .contextual = true,
                 .needs = {Kind::Webhook}});
}

} // namespace tw
