#pragma once

#include "ui/kit/commanddialog.h"
#include "ui/kit/dialog.h"
#include "ui/kit/fields.h"

namespace tw {

/// A dialog that asks for a few values.
class FormDialog : public Dialog, public Fields {
    Q_OBJECT

public:
    FormDialog(const QString& title, QWidget* parent, const QString& mainText)
        : Dialog(title, mainText, parent), Fields(addForm()) {}

    /// Opens the dialog. The main button calls `run`, and then closes the dialog unless `run` threw.
    void openToRun(const std::function<void()>& run, const CommandMaker& commands = {});
};

} // namespace tw
