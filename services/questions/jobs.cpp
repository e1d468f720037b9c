#include "services/core/text.h"
#include "services/jobs/insight.h"
#include "services/questions/question.h"

namespace tw {

void askAboutJobs(QList<Question>& all) {
    all << Question{
        .command = "job failures",
        .help = Tr::tr("The failed jobs in the cache, grouped by cause"),
        .needs = {Kind::Job},
        .prepare = [](Site* site, const std::stop_token& stop) { return fetchFailureNotes(site, {}, stop); },
        .answer = [](const Inquiry& in) { return failuresReport(in.database); }};
}

} // namespace tw
