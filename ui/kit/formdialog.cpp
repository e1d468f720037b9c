#include "ui/kit/formdialog.h"

namespace tw {

void FormDialog::openToRun(const std::function<void()>& run, const CommandMaker& commands) {
    if (commands) {
        offerCommands(*this, commands);
    }
    onClick(&mainButton(), [this, run] {
        run();
        accept();
    });
    open();
}

} // namespace tw
