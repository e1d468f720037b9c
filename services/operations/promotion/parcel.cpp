#include "services/operations/promotion/parcel.h"

#include "services/operations/publishing/republish.h"
#include "services/transfer/filesink.h"
#include "services/transfer/serverdocument.h"

#include <QDir>

namespace tw {
namespace {

const QString begunMark = "/begun";
constexpr int daysOfParcelsKept = 30;

Parcel withFileRead(Parcel parcel) {
    try {
        parcel.hiddenSheets = readOutline(parcel.file, parcel.item.kind(), FileCheck::Everything).sheets;
        parcel.document = parcel.file.endsWith(".hyper") ? Document() : parseDocument(parcel.file);
    } catch (const Error& error) {
        throw Error(Fault::Refused, Tr::tr("The file that Tableau gave for %1 cannot be read: %2")
                                        .arg(inQuotes(parcel.item.name()), error.message()));
    }
    return parcel;
}

} // namespace

ParcelFolder::ParcelFolder(Site& target) {
    const QDir all(backupFolder(target) + "/promoting");
    for (const QFileInfo& earlier : all.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        QDir folder(earlier.filePath());
        if (folder.entryList(QDir::AllEntries | QDir::NoDotAndDotDot) == QStringList{begunMark.mid(1)} ||
            earlier.lastModified().daysTo(QDateTime::currentDateTime()) > daysOfParcelsKept) {
            folder.removeRecursively();
        }
    }
    m_path = all.filePath(newId());
    QDir().mkpath(m_path);
}

ParcelFolder::~ParcelFolder() {
    if (!QFile::exists(m_path + begunMark)) {
        QDir(m_path).removeRecursively();
    }
}

void ParcelFolder::keepFolderOf(const QString& file) {
    // Each file has a folder of its own, named after its item.
    QDir().mkdir(QFileInfo(QFileInfo(file).path()).path() + begunMark);
}

Task<Parcel> fetchParcel(Site* source, Record item, QString folder, bool withExtract, std::stop_token stop) {
    Parcel parcel;
    parcel.item = co_await source->refresh(item.ref(), stop);
    if (parcel.item.isNull()) {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 is no longer on the site that it was to come from.").arg(inQuotes(item.name())));
    }
    folder += '/' + safeFileName(item.id());
    QDir().mkpath(folder);
    const DownloadOptions options{.withExtract = withExtract};
    parcel.file = co_await downloadForOwnUse(source, parcel.item, folder, options, stop);
    const auto reading = QtConcurrent::run(withFileRead, parcel);
    parcel = co_await reading;
    if (item.kind() == Kind::Workbook) {
        Stream views = stream(Kind::View);
        views.paging = Paging::None;
        const ListRequest request{.stream = &views, .parent = item.ref(), .stop = stop};
        const WholeList shown = co_await readWholeList(&source->session(), request);
        for (const Record& view : shown.records) {
            parcel.hiddenSheets.removeAll(view.name());
        }
    }
    parcel.connections = co_await readConnections(source, item.ref(), stop);
    co_return parcel;
}

} // namespace tw
