#include "ui/forms/exportform.h"

#include "services/core/text.h"
#include "services/transfer/filesink.h"
#include "ui/kit/formdialog.h"
#include "ui/kit/manual.h"
#include "ui/kit/savefile.h"

#include <QDate>

namespace tw {

void askToExport(OpenSite& site, QWidget* owner, const Exporter& exporter) {
    // Each export suggests the format and folder of the previous one, until the app is closed.
    static QString lastSuffix;
    static QString lastFolder;
    auto* form = new FormDialog(Tr::tr("Export the table"), owner, Tr::tr("Export"));
    setManualPage(form, "window.md#exporting-a-table");
    const auto suffix =
        form->addChoice("format", Tr::tr("Format"), {{"xlsx", Tr::tr("Excel")}, {"csv", Tr::tr("CSV")}}, lastSuffix);
    std::function<QString()> style = [] { return QString(); };
    if (!exporter.isExact) {
        style = form->addChoice("style", Tr::tr("Columns"),
                                {{"shown", Tr::tr("As shown on screen, for people to read")},
                                 {"ids", Tr::tr("With ids, for scripts or for use as a file of edits")}});
    }
    const auto folder =
        form->addPath("folder", Tr::tr("Folder"), lastFolder.isEmpty() ? usualFolder().path() : lastFolder);
    const auto name =
        form->addText("name", Tr::tr("File name"), exporter.name + QDate::currentDate().toString(" yyyy-MM-dd"));
    form->addNote(Tr::tr("Existing files are never overwritten. If the name is taken, a number is added to it."));
    form->openToRun([=, &site] {
        const QString path =
            FreshPaths().in(folder(), name().trimmed().isEmpty() ? exporter.name : name().trimmed(), suffix());
        lastSuffix = suffix();
        lastFolder = folder();
        saveRows(site, owner, exporter,
                 {path, style() == "ids" ? ExportStyle::WithIds : ExportStyle::AsShown, site.connection()});
    });
}

void saveRows(OpenSite& site, QWidget* owner, const Exporter& exporter, const ExportWish& wish) {
    site.read(
        owner, [write = exporter.write, wish](Database& database) { return write(database, wish); },
        [&site, path = QDir::toNativeSeparators(wish.path), caveat = exporter.caveat](qint64 rows) {
            site.report(caveat.isEmpty() ? Tone::Good : Tone::Warning,
                        joinSentences({Tr::tr("Saved %Ln row(s) to %1.", nullptr, int(rows)).arg(path), caveat}));
        });
}

} // namespace tw
