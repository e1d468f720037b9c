#include "services/core/text.h"
#include "services/questions/question.h"
#include "services/reviews/reports.h"

namespace tw {

void askAboutReviews(QList<Question>& all) {
    Question status{.command = "review status",
                    .help = Tr::tr("The lines of an access review, with who decided what and when")};
    const auto name = status.text({.name = "NAME", .help = Tr::tr("The review's name")});
    status.answer = [=](const Inquiry& in) { return reviewLinesReport(in.database, in[name]); };
    Question summary{.command = "review summary",
                     .help = Tr::tr("The users and groups that an access review is about, the most urgent first")};
    summary.text({.name = "NAME", .help = Tr::tr("The review's name")});
    summary.answer = [=](const Inquiry& in) { return granteesReport(in.database, in[name]); };
    all << status << summary
        << Question{.command = "review list",
                    .help = Tr::tr("The access reviews, and the progress of each"),
                    .answer = [](const Inquiry& in) { return reviewsReport(in.database); }};
}

} // namespace tw
