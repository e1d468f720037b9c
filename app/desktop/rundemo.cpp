#include "app/desktop/rundemo.h"

#include "app/demo/company.h"
#include "app/demo/demosite.h"

namespace tw {

RunningDemo runDemo(int workbooks) {
    const auto site = std::make_shared<demo::DemoSite>(demo::Options{.workbooks = workbooks});
    return {demo::siteName, site->connection(), demo::DemoSite::secrets(),
            [site] { site->edit(demo::letColleaguesWork); }};
}

} // namespace tw
