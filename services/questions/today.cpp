#include "services/core/text.h"
#include "services/questions/question.h"
#include "services/today/agenda.h"

namespace tw {

void askAboutToday(QList<Question>& all) {
    Question today{.command = "today",
                   .help =
                       Tr::tr("What needs attention: what other people have changed, and what plans have left to do"),
                   .policy = Question::PolicyUse::Whole};
    const auto since = today.time(
        {.name = "--since", .help = Tr::tr("Only what was first seen since then: ISO 8601, or an age such as 3d")});
    today.answer = [=](const Inquiry& in) {
        return agendaReport(
            agendaOf(in.database, in.policy, in.inputs.has(since) ? timeFrom(in[since], since) : QString()));
    };
    all << today;
}

} // namespace tw
