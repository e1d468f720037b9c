#include "ui/kit/fields.h"

#include "services/core/error.h"
#include "services/core/text.h"
#include "ui/kit/basics.h"
#include "ui/kit/theme.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QFileDialog>
#include <QPlainTextEdit>
#include <QSpinBox>

namespace tw {

std::function<QString()> Fields::addText(const QString& name, const QString& label, const QString& value,
                                         const QString& placeholder) {
    QLineEdit* edit = lineEdit(name, placeholder);
    edit->setText(value);
    edit->selectAll();
    addField(name, label, edit);
    return [edit] { return edit->text(); };
}

std::function<QString()> Fields::addChoice(const QString& name, const QString& label, const QList<Choice>& choices,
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

std::function<bool()> Fields::addFlag(const QString& name, const QString& text, bool value) {
    auto* box = new QCheckBox(withoutMnemonics(text));
    box->setChecked(value);
    // A long name in the text must not push the other fields out of the dialog.
    box->setMinimumWidth(100);
    addField(name, {}, box);
    return [box] { return box->isChecked(); };
}

std::function<int()> Fields::addNumber(const QString& name, const QString& label, int value, const QString& suffix) {
    auto* box = new QSpinBox;
    box->setRange(1, 36500);
    box->setValue(value);
    box->setSuffix(suffix);
    addField(name, label, box);
    return [box] { return box->value(); };
}

std::function<QString()> Fields::addPath(const QString& name, const QString& label, const QString& value,
                                         const QString& filters) {
    addText(name, label, QDir::toNativeSeparators(value));
    auto* edit = m_form->parentWidget()->findChild<QLineEdit*>(name);
    QAction* browse = edit->addAction(themeIcon("folder"), QLineEdit::TrailingPosition);
    browse->setText(Tr::tr("Choose…"));
    QObject::connect(browse, &QAction::triggered, edit, [=] {
        const QString path = filters.isEmpty() ? QFileDialog::getExistingDirectory(edit, label, edit->text())
                                               : QFileDialog::getOpenFileName(edit, label, edit->text(), filters);
        edit->setText(path.isEmpty() ? edit->text() : QDir::toNativeSeparators(path));
    });
    return [edit, label] {
        if (edit->text().trimmed().isEmpty()) {
            throw Error(Fault::BadInput,
                        Tr::tr("%1: type a path, or choose one with the button in the field.").arg(label));
        }
        return QDir::fromNativeSeparators(edit->text().trimmed());
    };
}

std::function<QString()> Fields::addSecret(const QString& name, const QString& label, const QString& value,
                                           const QString& placeholder) {
    const auto read = addText(name, label, value, placeholder);
    m_form->parentWidget()->findChild<QLineEdit*>(name)->setEchoMode(QLineEdit::Password);
    return read;
}

std::function<QStringList()> Fields::addLines(const QString& name, const QString& label, const QString& placeholder) {
    auto* edit = new QPlainTextEdit;
    edit->setPlaceholderText(placeholder);
    edit->setTabChangesFocus(true);
    edit->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    edit->setFixedHeight(3 * edit->fontMetrics().lineSpacing() + 6);
    addField(name, label, edit);
    return [edit] { return edit->toPlainText().split('\n', Qt::SkipEmptyParts); };
}

void Fields::addField(const QString& name, const QString& label, QWidget* field) {
    field->setObjectName(name);
    m_form->addRow(label, field);
    if (m_form->rowCount() == 1) {
        field->setFocus();
    }
}

void Fields::addNote(const QString& text) {
    m_form->addRow(wrappedLabel(text, "muted"));
}

QFormLayout* makeFormLayout() {
    auto* form = new QFormLayout;
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form->setHorizontalSpacing(14);
    form->setVerticalSpacing(8);
    return form;
}

} // namespace tw
