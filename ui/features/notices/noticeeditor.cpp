#include "ui/features/notices/noticeeditor.h"

#include "services/core/error.h"
#include "ui/kit/basics.h"
#include "ui/kit/formdialog.h"

namespace tw {
namespace {

constexpr int usualDaysToAnswer = 14;

} // namespace

NoticeEditor::NoticeEditor(QSettings& settings) : NoticeEditor(settings, makeFormLayout()) {}

NoticeEditor::NoticeEditor(QSettings& settings, QFormLayout* form)
    : Fields(form), m_settings(settings), m_names(new QComboBox), m_subject(lineEdit("subject")),
      m_message(new QPlainTextEdit), m_deadline(lineEdit("deadline", tr("YYYY-MM-DD, or empty for no deadline"))) {
    setLayout(form);
    form->setContentsMargins({});
    m_names->setObjectName("template");
    m_names->setAccessibleName(tr("Template"));
    m_names->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QPushButton* save = button("saveTemplate", tr("Save…"));
    QPushButton* remove = button("removeTemplate", tr("Remove"));
    QHBoxLayout* templates = row({m_names, save, remove});
    templates->setStretch(0, 1);
    addField("templates", tr("Template"), panel(templates));
    addField("subject", tr("Subject"), m_subject);
    m_message->setTabChangesFocus(true);
    m_message->setToolTip(
        tr("In the message and the subject, {name} becomes the recipient's name and {deadline} becomes the deadline"));
    addField("message", tr("Message"), m_message);
    addField("deadline", tr("Deadline"), m_deadline);
    m_deadline->setText(QDate::currentDate().addDays(usualDaysToAnswer).toString(Qt::ISODate));
    startFrom({});

    connect(m_names, &QComboBox::activated, this, &NoticeEditor::useTemplate);
    connect(save, &QPushButton::clicked, this, &NoticeEditor::saveTemplate);
    connect(remove, &QPushButton::clicked, this, &NoticeEditor::removeTemplate);
    connect(m_subject, &QLineEdit::textChanged, this, &NoticeEditor::edited);
    connect(m_deadline, &QLineEdit::textChanged, this, &NoticeEditor::edited);
    connect(m_message, &QPlainTextEdit::textChanged, this, &NoticeEditor::edited);
}

void NoticeEditor::startFrom(const QString& name, const QString& lastWords) {
    m_templates = loadTemplates(m_settings, name);
    listTemplates(name);
    useTemplate(m_names->currentIndex());
    if (!lastWords.isEmpty()) {
        m_message->appendPlainText('\n' + lastWords);
    }
}

void NoticeEditor::askOnlyForWords() {
    auto* form = qobject_cast<QFormLayout*>(layout());
    form->setRowVisible(m_names->parentWidget(), false);
    form->setRowVisible(m_subject, false);
    m_subject->clear();
    m_message->clear();
    m_message->setPlaceholderText(tr("Your own text to add (optional)"));
}

Notice NoticeEditor::typed() const {
    return {m_subject->text(), m_message->toPlainText(), parseDeadline(m_deadline->text().trimmed())};
}

void NoticeEditor::listTemplates(const QString& current) {
    m_names->clear();
    for (const NoticeTemplate& each : std::as_const(m_templates)) {
        m_names->addItem(each.name);
    }
    m_names->setCurrentIndex(std::max(0, m_names->findText(current)));
}

void NoticeEditor::useTemplate(int index) {
    m_subject->setText(m_templates.value(index).subject);
    m_subject->setCursorPosition(0);
    m_message->setPlainText(m_templates.value(index).message);
}

void NoticeEditor::saveTemplate() {
    auto* form = new FormDialog(tr("Save as a template"), this, tr("Save"));
    const auto name = form->addText("name", tr("Name"), m_names->currentText());
    form->addNote(tr("Any template with the same name will be replaced."));
    form->openToRun([this, name] {
        const NoticeTemplate saved{name().simplified(), m_subject->text(), m_message->toPlainText()};
        if (saved.name.isEmpty()) {
            throw Error(Fault::BadInput, tr("Give the template a name."));
        }
        m_templates.removeIf([&saved](const NoticeTemplate& each) { return each.name == saved.name; });
        m_templates.prepend(saved);
        saveTemplates(m_settings, m_templates);
        listTemplates(saved.name);
    });
}

void NoticeEditor::removeTemplate() {
    confirm(this, tr("Remove the template %1?").arg(m_names->currentText()), tr("Remove"), [this] {
        m_templates.removeAt(m_names->currentIndex());
        saveTemplates(m_settings, m_templates);
        m_templates = loadTemplates(m_settings);
        listTemplates({});
    });
}

} // namespace tw
