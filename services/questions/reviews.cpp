#include "services/core/text.h"
#include "services/questions/question.h"
#include "services/reviews/sheets.h"

namespace tw {

void askAboutReviews(QList<Question>& all) {
    Question status{.command = "review status",
                    .help = Tr::tr("The lines of an access review, with who decided what and when")};
    const auto name = status.text({.name = "NAME", .help = Tr::tr("The review's name")});
    status.answer = [=](const Inquiry& in) { return reviewLinesReport(in.database, in[name]); };
    all << status
        << Question{.command = "review list",
                    .help = Tr::tr("The access reviews, and the progress of each"),
                    .answer = [](const Inquiry& in) { return reviewsReport(in.database); }};
}

} // namespace tw
