#pragma once

#include "ui/kit/commanddialog.h"
#include "ui/kit/dialog.h"
#include "ui/kit/fields.h"

namespace tw {

/// Asks for a few values.
class FormDialog : public Dialog, public Fields {
    Q_OBJECT

public:
    FormDialog(const QString& title, QWidget* parent, const QString& mainText)
        : Dialog(title, mainText, parent), Fields(addForm()) {}

    /// Opens it. The main button calls `run`, and closes it unless that throws.
    void openToRun(const std::function<void()>& run, const CommandMaker& commands = {});
};

} // namespace tw
