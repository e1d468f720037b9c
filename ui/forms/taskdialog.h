#pragma once

#include "services/transfer/batch.h"
#include "ui/context/opensite.h"
#include "ui/kit/dialog.h"

namespace tw {

/// Shows the progress of a download or export, with Cancel. It closes if all goes well, and otherwise lists the result
/// for each file.
class TaskDialog : public Dialog {
    Q_OBJECT

public:
    using Work = std::function<Task<Report>(const OnProgress&, const std::stop_token&)>;

    /// `place` is the folder that is saved to, if the user knows of one. `onEnd` is called if the work runs to its end.
    static void run(OpenSite& site, QWidget* parent, const QString& title, const QString& place, const Work& work,
                    const std::function<void()>& onEnd = {});

private:
    TaskDialog(const QString& title, QWidget* parent) : Dialog(title, {}, parent) {}
};

} // namespace tw
