#include "services/tableau/revisions.h"

#include "services/core/text.h"
#include "services/tableau/listing.h"

namespace tw {

Task<QList<Revision>> readRevisions(Session* session, ItemRef item, std::stop_token stop) {
    if (item.kind() == Kind::Flow) {
        throw Error(
            Fault::BadInput,
            Tr::tr("Tableau's API does not list the revisions of a flow. You can download only its current version."));
    }
    QList<Revision> revisions;
    // Tableau keeps 10,000 at most, and far fewer by default.
    for (qint64 page = 1, total = 1; (page - 1) * 1000 < total && page <= 10; ++page) {
        const Request request{.path = itemPath(item) + "/revisions",
                              .query = {{"pageSize", "1000"}, {"pageNumber", QString::number(page)}},
                              .stop = stop};
        const XmlNode reply = co_await session->xml(request);
        total = reply.child("pagination").attribute("totalAvailable").toLongLong();
        for (const XmlNode* each : reply.descendants({"revisions", "revision"})) {
            const QString size = each->attribute("sizeInBytes");
            revisions.append({.number = each->attribute("revisionNumber").toLongLong(),
                              .publishedAt = isoTime(parseTime(each->attribute("publishedAt"))),
                              .publisherId = each->child("publisher").attribute("id"),
                              .publisherName = each->child("publisher").attribute("name"),
                              .isCurrent = each->attribute("current").toLower() == "true",
                              .isDeleted = each->attribute("deleted").toLower() == "true",
                              .sizeInBytes = size.isEmpty() ? std::nullopt : std::optional(size.toLongLong())});
        }
    }
    std::ranges::sort(revisions, std::greater(), &Revision::number);
    co_return revisions;
}

Task<Revision> readLatestRevision(Session* session, ItemRef item, std::stop_token stop) {
    if (item.kind() == Kind::Flow) {
        co_return Revision();
    }
    const auto [revisions, error] = co_await attempt(readRevisions(session, item, stop));
    if (error && error->fault() != Fault::Refused && error->fault() != Fault::MissingScope && !error->isFeatureOff()) {
        throw Error(*error);
    }
    co_return revisions.value(0);
}

} // namespace tw
