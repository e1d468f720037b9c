#include "ui/window/connectdialog.h"

#include "services/tableau/scopes.h"
#include "services/tableau/sitecalls.h"
#include "ui/kit/manual.h"
#include "ui/kit/sitemark.h"
#include "ui/kit/theme.h"
#include "ui/window/prompts.h"

#include <QAction>
#include <QFileDialog>

namespace tw {
namespace {

Task<QString> trySignIn(Connection connection, Secrets secrets, std::stop_token stop) {
    Session session(connection, secrets);
    const QString result = co_await testConnection(&session, stop);
    co_await session.close();
    co_return result;
}

std::optional<Address> addressIn(const QLineEdit* field) {
    try {
        return parseAddress(field->text());
    } catch (const Error&) {
        return std::nullopt;
    }
}

QCheckBox* checkBox(const QString& objectName, const QString& text, bool checked) {
    auto* box = new QCheckBox(text);
    box->setObjectName(objectName);
    box->setChecked(checked);
    return box;
}

} // namespace

ConnectDialog::ConnectDialog(Profiles profiles, Profile profile, const Secrets& secrets, QWidget* parent)
    : Dialog(profile.id.isEmpty() ? tr("Connect to Tableau") : tr("Connection settings"),
             profile.id.isEmpty() ? tr("Connect") : tr("Save"), parent),
      m_profiles(std::move(profiles)), m_profile(std::move(profile)), m_form(addForm()),
      m_test(addButton("test", tr("Test connection"))) {
    setMinimumWidth(620);
    buildForm(secrets);
    showRelevantRows();
    m_server->setFocus();
    connect(m_server, &QLineEdit::textChanged, this, &ConnectDialog::takeSiteFromAddress);
    connect(m_method, &QComboBox::currentIndexChanged, this, &ConnectDialog::showRelevantRows);
    connect(m_more, &QCheckBox::toggled, this, &ConnectDialog::showRelevantRows);
    onClick(m_test, [this] { check(false); });
    onClick(&mainButton(), [this] { check(true); });
    setManualPage(this, "connecting.md");
    offerCommands(*this, [this] { return QList<CommandLine>{command()}; });
}

void ConnectDialog::buildForm(const Secrets& secrets) {
    const Connection& connection = m_profile.connection;
    const auto field = [this](const QString& objectName, const QString& label, const QString& value,
                              const QString& placeholder = {}) {
        QLineEdit* edit = lineEdit(objectName, placeholder);
        edit->setText(value);
        edit->setCursorPosition(0);
        m_form->addRow(label, edit);
        return edit;
    };
    m_server =
        field("server", tr("Server"), connection.server.toString(), tr("Paste any Tableau address from your browser"));
    m_allowHttp =
        checkBox("allowHttp", tr("Allow plain http, which sends my secret unencrypted"), connection.allowHttp);
    m_form->addRow(QString(), m_allowHttp);
    m_site = field("site", tr("Site"), connection.site,
                   tr("The name after /site/ in the address; empty for the default site"));
    m_method = new QComboBox;
    m_method->setObjectName("method");
    m_method->addItems({tr("Personal access token"), tr("User name and password"), tr("Connected app")});
    m_method->setCurrentIndex(int(connection.method));
    m_form->addRow(tr("Sign in with"), m_method);
    m_tokenName = field("tokenName", tr("Token name"), connection.tokenName,
                        tr("Create a token in Tableau under My Account Settings"));
    m_userName = field("userName", tr("User name"), connection.userName);
    m_clientId = field("clientId", tr("Client id"), connection.clientId);
    m_secretId = field("secretId", tr("Secret id"), connection.secretId);
    m_secret = field("secret", secretLabel(connection.method), secrets.signIn, tr("Kept only in the system keychain"));
    m_scopes =
        field("scopes", tr("Scopes"), (connection.scopes.isEmpty() ? defaultScopes() : connection.scopes).join(' '));
    m_colour = new QComboBox;
    m_colour->setObjectName("colour");
    m_colour->addItem(tr("None"), QString());
    const QStringList colourNames{tr("Red"), tr("Orange"), tr("Green"), tr("Blue"), tr("Purple")};
    for (qsizetype index = 0; index < siteColours.size(); ++index) {
        m_colour->addItem(siteDot(siteColours[index]), colourNames[index], siteColours[index]);
    }
    m_colour->setCurrentIndex(int(siteColours.indexOf(m_profile.colour)) + 1);
    m_form->addRow(tr("Colour"), m_colour);
    m_readOnly = checkBox("readOnly", tr("Read-only: never change this site"), connection.readOnly);
    m_form->addRow(QString(), m_readOnly);
    m_readsFiles = checkBox("readsFiles", tr("Read the site's files at every sync (Tableau may count this as use)"),
                            connection.readsFiles);
    m_form->addRow(QString(), m_readsFiles);
    m_more = checkBox("more", tr("Show more settings"), !m_profile.id.isEmpty());
    m_form->addRow(QString(), m_more);
    m_name = field("name", tr("Profile name"), m_profile.name, tr("Leave empty to name it after the site and server"));
    m_caFile =
        field("caFile", tr("CA file"), connection.caFile, tr("PEM file of your company's certificate authority"));
    m_certificate = field("certificate", tr("Client certificate"), connection.clientCertificate,
                          tr("Only if a gateway asks for one: .p12, .pfx, or PEM with the key"));
    m_passphrase =
        field("passphrase", tr("Certificate passphrase"), secrets.certificate, tr("Only if the certificate has one"));
    m_proxy = field("proxy", tr("Proxy"), connection.proxy.toString(),
                    tr("host:port or user@host:port; empty for the system proxy"));
    m_proxyPassword = field("proxyPassword", tr("Proxy password"), secrets.proxy);
    m_apiVersion =
        field("apiVersion", tr("API version"), connection.apiVersion, tr("Leave empty to choose it automatically"));
    m_managerToken = field("managerToken", tr("Cloud Manager token"), secrets.cloudManager,
                           tr("Only needed to read the activity log"));
    for (QLineEdit* each : {m_secret, m_managerToken, m_passphrase, m_proxyPassword}) {
        each->setEchoMode(QLineEdit::Password);
    }
    for (QLineEdit* each : {m_caFile, m_certificate}) {
        QAction* browse = each->addAction(themeIcon("folder"), QLineEdit::TrailingPosition);
        browse->setText(tr("Choose a file"));
        connect(browse, &QAction::triggered, this, [this, each] {
            const QString path = QFileDialog::getOpenFileName(
                this, tr("Choose a file"), {}, tr("Certificates (*.pem *.crt *.cer *.p12 *.pfx);;All files (*)"));
            each->setText(path.isEmpty() ? each->text() : path);
        });
    }
    for (QLineEdit* each : {m_certificate, m_proxy}) {
        connect(each, &QLineEdit::textChanged, this, &ConnectDialog::showRelevantRows);
    }
}

void ConnectDialog::showRelevantRows() {
    const auto method = SignInMethod(m_method->currentIndex());
    const std::optional<Address> address = addressIn(m_server);
    m_form->setRowVisible(m_allowHttp, address && isUnencrypted(address->server));
    m_form->setRowVisible(m_tokenName, method == SignInMethod::Token);
    m_form->setRowVisible(m_userName, method != SignInMethod::Token);
    for (QLineEdit* each : {m_clientId, m_secretId, m_scopes}) {
        m_form->setRowVisible(each, method == SignInMethod::ConnectedApp);
    }
    for (QLineEdit* each : {m_name, m_caFile, m_certificate, m_proxy, m_apiVersion, m_managerToken}) {
        m_form->setRowVisible(each, m_more->isChecked());
    }
    m_form->setRowVisible(m_passphrase, m_more->isChecked() && !m_certificate->text().isEmpty());
    m_form->setRowVisible(m_proxyPassword, m_more->isChecked() && m_proxy->text().contains('@'));
    qobject_cast<QLabel*>(m_form->labelForField(m_secret))->setText(secretLabel(method));
}

void ConnectDialog::takeSiteFromAddress() {
    if (const std::optional<Address> address = addressIn(m_server); address && address->site) {
        m_site->setText(*address->site);
    }
    showRelevantRows();
}

Profile ConnectDialog::enteredProfile() const {
    const QStringList scopes = splitScopes(m_scopes->text());
    Connection connection{.method = SignInMethod(m_method->currentIndex()),
                          .tokenName = m_tokenName->text().trimmed(),
                          .userName = m_userName->text().trimmed(),
                          .clientId = m_clientId->text().trimmed(),
                          .secretId = m_secretId->text().trimmed(),
                          .scopes = scopes == defaultScopes() ? QStringList() : scopes,
                          .apiVersion = m_apiVersion->text().trimmed(),
                          .caFile = m_caFile->text().trimmed(),
                          .proxy = parseProxy(m_proxy->text()),
                          .clientCertificate = m_certificate->text().trimmed(),
                          .readOnly = m_readOnly->isChecked(),
                          .readsFiles = m_readsFiles->isChecked()};
    setAddress(connection, m_server->text(), m_site->text());
    connection.allowHttp = m_allowHttp->isChecked() && isUnencrypted(connection.server);
    if (!enteredSecrets().cloudManager.isEmpty()) {
        connection.cloudManager =
            m_profile.connection.cloudManager.isEmpty() ? defaultCloudManager() : m_profile.connection.cloudManager;
    }
    validate(connection);

    const QString usualName = connection.site.isEmpty() ? connection.server.host()
                                                        : tr("%1 on %2").arg(connection.site, connection.server.host());
    return {m_profile.id,      m_name->text().trimmed().isEmpty() ? usualName : m_name->text(),
            connection,        m_profile.cacheName,
            m_profile.account, m_colour->currentData().toString()};
}

Secrets ConnectDialog::enteredSecrets() const {
    return typedSecrets(SignInMethod(m_method->currentIndex()),
                        {m_secret->text(), m_managerToken->text(), m_proxyPassword->text(), m_passphrase->text()});
}

CommandLine ConnectDialog::command() const {
    const Profile profile = enteredProfile();
    const Connection& connection = profile.connection;
    const bool isNew = m_profile.id.isEmpty();
    CommandLine line{isNew ? "profile add" : "profile update",
                     {isNew ? profile.name : m_profile.name},
                     {{"--server", connection.server.toString()}}};
    line.addOption("--name", isNew || profile.name == m_profile.name ? QString() : profile.name);
    line.addOption("--site", connection.site).addOption("--colour", profile.colour);
    connection.method == SignInMethod::Token ? line.addOption("--token-name", connection.tokenName)
                                             : line.addOption("--username", connection.userName);
    if (connection.method == SignInMethod::ConnectedApp) {
        line.addOption("--client-id", connection.clientId)
            .addOption("--secret-id", connection.secretId)
            .addOption("--scopes", connection.scopes.join(','));
    }
    return line.addOption("--api-version", connection.apiVersion)
        .addOption("--ca-file", connection.caFile)
        .addOption("--client-certificate", connection.clientCertificate)
        .addOption("--proxy", connection.proxy.toString())
        .addFlag("--allow-http", connection.allowHttp)
        .addFlag("--read-only", connection.readOnly)
        .addFlag("--read-files", connection.readsFiles)
        .addFlag("--cloud-manager", !connection.cloudManager.isEmpty());
}

void ConnectDialog::check(bool thenSave) {
    const Profile entered = enteredProfile();
    if (enteredSecrets().signIn.isEmpty()) {
        throw Error(Fault::BadInput, tr("Enter the %1.").arg(secretLabel(entered.connection.method).toLower()));
    }
    // A saved profile can be changed while its server is out of reach.
    if (thenSave && !m_profile.id.isEmpty()) {
        save();
        return;
    }
    const auto setBusy = [this](bool busy) {
        m_test->setEnabled(!busy);
        mainButton().setEnabled(!busy);
    };
    setBusy(true);
    news().say(Tone::Plain, tr("Signing in to %1…").arg(entered.connection.server.host()));
    m_launcher.start(
        this,
        [connection = entered.connection, secrets = enteredSecrets()](const std::stop_token& stop) {
            return trySignIn(connection, secrets, stop);
        },
        [this, thenSave, setBusy](const QString& result) {
            setBusy(false);
            news().say(Tone::Good, result);
            if (thenSave && isVisible()) {
                save();
            }
        },
        [this, setBusy](const Error& error) {
            setBusy(false);
            news().say(Tone::Bad, error.message());
            m_more->setChecked(m_more->isChecked() || error.fault() == Fault::Tls);
        });
}

void ConnectDialog::save() {
    try {
        emit saved(m_profiles.save(enteredProfile()), enteredSecrets());
        accept();
    } catch (const Error& error) {
        news().say(Tone::Bad, error.message());
        m_more->setChecked(true);
    }
}

} // namespace tw
