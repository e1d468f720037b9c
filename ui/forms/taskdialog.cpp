#include "ui/forms/taskdialog.h"

#include "services/core/text.h"
#include "ui/kit/banner.h"
#include "ui/kit/basics.h"
#include "ui/kit/tableview.h"

#include <QDir>
#include <QProgressBar>

namespace tw {

void TaskDialog::run(OpenSite& site, QWidget* parent, const QString& title, const QString& place, const Work& work,
                     const std::function<void()>& onEnd) {
    auto* dialog = new TaskDialog(title, parent);
    auto* bar = new QProgressBar;
    bar->setAccessibleName(tr("Progress"));
    bar->setTextVisible(false);
    bar->setRange(0, 0);
    if (!place.isEmpty()) {
        dialog->body().addWidget(wrappedLabel(tr("Saving to %1").arg(QDir::toNativeSeparators(place)), "muted"));
    }
    dialog->body().addWidget(bar);
    connect(&site.progress(), &Progress::changed, dialog, [dialog, bar](const QString& text) {
        if (!bar->isHidden()) {
            dialog->news().say(Tone::Plain, text);
        }
    });
    dialog->mainButton().hide();
    const OnProgress onProgress = [dialog, bar = QPointer(bar)](qint64 done, qint64 total) {
        if (bar && total > 0) {
            dialog->news().clear();
            bar->setRange(0, 1000);
            bar->setValue(int(done * 1000 / total));
        }
    };
    const auto end = [dialog, bar](Tone tone, const QString& text) {
        bar->hide();
        dialog->cancelButton().setText(tr("Close"));
        dialog->news().say(tone, text);
    };
    site.launcher().start(
        dialog, [work, onProgress](const std::stop_token& stop) { return work(onProgress, stop); },
        [&site, dialog, end, place, onEnd](const Report& report) {
            if (onEnd) {
                onEnd();
            }
            if (!report.incomplete && report.caveat.isEmpty()) {
                site.report(
                    Tone::Good,
                    joinSentences({report.summary,
                                   place.isEmpty() ? QString() : tr("See %1.").arg(QDir::toNativeSeparators(place))}));
                dialog->accept();
                return;
            }
            if (!report.table.rows.isEmpty()) {
                auto* files = new TableView(tr("Files"), TableModel::Style::Readable);
                dialog->body().addWidget(files);
                files->setObjectName("files");
                dialog->enlarge({1000, 540});
                files->setTable(report.table, report.brief);
            }
            end(Tone::Warning, joinSentences({report.summary, report.caveat}));
        },
        [end](const Error& error) { end(Tone::Bad, error.message()); });
    dialog->open();
}

} // namespace tw
