#pragma once

#include "services/access/model.h"
#include "ui/dialogs/commanddialog.h"
#include "ui/dialogs/plandialog.h"

namespace tw {

/// Asks for a few values, and then previews the plan that they make. It closes once that has been applied.
class FormDialog : public Dialog {
    Q_OBJECT

public:
    FormDialog(Shell& shell, const QString& title, QWidget* parent, const QString& mainText = tr("Preview…"));

    // Each adds a row, and returns what reads it. Reading one that must be filled in and is not throws Fault::BadInput.
    std::function<QString()> addText(const QString& name, const QString& label, const QString& value = {},
                                     const QString& placeholder = {});
    std::function<Record()> addItem(const QString& name, const QString& label, const Kinds& kinds,
                                    const Record& value = {});
    std::function<QString()> addChoice(const QString& name, const QString& label, const QList<Choice>& choices,
                                       const QString& value = {});
    std::function<bool()> addFlag(const QString& name, const QString& text, bool value = false);
    std::function<int()> addNumber(const QString& name, const QString& label, int value, const QString& suffix);
    /// With filters such as "CSV (*.csv)", an existing file; with none, a folder.
    std::function<QString()> addPath(const QString& name, const QString& label, const QString& value,
                                     const QString& filters = {});
    std::function<QString()> addSecret(const QString& name, const QString& label, const QString& value = {},
                                       const QString& placeholder = {});
    /// One text on each line.
    std::function<QStringList()> addLines(const QString& name, const QString& label, const QString& placeholder);
    void addNote(const QString& text);

    /// Opens it. `make` runs on the main button; what it throws is shown.
    void openWith(const std::function<PlanDialog::Planner()>& make);
    /// For a form that makes no plan: it closes unless `run` throws.
    void openToRun(const std::function<void()>& run, const CommandMaker& commands = {});

private:
    void addField(const QString& name, const QString& label, QWidget* field);
    void onMainButton(const std::function<void()>& run);

    Shell& m_shell;
    QFormLayout* m_form;
};

} // namespace tw
