#include "ui/dialogs/savefile.h"

#include "services/core/text.h"
#include "services/transfer/filesink.h"
#include "services/transfer/viewexport.h"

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

void saveRows(Shell& shell, QWidget* owner, const QString& path,
              const std::function<qint64(Database&, const QString&)>& write, const QString& caveat) {
    shell.read(
        owner, [write, path](Database& database) { return write(database, path); },
        [&shell, path, caveat](qint64 rows) {
            const QString saved =
                Tr::tr("Saved %1 to %2.")
                    .arg(countOf(rows, Tr::tr("row"), Tr::tr("rows")), QDir::toNativeSeparators(path));
            shell.report(caveat.isEmpty() ? Tone::Good : Tone::Warning, joinSentences({saved, caveat}));
        });
}

void askToExport(Shell& shell, QWidget* owner, const DataView& table) {
    askWhereToSave(owner, table.accessibleName(), {Tr::tr("CSV (*.csv)"), Tr::tr("Excel (*.xlsx)")},
                   [&shell, owner, caveat = table.caveat(), write = table.exporter()](const QString& path) {
                       saveRows(shell, owner, path, write, caveat);
                   });
}

} // namespace tw
