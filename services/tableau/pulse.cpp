#include "services/tableau/pulse.h"

#include "services/core/text.h"

#include <QJsonArray>

namespace tw {
namespace {

constexpr int pulseIsOff = 400999;

Record metricFrom(const QJsonValue& definition) {
    const QJsonValue specification = definition["specification"];
    Record metric({Kind::PulseMetric, definition["metadata"]["id"].toString()},
                  definition["metadata"]["name"].toString());
    metric.set(field::description, definition["metadata"]["description"].toString());
    metric.set(field::datasourceId, specification["datasource"]["id"].toString());
    if (metric.id().isEmpty() || metric[field::datasourceId].isEmpty()) {
        throw Error(Fault::Malformed, Tr::tr("Pulse listed a metric with no id or no data source. Check the "
                                             "connection. On the command line, run `doctor`."));
    }
    const QJsonValue basic = specification["basic_specification"];
    if (basic.isObject()) {
        QStringList fields{basic["measure"]["field"].toString(), basic["time_dimension"]["field"].toString()};
        for (const QJsonValue filter : basic["filters"].toArray()) {
            fields << filter["field"].toString();
        }
        fields << definition["extension_options"]["allowed_dimensions"].toVariant().toStringList();
        fields.removeAll(QString());
        fields.removeDuplicates();
        metric.set(field::fields, fields);
    }
    return metric;
}

} // namespace

Task<ListedRows> readPulseMetrics(Session* session, std::stop_token stop) {
    const SignIn signIn = co_await session->open(stop);
    QMap<QString, Record> metrics;
    qint64 total = 0;
    QString token;
    for (bool hasMore = true; hasMore;) {
        Request request{.base = Request::Base::Server,
                        .path = "/api/-/pulse/definitions",
                        .query = {{"page_size", "100"}},
                        .headers = {{"X-Tableau-Site-Id", QUrl::toPercentEncoding(signIn.siteId)}},
                        .priority = Priority::List,
                        .stop = stop};
        if (!token.isEmpty()) {
            request.query.emplace_back("page_token", token);
        }
        const auto [reply, error] = co_await attempt(session->json(request));
        if (error && token.isEmpty() && (error->status() == 404 || error->code() == pulseIsOff)) {
            throw Error(Fault::Unavailable, Tr::tr("This site has no Pulse, or has it switched off."));
        }
        if (error) {
            throw Error(*error);
        }
        // An empty list may be left out, and then its count is too, or is 0.
        if (!reply.isEmpty() && !reply["definitions"].isArray() && !reply.contains("total_available")) {
            throw Error(Fault::Malformed, Tr::tr("Tableau's reply contains no list of Pulse metrics. Try again."));
        }
        const qsizetype before = metrics.size();
        for (const QJsonValue definition : reply["definitions"].toArray()) {
            const Record metric = metricFrom(definition);
            metrics[metric.id()] = metric;
        }
        total = std::max(total, reply["total_available"].toVariant().toLongLong());
        token = reply["next_page_token"].toString();
        hasMore = !token.isEmpty() && metrics.size() > before;
    }
    co_return ListedRows{metrics.values(), token.isEmpty() && metrics.size() >= total};
}

} // namespace tw
