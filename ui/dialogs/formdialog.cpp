#include "ui/dialogs/formdialog.h"

#include "ui/theme/theme.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/basics.h"
#include "ui/widgets/itempicker.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QFileDialog>
#include <QPlainTextEdit>
#include <QSpinBox>

namespace tw {

FormDialog::FormDialog(Shell& shell, const QString& title, QWidget* parent, const QString& mainText)
    : Dialog(title, mainText, parent), m_shell(shell), m_form(addForm()) {}

std::function<QString()> FormDialog::addText(const QString& name, const QString& label, const QString& value,
                                             const QString& placeholder) {
    QLineEdit* edit = lineEdit(name, placeholder);
    edit->setText(value);
    edit->selectAll();
    addField(name, label, edit);
    return [edit] { return edit->text(); };
}

std::function<Record()> FormDialog::addItem(const QString& name, const QString& label, const Kinds& kinds,
                                            const Record& value) {
    auto* picker = new ItemPicker(m_shell.site, kinds, tr("Type part of the name"));
    picker->setItem(value);
    addField(name, label, picker);
    return [picker, label] {
        if (picker->item().isNull()) {
            throw Error(Fault::BadInput, tr("%1: type part of a name, and choose from the list.").arg(label));
        }
        return picker->item();
    };
}

std::function<QString()> FormDialog::addChoice(const QString& name, const QString& label, const QList<Choice>& choices,
                                               const QString& value) {
    auto* box = new QComboBox;
    box->setMaxVisibleItems(18);
    for (const Choice& choice : choices) {
        box->addItem(choice.label, choice.value);
    }
    box->setCurrentIndex(std::max(0, box->findData(value)));
    addField(name, label, box);
    return [box] { return box->currentData().toString(); };
}

std::function<bool()> FormDialog::addFlag(const QString& name, const QString& text, bool value) {
    auto* box = new QCheckBox(withoutMnemonics(text));
    box->setChecked(value);
    addField(name, {}, box);
    return [box] { return box->isChecked(); };
}

std::function<int()> FormDialog::addNumber(const QString& name, const QString& label, int value,
                                           const QString& suffix) {
    auto* box = new QSpinBox;
    box->setRange(1, 99999);
    box->setValue(value);
    box->setSuffix(suffix);
    addField(name, label, box);
    return [box] { return box->value(); };
}

std::function<QString()> FormDialog::addPath(const QString& name, const QString& label, const QString& value,
                                             const QString& filters) {
    addText(name, label, QDir::toNativeSeparators(value));
    auto* edit = findChild<QLineEdit*>(name);
    QAction* browse = edit->addAction(themeIcon("folder"), QLineEdit::TrailingPosition);
    browse->setText(tr("Choose…"));
    connect(browse, &QAction::triggered, this, [=, this] {
        const QString path = filters.isEmpty() ? QFileDialog::getExistingDirectory(this, label, edit->text())
                                               : QFileDialog::getOpenFileName(this, label, edit->text(), filters);
        edit->setText(path.isEmpty() ? edit->text() : QDir::toNativeSeparators(path));
    });
    return [edit, label] {
        if (edit->text().trimmed().isEmpty()) {
            throw Error(Fault::BadInput, tr("%1: type a path, or choose one with the button in the field.").arg(label));
        }
        return QDir::fromNativeSeparators(edit->text().trimmed());
    };
}

std::function<QString()> FormDialog::addSecret(const QString& name, const QString& label, const QString& value,
                                               const QString& placeholder) {
    const auto read = addText(name, label, value, placeholder);
    findChild<QLineEdit*>(name)->setEchoMode(QLineEdit::Password);
    return read;
}

std::function<QStringList()> FormDialog::addLines(const QString& name, const QString& label,
                                                  const QString& placeholder) {
    auto* edit = new QPlainTextEdit;
    edit->setPlaceholderText(placeholder);
    edit->setTabChangesFocus(true);
    edit->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    edit->setFixedHeight(3 * fontMetrics().lineSpacing() + 6);
    addField(name, label, edit);
    return [edit] { return edit->toPlainText().split('\n', Qt::SkipEmptyParts); };
}

void FormDialog::addNote(const QString& text) {
    body().addWidget(wrappedLabel(text, "muted"));
}

void FormDialog::openWith(const std::function<PlanDialog::Planner()>& make) {
    offerPlanCommands(*this, m_shell, make);
    onMainButton([this, make] {
        auto* dialog = PlanDialog::openFor(m_shell, this, make());
        connect(dialog, &PlanDialog::applied, this,
                [this, dialog] { connect(dialog, &QDialog::finished, this, &QDialog::accept); });
    });
}

void FormDialog::openToRun(const std::function<void()>& run, const CommandMaker& commands) {
    if (commands) {
        offerCommands(*this, m_shell.profile, commands);
    }
    onMainButton([this, run] {
        run();
        accept();
    });
}

void FormDialog::addField(const QString& name, const QString& label, QWidget* field) {
    field->setObjectName(name);
    m_form->addRow(label, field);
    if (m_form->rowCount() == 1) {
        field->setFocus();
    }
}

void FormDialog::onMainButton(const std::function<void()>& run) {
    onClick(&mainButton(), run);
    open();
}

} // namespace tw
