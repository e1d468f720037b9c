#include "ui/features/notices/mailpage.h"

#include "services/core/text.h"
#include "services/notices/delivery.h"
#include "ui/kit/banner.h"

#include <QLineEdit>

namespace tw {
namespace {

Task<> storeMailServer(Profiles profiles, Profile profile, MailServer server, bool test, std::stop_token stop) {
    co_await profiles.saveMailServer(profile, server, stop);
    if (test) {
        co_await sendToSelf(server, testMail(), stop);
    }
}

} // namespace

QString demoSendsNoMail() {
    return Tr::tr("The demo site cannot send email. Save drafts instead.");
}

MailPage::MailPage(OpenSite& site, Profiles profiles, QWidget* owner)
    : m_site(site), m_profiles(std::move(profiles)), m_owner(owner),
      m_address(addText("smtp", tr("Mail server"), {}, "smtp://mail.example.com:587")),
      m_from(addText("mailFrom", tr("Send as"), {}, tr("Your address, or your team's"))),
      m_user(addText("smtpUser", tr("User"), {}, tr("Only if the mail server requires one"))),
      m_password(addSecret("smtpPassword", tr("Password"), {},
                           tr("Password or OAuth client secret. Kept only in the keychain"))),
      m_tokenAddress(addText("smtpTokenAddress", tr("OAuth token address"), {},
                             "https://login.microsoftonline.com/TENANT/oauth2/v2.0/token")),
      m_clientId(addText("smtpClientId", tr("OAuth client id"), {}, tr("Only for OAuth, which Microsoft 365 needs"))),
      m_caFile(addText("smtpCa", tr("CA file"), {},
                       tr("A PEM file, if the system does not trust the server's certificate"))),
      m_test(addFlag("mailTest", tr("Send a test email to the “Send as” address when I save"))) {
    addNote(
        tr("Tabwarden uses these settings to email owners and users. You do not need them to save drafts. Unless the "
           "mail server is on this computer, it must offer STARTTLS or have an address that starts with smtps://."));
    auto* problem = new Banner;
    layout()->addWidget(problem);
    for (QLineEdit* field : findChildren<QLineEdit*>()) {
        field->setEnabled(false);
    }
    if (site.profile().id.isEmpty()) {
        problem->say(Tone::Plain, demoSendsNoMail());
        return;
    }
    site.launcher().start(
        this,
        [from = m_profiles, profile = site.profile()](const std::stop_token& stop) {
            return from.mailServerOf(profile, stop);
        },
        [this](const MailServer& server) { show(server); },
        [problem](const Error& error) { problem->say(Tone::Warning, error.message()); });
}

void MailPage::show(const MailServer& server) {
    m_loaded = server;
    const QMap<QString, QString> texts{{"smtp", server.address.toString()},
                                       {"mailFrom", server.from},
                                       {"smtpUser", server.user},
                                       {"smtpPassword", server.password},
                                       {"smtpTokenAddress", server.tokenAddress.toString()},
                                       {"smtpClientId", server.clientId},
                                       {"smtpCa", server.caFile}};
    for (const auto& [name, text] : texts.asKeyValueRange()) {
        findChild<QLineEdit*>(name)->setText(text);
        findChild<QLineEdit*>(name)->setEnabled(true);
    }
}

MailServer MailPage::typed() const {
    return {m_address().trimmed(), m_from().trimmed(),         m_user().trimmed(),    m_password(),
            m_caFile().trimmed(),  m_tokenAddress().trimmed(), m_clientId().trimmed()};
}

void MailPage::save() {
    const MailServer server = typed();
    if (!m_loaded || (server == *m_loaded && !m_test())) {
        return;
    }
    if (!m_address().trimmed().isEmpty() || m_test()) {
        validate(server);
    }
    m_site.run(
        m_owner,
        [profiles = m_profiles, profile = m_site.profile(), server, tests = m_test()](const std::stop_token& stop) {
            return storeMailServer(profiles, profile, server, tests, stop);
        },
        [site = &m_site] { site->report(Tone::Good, tr("The mail settings are saved.")); });
}

QList<CommandLine> MailPage::commands() const {
    const MailServer server = typed();
    return m_site.withProfile({CommandLine{"mail set"}
                                   .addOption("--server", server.address.toString(QUrl::RemoveUserInfo))
                                   .addOption("--from", server.from)
                                   .addOption("--user", server.user)
                                   .addOption("--ca-file", server.caFile)
                                   .addOption("--token-url", server.tokenAddress.toString(QUrl::RemoveUserInfo))
                                   .addOption("--client-id", server.clientId)
                                   .addFlag("--off", !server.isSet())});
}

} // namespace tw
