#include "services/access/pattern.h"
#include "services/core/text.h"
#include "services/questions/question.h"

namespace tw {

void askAboutProjects(QList<Question>& all) {
    Question drift{
        .command = "project compare",
        .help = Tr::tr("How a project's nested projects, locks and permissions differ from those of its pattern"),
        .title = Tr::tr("Compare projects"),
        .needs = {Kind::Project, Kind::Permission}};
    const auto pattern = drift.item({.name = "PATTERN",
                                     .help = Tr::tr("A project's LUID, name or path"),
                                     .label = Tr::tr("Pattern"),
                                     .fieldName = "pattern",
                                     .kinds = {Kind::Project}});
    const auto copy = drift.item({.name = "OTHER",
                                  .help = Tr::tr("The project to compare with it"),
                                  .label = Tr::tr("Other project"),
                                  .fieldName = "other",
                                  .kinds = {Kind::Project}});
    const auto swaps = drift.texts(
        {.name = "--group",
         .help = Tr::tr("A group of the pattern and the one in its place, where their names do not show it"),
         .label = Tr::tr("Pair groups"),
         .fieldName = "pairs",
         .hint = Tr::tr("Old=New; Old=New"),
         .valueName = "OLD=NEW"});
    drift.answer = [=](const Inquiry& in) {
        return compareProjects(in.database, in[pattern], in[copy], parseGroupSwaps(in.database, in[swaps]));
    };
    all << drift;
}

} // namespace tw
