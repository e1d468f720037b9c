#include "services/core/text.h"
#include "services/questions/question.h"
#include "services/reviews/sheets.h"

namespace tw {

void askAboutReviews(QList<Question>& all) {
    Question status{.command = "review status", .help = Tr::tr("Its lines, with who decided what and when")};
    const auto name = status.text({.name = "NAME", .help = Tr::tr("Of the review")});
    status.answer = [=](const Inquiry& in) { return reviewLinesReport(in.database, in[name]); };
    all << status
        << Question{.command = "review list",
                    .help = Tr::tr("The reviews, and how far each is"),
                    .answer = [](const Inquiry& in) { return reviewsReport(in.database); }};
}

} // namespace tw
