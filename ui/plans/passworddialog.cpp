#include "ui/plans/passworddialog.h"

#include "services/core/error.h"
#include "services/core/text.h"
#include "services/tableau/xml.h"
#include "ui/kit/formdialog.h"

namespace tw {

void askForPassword(QWidget* parent, const QString& login, const std::function<void(const QString&)>& onGiven) {
    auto* form =
        new FormDialog(login.isEmpty() ? Tr::tr("The database password") : Tr::tr("The password of %1").arg(login),
                       parent, Tr::tr("Use it"));
    const auto password = form->addSecret("password", Tr::tr("Password"));
    form->addNote(Tr::tr("It is sent to Tableau when the plan is applied, and is not stored here."));
    form->openToRun([password, onGiven] {
        if (password().isEmpty()) {
            throw Error(Fault::BadInput, Tr::tr("%1: this must be filled in.").arg(Tr::tr("Password")));
        }
        requireXmlText(password(), Tr::tr("password"));
        onGiven(password());
    });
}

} // namespace tw
