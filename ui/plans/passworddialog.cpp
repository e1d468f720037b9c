#include "ui/plans/passworddialog.h"

#include "services/core/error.h"
#include "services/core/text.h"
#include "services/tableau/xml.h"
#include "ui/kit/formdialog.h"

namespace tw {

void askForPassword(QWidget* parent, const QString& login, const std::function<void(const QString&)>& onGiven) {
    auto* form = new FormDialog(login.isEmpty() ? Tr::tr("Enter the database password")
                                                : Tr::tr("Enter the password of %1").arg(login),
                                parent, Tr::tr("Use password"));
    const auto password = form->addSecret("password", Tr::tr("Password"));
    form->addNote(Tr::tr("The password is sent to Tableau when the plan is applied. Tabwarden does not store it."));
    form->openToRun([password, onGiven] {
        if (password().isEmpty()) {
            throw Error(Fault::BadInput, Tr::tr("%1: this field must be filled in.").arg(Tr::tr("Password")));
        }
        requireXmlText(password(), Tr::tr("password"));
        onGiven(password());
    });
}

} // namespace tw
