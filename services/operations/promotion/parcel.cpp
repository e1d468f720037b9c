#include "services/operations/promotion/parcel.h"

#include "services/formats/tableaufile.h"
#include "services/tableau/listing.h"
#include "services/transfer/filesink.h"
#include "services/transfer/serverdocument.h"

#include <QDir>

namespace tw {
namespace {

Parcel withFileRead(Parcel parcel) {
    try {
        parcel.hiddenSheets = readOutline(parcel.file, parcel.item.kind(), FileCheck::Everything).sheets;
        parcel.document = parcel.file.endsWith(".hyper") ? Document() : parseDocument(parcel.file);
    } catch (const Error& error) {
        throw Error(Fault::Refused, Tr::tr("The file downloaded from Tableau for %1 cannot be read: %2")
                                        .arg(inQuotes(parcel.item.name()), error.message()));
    }
    return parcel;
}

} // namespace

Task<Parcel> fetchParcel(Site* source, Record item, QString folder, bool withExtract, std::stop_token stop) {
    Parcel parcel;
    parcel.item = co_await source->refresh(item.ref(), stop);
    if (parcel.item.isNull()) {
        throw Error(Fault::BadInput,
                    Tr::tr("%1 is no longer on the site that you are promoting from.").arg(inQuotes(item.name())));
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
        const QList<Record> shown = co_await readList(&source->session(), request);
        for (const Record& view : shown) {
            parcel.hiddenSheets.removeAll(view.name());
        }
    }
    const ListRequest request{.stream = &stream(connectionKindOf(item.kind())), .parent = item.ref(), .stop = stop};
    const QList<Record> connections = co_await readList(&source->session(), request);
    for (const Record& connection : connections) {
        if (embedsAPassword(connection)) {
            parcel.embeddedLogins << Login::of(connection);
        }
    }
    co_return parcel;
}

} // namespace tw
