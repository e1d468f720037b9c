#include "ui/features/documents/localfiles.h"

#include "services/core/text.h"
#include "services/documents/difference.h"
#include "services/transfer/serverdocument.h"
#include "ui/features/documents/differenceview.h"
#include "ui/features/documents/documentview.h"
#include "ui/kit/formdialog.h"
#include "ui/kit/manual.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace tw {
namespace {

QString documentFilter() {
    return Tr::tr("Workbooks, data sources and flows (*.twb *.twbx *.tds *.tdsx *.tfl *.tflx)");
}

Task<Report> differenceOfFiles(QString oldPath, QString newPath) {
    const auto comparing = QtConcurrent::run([=] {
        const Document before = readDocument(oldPath);
        return differenceOf(before, readDocument(newPath));
    });
    co_return co_await comparing;
}

class FileDialog : public Dialog {
public:
    FileDialog(const QString& title, QWidget* view, QWidget* parent) : Dialog(title, Tr::tr("Close"), parent) {
        setManualPage(this, "files.md");
        hideCancel();
        body().addWidget(view, 1);
        enlarge({1000, 640});
        openToAccept([] {});
    }

    template <typename View, typename Work, typename OnDone>
    void fill(View* view, Work work, OnDone onDone) {
        view->setWaitingText(Tr::tr("Reading…"));
        m_launcher.start(this, work, onDone, [this, view](const Error& error) {
            view->setWaitingText({});
            news().say(Tone::Bad, error.message());
        });
    }

private:
    Launcher m_launcher;
};

void showFile(const QString& path, QWidget* parent) {
    auto* view = new DocumentView;
    (new FileDialog(Tr::tr("Inside %1").arg(QFileInfo(path).fileName()), view, parent))
        ->fill(
            view, [path](const std::stop_token&) { return documentOfFile(path); },
            [view](const Document& document) { view->setDocument(document); });
}

void showDifference(const QString& oldPath, const QString& newPath, QWidget* parent) {
    const QString oldName = QFileInfo(oldPath).fileName();
    const QString newName = QFileInfo(newPath).fileName();
    auto* view = new DifferenceView;
    (new FileDialog(Tr::tr("From %1 to %2").arg(oldName, newName), view, parent))
        ->fill(
            view, [=](const std::stop_token&) { return differenceOfFiles(oldPath, newPath); },
            [=](const Report& difference) { view->setDifference(difference, oldName, newName); });
}

void askForFiles(QWidget* owner) {
    auto* form = new FormDialog(Tr::tr("Look inside a file"), owner, Tr::tr("Open"));
    const auto path = form->addPath("file", Tr::tr("File"), {}, documentFilter());
    form->addNote(Tr::tr("You can also drop a file on the window."));
    form->openToRun([=] { showFile(path(), owner); },
                    [=] { return QList{CommandLine{"inspect", {path()}, {{"--part", "fields"}}}}; });
}

void askForTwoFiles(QWidget* owner) {
    auto* form = new FormDialog(Tr::tr("Compare two files"), owner, Tr::tr("Compare"));
    const auto oldPath = form->addPath("oldFile", Tr::tr("Old file"), {}, documentFilter());
    const auto newPath = form->addPath("newFile", Tr::tr("New file"), {}, documentFilter());
    form->addNote(Tr::tr("You can also drop two files on the window."));
    form->openToRun([=] { showDifference(oldPath(), newPath(), owner); },
                    [=] { return QList{CommandLine{"diff", {oldPath(), newPath()}}}; });
}

} // namespace

bool canLookAt(const QStringList& paths) {
    static const QRegularExpression document(R"(\.(twb|tds|tfl)x?$)", QRegularExpression::CaseInsensitiveOption);
    return (paths.size() == 1 || paths.size() == 2) && paths.filter(document) == paths;
}

void lookAt(QStringList paths, QWidget* parent) {
    std::ranges::stable_sort(paths, std::less(), [](const QString& path) { return QFileInfo(path).lastModified(); });
    paths.size() == 1 ? showFile(paths.first(), parent) : showDifference(paths.first(), paths.last(), parent);
}

void addLocalFileActions(Actions& actions, QWidget* owner) {
    actions.add(owner, {.id = "inspectFile",
                        .menu = Menu::Files,
                        .text = Tr::tr("Look inside a file…"),
                        .icon = "file-earmark-code",
                        .shortcut = Qt::CTRL | Qt::SHIFT | Qt::Key_O,
                        .run = [owner] { askForFiles(owner); }});
    actions.add(owner, {.id = "compareFiles",
                        .menu = Menu::Files,
                        .text = Tr::tr("Compare two files…"),
                        .icon = "file-diff",
                        .run = [owner] { askForTwoFiles(owner); }});
}

} // namespace tw
