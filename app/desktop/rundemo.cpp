#include "app/desktop/rundemo.h"

#include "app/demo/company.h"
#include "app/demo/demosite.h"
#include "services/core/text.h"

namespace tw {

RunningDemo runDemo(int workbooks) {
    const auto site = std::make_shared<demo::DemoSite>(demo::Options{.workbooks = workbooks});
    const auto profileOf = [&site](int index, const char* colour) {
        return Profile{.name = Tr::tr("%1 (demo)").arg(demo::DemoSite::nameOf(index)),
                       .connection = site->connection(index),
                       .colour = colour};
    };
    return {{profileOf(0, "blue"), profileOf(1, "green")}, demo::DemoSite::secrets(), [site] {
                site->edit(demo::letAWeekendPass);
            }};
}

} // namespace tw
