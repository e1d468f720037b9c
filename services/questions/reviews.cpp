#include "services/core/text.h"
#include "services/questions/question.h"
#include "services/reviews/reports.h"

namespace tw {

void askAboutReviews(QList<Question>& all) {
    Question status{.command = "review status",
                    .help = Tr::tr("The lines of an access review, with who decided what and when")};
    const auto name = status.text({.name = "NAME", .help = Tr::tr("The review's name")});
    const Parameter ofOwner{.name = "--owner", .help = Tr::tr("Only the projects of this owner"), .valueName = "NAME"};
    const auto owner = status.text(ofOwner);
    const auto fold = status.flag(
        {.name = "--fold", .help = Tr::tr("Leave out the lines that only repeat their project's defaults")});
    const auto ownerIn = [=](const Inquiry& in) {
        return in[owner].isEmpty() ? QString() : ownerInReview(in.database, in[name], in[owner]);
    };
    status.answer = [=](const Inquiry& in) {
        return reviewLinesReport(in.database, in[name], {.owner = ownerIn(in), .isFolded = in[fold]});
    };
    Question summary{.command = "review summary",
                     .help = Tr::tr("The users and groups that an access review is about, the most urgent first")};
    summary.text({.name = "NAME", .help = Tr::tr("The review's name")});
    summary.text(ofOwner);
    summary.answer = [=](const Inquiry& in) { return granteesReport(in.database, in[name], ownerIn(in)); };
    all << status << summary
        << Question{.command = "review list",
                    .help = Tr::tr("The access reviews, and the progress of each"),
                    .answer = [](const Inquiry& in) { return reviewsReport(in.database); }};
}

} // namespace tw
