#include "ui/window/prompts.h"

#include "services/core/text.h"
#include "ui/kit/dialog.h"

#include <QListWidget>

namespace tw {

void promptForSecrets(QWidget* parent, const Profile& profile, const QString& why,
                      const std::function<void(const Secrets&)>& onGiven) {
    auto* dialog = new Dialog(Tr::tr("Sign in to %1").arg(profile.name), Tr::tr("Sign in"), parent);
    dialog->body().addWidget(wrappedLabel(why, "muted"));
    QFormLayout* form = dialog->addForm();
    const Connection& connection = profile.connection;
    const auto addSecret = [form](const QString& name, const QString& label, bool isNeeded) {
        QLineEdit* edit = lineEdit(name);
        edit->setEchoMode(QLineEdit::Password);
        form->addRow(label, edit);
        form->setRowVisible(edit, isNeeded);
        return edit;
    };
    QLineEdit* secret = addSecret("secret", secretLabel(connection.method), true);
    const QLineEdit* manager =
        addSecret("managerToken", Tr::tr("Cloud Manager token"), !connection.cloudManager.isEmpty());
    const QLineEdit* proxy =
        addSecret("proxyPassword", Tr::tr("Proxy password"), !connection.proxy.userName().isEmpty());
    const QLineEdit* passphrase =
        addSecret("passphrase", Tr::tr("Certificate's passphrase"), !connection.clientCertificate.isEmpty());
    secret->setFocus();
    dialog->mainButton().setEnabled(false);
    QObject::connect(secret, &QLineEdit::textChanged, dialog,
                     [dialog](const QString& text) { dialog->mainButton().setEnabled(!text.isEmpty()); });
    dialog->openToAccept([=, method = profile.connection.method] {
        onGiven(typedSecrets(method, {secret->text(), manager->text(), proxy->text(), passphrase->text()}));
    });
}

void chooseSite(QWidget* parent, const QList<SiteEntry>& sites, const std::function<void(const SiteEntry&)>& onChosen) {
    auto* dialog = new Dialog(Tr::tr("Add another site of this server"), Tr::tr("Add and open"), parent);
    dialog->body().addWidget(
        wrappedLabel(Tr::tr("It becomes a profile with the same sign-in and a cache of its own."), "muted"));
    auto* list = new QListWidget;
    list->setAccessibleName(Tr::tr("Sites"));
    for (const SiteEntry& site : sites) {
        list->addItem(site.name);
    }
    list->setCurrentRow(0);
    dialog->body().addWidget(list);
    dialog->mainButton().setEnabled(!sites.isEmpty());
    dialog->openToAccept([=] { onChosen(sites[list->currentRow()]); });
}

QString secretLabel(SignInMethod method) {
    return QStringList{Tr::tr("Token secret"), Tr::tr("Password"), Tr::tr("Secret value"), Tr::tr("JWT")}[int(method)];
}

} // namespace tw
