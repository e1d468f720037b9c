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
        addSecret("passphrase", Tr::tr("Certificate passphrase"), !connection.clientCertificate.isEmpty());
    secret->setFocus();
    dialog->mainButton().setEnabled(false);
    QObject::connect(secret, &QLineEdit::textChanged, dialog,
                     [dialog](const QString& text) { dialog->mainButton().setEnabled(!text.isEmpty()); });
    dialog->openToAccept([=, method = profile.connection.method] {
        onGiven(typedSecrets(method, {secret->text(), manager->text(), proxy->text(), passphrase->text()}));
    });
}

void chooseSites(QWidget* parent, const QList<SiteEntry>& sites,
                 const std::function<void(const QList<SiteEntry>&)>& onChosen) {
    auto* dialog = new Dialog(Tr::tr("Add sites of this server"), Tr::tr("Add"), parent);
    dialog->body().addWidget(wrappedLabel(sites.isEmpty()
                                              ? Tr::tr("All the sites that this account can list have been added.")
                                              : Tr::tr("The added sites use this profile's sign-in, one site at a "
                                                       "time. Each has its own cache and plan history."),
                                          "muted"));
    auto* list = new QListWidget;
    list->setAccessibleName(Tr::tr("Sites"));
    for (const SiteEntry& site : sites) {
        auto* item = new QListWidgetItem(site.isSuspended ? Tr::tr("%1 (suspended)").arg(site.name) : site.name, list);
        item->setCheckState(site.isSuspended ? Qt::Unchecked : Qt::Checked);
    }
    dialog->body().addWidget(list);
    dialog->mainButton().setEnabled(!sites.isEmpty());
    dialog->openToAccept([=] {
        QList<SiteEntry> chosen;
        for (int row = 0; row < list->count(); ++row) {
            if (list->item(row)->checkState() == Qt::Checked) {
                chosen << sites[row];
            }
        }
        onChosen(chosen);
    });
}

QString secretLabel(SignInMethod method) {
    return QStringList{Tr::tr("Token secret"), Tr::tr("Password"), Tr::tr("Secret value"), Tr::tr("JWT")}[int(method)];
}

} // namespace tw
