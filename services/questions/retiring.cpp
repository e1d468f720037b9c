#include "services/core/text.h"
#include "services/operations/retiring/backups.h"
#include "services/questions/question.h"
#include "services/retiring/reclaiming.h"
#include "services/retiring/reports.h"

namespace tw {

void askAboutRetiring(QList<Question>& all) {
    all << Question{.command = "retire status",
                    .help = Tr::tr("The retirement status of each workbook"),
                    .needs = {Kind::Workbook},
                    .answer = [](const Inquiry& in) { return retirementsReport(in.database); }}
        << Question{.command = "retire rounds",
                    .help = Tr::tr("Each retiring campaign, with what it has saved"),
                    .needs = {Kind::Workbook},
                    .answer = [](const Inquiry& in) { return roundsReport(in.database); }}
        << Question{.command = "reclaim status",
                    .help = Tr::tr("Who has been warned that they will lose their licence, and what became of each"),
                    .needs = {Kind::User},
                    .answer = [](const Inquiry& in) { return reclaimingsReport(in.database); }}
        << Question{.command = "backup list",
                    .help = Tr::tr("The files that were saved before items were deleted"),
                    .answer = [](const Inquiry& in) { return backupsReport(listBackups(in.database, in.cachePath)); }};
}

} // namespace tw
