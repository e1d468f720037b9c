#include "services/tableau/metadata.h"

#include "services/core/text.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace tw {
namespace {

using namespace std::chrono_literals;
constexpr std::array<Milliseconds, 6> throttlePauses{1s, 3s, 10s, 30s, 60s, 60s};

QString switchedOff() {
    return Tr::tr("The Metadata API is off, so there is no lineage. On Tableau Server, an administrator turns it on "
                  "with `tsm maintenance metadata-services enable`.");
}

Judgement judgeError(const QJsonValue& error) {
    const QString code = error["extensions"]["code"].toString();
    const QString message = error["message"].toString().simplified().left(400);
    const QString said = code.isEmpty() ? message : code + ": " + message;
    const auto says = [&message](const char* text) { return message.contains(text, Qt::CaseInsensitive); };
    if (code == "NODE_LIMIT_EXCEEDED" || code == "TIME_LIMIT_EXCEEDED" || says("timeout of") ||
        says("Internal Server Error") || says("Reached time limit")) {
        return {Judgement::Verdict::Cut, said, {}, error["extensions"]["properties"]["nodeLimit"].toVariant().toInt()};
    }
    if (code == "MAX_PAGE_SIZE_EXCEEDED" || code == "USER_VISIBILITY_IS_LIMITED" || code == "INHERITANCE_INCOMPLETE") {
        // Paging follows the cursor, nothing is sorted by the server, and no inherited description is asked for.
        return {};
    }
    if (code == "BACKFILL_RUNNING") {
        return {
            .doubts = {Tr::tr("Tableau is still building its metadata index (BACKFILL_RUNNING). Sync again later.")}};
    }
    if (code == "LINKED_RESULTS_INCOMPLETE" || code == "PERMISSIONS_MODE_SWITCHED") {
        return {.doubts = {Tr::tr("Tableau left out the items that this account may not see (%1). Use a site "
                                  "administrator's account.")
                               .arg(code)}};
    }
    if (code == "FEATURE_DISABLED" || code == "SITE_DISABLED") {
        return {Judgement::Verdict::Off,
                code == "SITE_DISABLED"
                    ? Tr::tr("The Metadata API is off for this site (SITE_DISABLED), so there is no lineage.")
                    : switchedOff()};
    }
    if (code == "ACCESS_DENIED" || code == "FILTER_REQUIRED") {
        return {Judgement::Verdict::Denied,
                Tr::tr("This account may not read the whole site's lineage (%1). Use a site administrator's account.")
                    .arg(code)};
    }
    if (says("FieldUndefined") || says("Validation error") || error["errorType"] == "ValidationError") {
        return {Judgement::Verdict::Undefined, said};
    }
    if (code == "RATE_EXCEEDED" || code == "INVALID_ARGUMENT" || says("Unexpected error occurred")) {
        return {code.isEmpty()
                    ? Judgement::Verdict::Passing
                    : (code == "RATE_EXCEEDED" ? Judgement::Verdict::Throttled : Judgement::Verdict::Invalid),
                said};
    }
    return {.doubts = {Tr::tr("The Metadata API said: %1").arg(said)}};
}

Task<MetadataReply> askOnce(Session* session, Request request) {
    const Gate::Ticket ticket = co_await session->metadataGate().enter(request.priority, request.stop);
    const SignIn before = co_await session->open(request.stop);
    MetadataReply reply;
    request.parse = [&reply](const QByteArray& body) { reply = {parseJsonObject(body), body.count('{')}; };
    const auto [sent, error] = co_await attempt(session->send(request));
    if (error) {
        reply.json = QJsonDocument::fromJson(error->body()).object();
        if (error->status() == 403 && reply.json.value("path").toString().contains("relationship-service")) {
            throw Error(Fault::Unavailable, switchedOff());
        }
        if (error->status() == 404) {
            throw Error(Fault::Unavailable, Tr::tr("This server has no Metadata API, so there is no lineage."));
        }
        if (!reply.json.value("errors").isArray()) {
            throw Error(*error);
        }
    }
    // Queries side by side are said to be what ends sessions here.
    if (const SignIn after = co_await session->open(request.stop); after.token != before.token) {
        session->metadataGate().setWidth(1);
    }
    co_return reply;
}

} // namespace

Task<MetadataReply> askMetadata(Session* session, QString query, QJsonObject variables, Priority priority,
                                std::stop_token stop) {
    const QJsonObject body{{"query", query}, {"variables", variables}};
    // Tableau gives up on a query after 30 s, or 60 s at most, and then says so.
    const Request request{.method = "POST",
                          .base = Request::Base::Server,
                          .path = "/api/metadata/graphql",
                          .body = QJsonDocument(body).toJson(QJsonDocument::Compact),
                          .json = true,
                          .tries = 3,
                          .timeout = 3 * session->connection().timeout,
                          .priority = priority,
                          .stop = stop};
    for (size_t pauses = 0;; ++pauses) {
        const MetadataReply reply = co_await askOnce(session, request);
        const Judgement judgement = judge(reply.json);
        if (judgement.verdict == Judgement::Verdict::Off) {
            throw Error(Fault::Unavailable, judgement.message);
        }
        if (judgement.verdict != Judgement::Verdict::Throttled) {
            co_return reply;
        }
        if (pauses == throttlePauses.size()) {
            throw Error(Fault::Throttled, Tr::tr("The Metadata API keeps refusing queries because of its rate limit "
                                                 "(RATE_EXCEEDED). Try again later."));
        }
        session->metadataGate().setWidth(1);
        emit session->transport().throttled(QDateTime::currentDateTimeUtc().addMSecs(throttlePauses[pauses].count()));
        co_await sleepFor(throttlePauses[pauses], stop);
    }
}

Judgement judge(const QJsonObject& reply) {
    Judgement whole;
    for (const QJsonValue error : reply["errors"].toArray()) {
        const Judgement one = error.isObject() ? judgeError(error) : Judgement();
        if (one.verdict >= whole.verdict) {
            whole.message = one.verdict == whole.verdict ? joinSentences({whole.message, one.message}) : one.message;
            whole.verdict = one.verdict;
        }
        whole.doubts << one.doubts;
        whole.nodeLimit = std::max(whole.nodeLimit, one.nodeLimit);
    }
    return whole;
}

} // namespace tw
