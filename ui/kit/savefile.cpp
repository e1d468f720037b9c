#include "ui/kit/savefile.h"

#include "services/core/text.h"
#include "services/exports/viewexport.h"
#include "services/transfer/filesink.h"

#include <QDate>
#include <QDir>
#include <QFileDialog>
#include <QStandardPaths>

namespace tw {

QDir usualFolder() {
    const QDir downloads(QStandardPaths::writableLocation(QStandardPaths::DownloadLocation));
    return downloads.exists() ? downloads : QDir::home();
}

void askWhereToSave(QWidget* parent, const QString& name, const QStringList& kinds,
                    const std::function<void(const QString&)>& onChosen) {
    auto* chooser = new QFileDialog(parent, Tr::tr("Save as"), {}, kinds.join(";;"));
    const auto takeSuffix = [chooser](const QString& kind) {
        chooser->setDefaultSuffix(kind.section("*.", 1).chopped(1));
    };
    chooser->setAttribute(Qt::WA_DeleteOnClose);
    chooser->setAcceptMode(QFileDialog::AcceptSave);
    takeSuffix(kinds.first());
    chooser->selectFile(safeFileName(name).replace('.', '_') + QDate::currentDate().toString(" yyyy-MM-dd"));
    QObject::connect(chooser, &QFileDialog::filterSelected, chooser, takeSuffix);
    QObject::connect(chooser, &QFileDialog::fileSelected, parent, onChosen);
    chooser->open();
}

} // namespace tw
