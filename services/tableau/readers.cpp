#include "services/tableau/readers.h"

#include "services/core/text.h"
#include "services/tableau/metadata.h"

#include <QJsonArray>

namespace tw {

Task<Downstream> readDownstreamOf(Session* session, QString sourceId, std::stop_token stop) {
    const QJsonObject variables{{"first", 1}, {"filter", QJsonObject{{"luid", sourceId}}}};
    const MetadataReply reply = co_await askMetadata(session, resourceText(":/graphql/Readers.graphql"), variables,
                                                     Priority::Interactive, stop);
    const QJsonArray sources = reply.json["data"]["publishedDatasourcesConnection"]["nodes"].toArray();
    Downstream found;
    for (const auto& [key, kind] : {std::pair("downstreamWorkbooks", Kind::Workbook),
                                    {"downstreamFlows", Kind::Flow},
                                    {"downstreamDatasources", Kind::Datasource}}) {
        for (const QJsonValue reader : sources.at(0)[key].toArray()) {
            found.items << Record({kind, reader["luid"].toString()},
                                  reader["name"].toString(Tr::tr("an item that is hidden from this account")));
        }
    }
    const Judgement judged = judge(reply.json);
    if (sources.isEmpty() || judged.verdict != Judgement::Verdict::Usable || !judged.doubts.isEmpty()) {
        found.doubt = joinSentences(
            QStringList{Tr::tr("The Metadata API cannot say what reads this data source."), judged.message} +
            judged.doubts);
    }
    co_return found;
}

} // namespace tw
