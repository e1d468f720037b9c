#include "services/jobs/job.h"

#include "services/core/text.h"

namespace tw {
namespace {

constexpr int jobCannotBeQueried = 400031;

void collectDetails(const XmlNode& node, JobState& job, QStringList& notes, bool& hasError) {
    if (QStringList{"workbook", "datasource", "flow"}.contains(node.name)) {
        job.targetId = node.attribute("id");
    } else if (node.name == "notes") {
        notes << node.text.trimmed();
    } else if (node.name == "statusNote") {
        notes << (node.attribute("text").isEmpty() ? node.attribute("value") : node.attribute("text"));
        hasError = hasError || node.attribute("type").contains("error", Qt::CaseInsensitive);
    }
    for (const XmlNode& child : node.children) {
        collectDetails(child, job, notes, hasError);
    }
}

} // namespace

QString outcomeName(JobOutcome outcome) {
    static const QStringList names{"queued", "succeeded", "failed", "cancelled", "timed_out", "unknown"};
    return names[int(outcome)];
}

JobState jobFrom(const XmlNode& reply) {
    const XmlNode& element = reply.child("job");
    JobState job{element.attribute("id")};
    if (job.id.isEmpty()) {
        throw Error(Fault::Malformed,
                    Tr::tr("Tableau's reply does not describe a job. A proxy or gateway may be in the way."));
    }
    QStringList notes;
    bool hasError = false;
    collectDetails(element, job, notes, hasError);
    job.notes = joinSentences(notes).left(4000);
    // A publish that is still running has finish code 1.
    if (!element.attribute("completedAt").isEmpty()) {
        bool hasCode = false;
        const int code = element.attribute("finishCode").toInt(&hasCode);
        const JobOutcome good = hasError ? JobOutcome::Failed : JobOutcome::Succeeded;
        job.finishCode = hasCode ? code : -1;
        job.outcome =
            QList{good, JobOutcome::Failed, JobOutcome::Cancelled, good}.value(job.finishCode, JobOutcome::Unknown);
    }
    return job;
}

Task<JobState> readJob(Session* session, QString id, Priority priority, std::stop_token stop) {
    JobState job{id, JobOutcome::Unknown, Tr::tr("Tableau no longer has this job, or cannot report on its type.")};
    const Request request{.path = "/jobs" + pathSegment(id),
                          .priority = priority,
                          .stop = stop,
                          .parse = [&job](const QByteArray& body) { job = jobFrom(parseXml(body)); }};
    const auto [reply, error] = co_await attempt(session->send(request));
    job.notes = session->transport().redactor()(job.notes);
    if (error && !error->isGone() && error->code() != jobCannotBeQueried) {
        throw Error(*error);
    }
    co_return job;
}

} // namespace tw
