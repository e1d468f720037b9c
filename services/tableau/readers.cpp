#include "services/tableau/readers.h"

#include "services/core/text.h"
#include "services/tableau/metadata.h"

#include <QJsonArray>

namespace tw {

Task<QStringList> readReadersOf(Session* session, QString sourceId, std::stop_token stop) {
    const QJsonObject variables{{"first", 1}, {"filter", QJsonObject{{"luid", sourceId}}}};
    const MetadataReply reply = co_await askMetadata(session, resourceText(":/graphql/Readers.graphql"), variables,
                                                     Priority::Interactive, stop);
    const QJsonArray sources = reply.json["data"]["publishedDatasourcesConnection"]["nodes"].toArray();
    QStringList names;
    for (const QJsonValue list : sources.at(0).toObject()) {
        for (const QJsonValue reader : list.toArray()) {
            names << reader["name"].toString(Tr::tr("something hidden from this account"));
        }
    }
    const Judgement judged = judge(reply.json);
    if (names.isEmpty() &&
        (sources.isEmpty() || judged.verdict != Judgement::Verdict::Usable || !judged.doubts.isEmpty())) {
        throw Error(Fault::Refused,
                    joinSentences(QStringList{Tr::tr("The Metadata API cannot say what reads it."), judged.message} +
                                  judged.doubts));
    }
    co_return names;
}

} // namespace tw
