#include "ui/features/stewardship/classesdialog.h"

#include "services/stewardship/exposure.h"
#include "ui/kit/manual.h"

namespace tw {
namespace {

constexpr int patternsRole = Qt::UserRole;

QStringList patternsIn(const QString& text) {
    QStringList lines = text.split('\n');
    std::ranges::transform(lines, lines.begin(), [](const QString& line) { return line.trimmed(); });
    lines.removeAll(QString());
    return lines;
}

} // namespace

ClassesDialog::ClassesDialog(OpenSite& site, PolicyFile& policy, QWidget* parent)
    : Dialog(tr("Classes of sensitive data"), tr("Save"), parent), m_site(site), m_policy(policy),
      m_before(policy.current().value_or(Policy()).sensitive), m_classes(new QListWidget),
      m_name(lineEdit("className", tr("Such as: pay"))),
      m_patterns(codeEditor("patterns", tr("Patterns, one on each line"))), m_counts(wrappedLabel({}, "muted")),
      m_matches(new TableView(tr("Matching columns"), TableModel::Style::Readable)) {
    setManualPage(this, "stewardship.md#classes");
    m_classes->setObjectName("classes");
    m_classes->setAccessibleName(tr("Classes"));
    m_name->setAccessibleName(tr("Name of the class"));
    m_patterns->setFixedHeight(110);
    m_matches->setObjectName("matches");
    QPushButton* add = button("addClass", tr("Add"));
    QPushButton* remove = button("removeClass", tr("Remove"));
    QWidget* left = panel(column(nullptr, {m_classes, panel(row({add, remove}))}));
    left->layout()->setSpacing(8);
    left->setFixedWidth(200);
    const QString help =
        tr("One pattern on each line. * stands for any text, as in *salary*. Dots name the table, schema and "
           "database, as in hr.*.bonus. Start a line with ! to exclude the columns that it matches. %1 stands for the "
           "usual names "
           "of personal data.")
            .arg(personalNamesPattern);
    QVBoxLayout* right = column(nullptr, {m_name, wrappedLabel(help, "muted"), m_patterns, m_counts, m_matches});
    right->setSpacing(8);
    right->setStretch(4, 1);
    QWidget* editor = panel(right);
    QHBoxLayout* both = row({left, editor});
    both->setSpacing(16);
    both->setStretch(1, 1);
    body().addLayout(both, 1);

    connect(m_classes, &QListWidget::currentItemChanged, this, [=, this](const QListWidgetItem* current) {
        editor->setEnabled(current != nullptr);
        remove->setEnabled(current != nullptr);
        showClass();
    });
    connect(m_name, &QLineEdit::textChanged, this, [this](const QString& name) {
        if (QListWidgetItem* current = m_classes->currentItem()) {
            current->setText(name);
        }
    });
    connect(m_patterns, &QPlainTextEdit::textChanged, this, &ClassesDialog::showMatches);
    onClick(add, [this] {
        m_classes->setCurrentItem(addClass({}, {}));
        m_name->setFocus();
    });
    onClick(remove, [this] { delete m_classes->currentItem(); });
    onClick(&mainButton(), [this] { save(); });
    for (const auto& [name, patterns] : m_before.asKeyValueRange()) {
        addClass(name, patterns);
    }
    m_classes->setCurrentItem(m_classes->count() > 0 ? m_classes->item(0) : addClass({}, {}));
    site.read(this, knownColumns, [this](const QList<KnownColumn>& columns) {
        m_columns = columns;
        showMatches();
    });
    enlarge({900, 620});
}

QListWidgetItem* ClassesDialog::addClass(const QString& name, const QStringList& patterns) {
    auto* item = new QListWidgetItem(name, m_classes);
    item->setData(patternsRole, patterns);
    return item;
}

void ClassesDialog::showClass() {
    const QListWidgetItem* current = m_classes->currentItem();
    m_name->setText(current != nullptr ? current->text() : QString());
    m_patterns->setPlainText(current != nullptr ? current->data(patternsRole).toStringList().join('\n') : QString());
}

void ClassesDialog::showMatches() {
    const QStringList patterns = patternsIn(m_patterns->toPlainText());
    if (QListWidgetItem* current = m_classes->currentItem()) {
        current->setData(patternsRole, patterns);
    }
    m_matching = std::make_unique<QObject>();
    m_site.read(
        m_matching.get(),
        [columns = m_columns, patterns](Database&) { return patternMatchesReport(columns, patterns); },
        [this](const Report& report) {
            m_counts->setText(report.summary);
            m_matches->setEmptyText(m_columns.isEmpty() ? tr("Lineage has no columns yet. Sync first.")
                                                        : tr("No column matches."));
            m_matches->setTable(report.table, report.brief);
        },
        [this](const Error& error) { m_counts->setText(error.message()); });
}

void ClassesDialog::save() {
    SensitiveClasses now;
    for (int index = 0; index < m_classes->count(); ++index) {
        const QString name = m_classes->item(index)->text().trimmed();
        const QStringList patterns = m_classes->item(index)->data(patternsRole).toStringList();
        if (name.isEmpty() != patterns.isEmpty() || now.contains(name)) {
            m_classes->setCurrentRow(index);
            throw Error(Fault::BadInput,
                        tr("Give each class a name of its own and at least one pattern, or remove it."));
        }
        if (!name.isEmpty()) {
            now[name] = patterns;
        }
    }
    // Only what was changed here is written, so that a colleague's edits to other classes stay.
    PolicyEdit edit;
    for (const QString& name : m_before.keys() + now.keys()) {
        if (now.value(name) != m_before.value(name)) {
            edit.classes[name] = now.value(name);
        }
    }
    if (!edit.isEmpty()) {
        const QString path = m_policy.pathToSave();
        editPolicy(path, edit);
        m_policy.set(path, m_policy.days());
    }
    accept();
}

} // namespace tw
