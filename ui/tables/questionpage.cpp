#include "ui/tables/questionpage.h"

#include "services/cache/query.h"
#include "ui/forms/itempicker.h"
#include "ui/kit/basics.h"
#include "ui/kit/commanddialog.h"
#include "ui/kit/dateedit.h"
#include "ui/tables/filterbar.h"

#include <QCheckBox>

namespace tw {

QuestionPage::QuestionPage(OpenSite& site, PolicyFile& policy, ReportView* report, Question question)
    : m_site(site), m_policy(policy), m_report(report), m_question(std::move(question)) {
    QList<QWidget*> controls;
    for (const Parameter& parameter : std::as_const(m_question.parameters)) {
        if (parameter.label.isEmpty()) {
            continue;
        }
        if (parameter.type == Parameter::Type::Time || parameter.type == Parameter::Type::Text ||
            parameter.type == Parameter::Type::Texts) {
            controls << plainLabel(parameter.label);
        }
        controls << makeControl(parameter);
        controls.last()->setObjectName(parameter.fieldName);
        controls.last()->setAccessibleName(parameter.label);
    }
    const QToolButton* commands = report->footer().addButton("questionCommand", tr("Command line…"), "terminal");
    QWidget* parameters =
        panel(row(controls + QList<QWidget*>(1, nullptr), {10, controls.isEmpty() ? 0 : 8, 10, 0}), "sheet");
    column(this, {parameters, report})->setStretch(1, 1);
    setFocusProxy(report);
    connect(commands, &QToolButton::clicked, this,
            [this] { showCommands(this, m_site.withProfile({commandLine()}), false); });
    if (m_question.policy != Question::PolicyUse::None) {
        connect(&policy, &PolicyFile::changed, this, &QuestionPage::ask);
    }
    ask();
}

void QuestionPage::showLocation(const Location& location) {
    if (!location.item.isNull()) {
        m_site.read(
            this, [item = location.item](Database& database) { return findRecord(database, item); },
            [this](const Record& item) { setItem(item); });
    }
}

void QuestionPage::fixItem(const Record& item) {
    findChild<ItemPicker*>()->hide();
    setItem(item);
}

void QuestionPage::setItem(const Record& item) {
    findChild<ItemPicker*>()->setItem(item);
    ask();
}

QWidget* QuestionPage::makeControl(const Parameter& parameter) {
    const QString name = parameter.name;
    if (parameter.isAboutItems()) {
        auto* picker = new ItemPicker(m_site, parameter.kinds, parameter.label);
        picker->setFixedWidth(300);
        connect(picker, &ItemPicker::picked, this, &QuestionPage::ask);
        connect(picker, &QLineEdit::textChanged, this, [this](const QString& text) {
            if (text.isEmpty()) {
                ask();
            }
        });
        m_readers << [=](Inputs& inputs) { inputs.set(Input<Record>{name}, picker->item()); };
        return picker;
    }
    if (parameter.type == Parameter::Type::Flag) {
        auto* box = new QCheckBox(parameter.label);
        box->setChecked(!parameter.initial.isEmpty());
        connect(box, &QCheckBox::toggled, this, &QuestionPage::ask);
        m_readers << [=](Inputs& inputs) { inputs.setFlag(name, box->isChecked()); };
        return box;
    }
    if (parameter.type == Parameter::Type::Time) {
        QDateEdit* date = dateEdit(parameter.label, parseTime(timeFrom(parameter.initial, name)).toLocalTime().date());
        connect(date, &QDateEdit::dateChanged, this, &QuestionPage::ask);
        m_readers << [=](Inputs& inputs) { inputs.setTexts(name, {isoTime(date->date().startOfDay())}); };
        return date;
    }
    if (parameter.type == Parameter::Type::Choice) {
        auto* box = new QComboBox;
        box->setMaxVisibleItems(24);
        for (const Choice& choice : parameter.choices) {
            box->addItem(choice.label, choice.value);
        }
        connect(box, &QComboBox::currentIndexChanged, this, &QuestionPage::ask);
        m_readers << [=](Inputs& inputs) { inputs.setTexts(name, {box->currentData().toString()}); };
        return box;
    }
    auto* text = new QLineEdit(parameter.initial);
    if (parameter.type == Parameter::Type::Texts) {
        text->setPlaceholderText(parameter.hint);
        text->setToolTip(parameter.help);
        text->setMinimumWidth(200);
        connect(text, &QLineEdit::editingFinished, this, &QuestionPage::ask);
        m_readers << [=](Inputs& inputs) {
            inputs.setTexts(name, text->text().trimmed().split(QRegularExpression(R"(\s*;\s*)"), Qt::SkipEmptyParts));
        };
        return text;
    }
    text->setFixedWidth(90);
    connect(text, &QLineEdit::textChanged, this, &QuestionPage::ask);
    m_readers << [=](Inputs& inputs) { inputs.setTexts(name, {text->text()}); };
    return text;
}

Inputs QuestionPage::inputs() const {
    Inputs inputs;
    for (const auto& read : m_readers) {
        read(inputs);
    }
    return inputs;
}

void QuestionPage::ask() {
    const Inputs given = inputs();
    const bool lacksItem = std::ranges::any_of(m_question.parameters, [&given](const Parameter& each) {
        return each.isAboutItems() && each.isRequired() && given.items(each.name).isEmpty();
    });
    const auto policy =
        m_question.policy == Question::PolicyUse::None ? std::function([] { return Policy(); }) : m_policy.reader();
    m_report->setSource([=, answer = m_question.answer, path = m_site.cache().path()](Database& database) {
        return lacksItem ? Report{.summary = tr("Type a name above, and choose from the list.")}
                         : answer({database, given, policy(), path});
    });
}

CommandLine QuestionPage::commandLine() const {
    CommandLine line = m_question.commandLine(m_question.command, inputs());
    for (const Condition& condition : m_report->filters().conditions()) {
        line.addOption("--where", condition.text());
    }
    return line.addOption("--policy", m_question.policy == Question::PolicyUse::None ? QString() : m_policy.path());
}

} // namespace tw
