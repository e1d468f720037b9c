#include "ui/features/audit/policypage.h"

#include "services/audit/audit.h"
#include "services/core/error.h"
#include "services/core/text.h"
#include "ui/kit/banner.h"
#include "ui/kit/basics.h"

#include <QDir>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QStyledItemDelegate>

namespace tw {
namespace {

constexpr int ruleDaysColumn = 1;

/// Edits one audit's own number of days. 0 stands for the policy's general number.
class RuleDaysDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QString displayText(const QVariant& value, const QLocale& /*locale*/) const override {
        return value.toInt() > 0 ? Tr::tr("%Ln day(s)", nullptr, value.toInt()) : Tr::tr("Default days");
    }

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& /*index*/) const override {
        auto* box = new QSpinBox(parent);
        box->setRange(0, 36'500);
        box->setSpecialValueText(Tr::tr("Default days"));
        return box;
    }
};

QTreeWidget* checklist(const QString& name, int height) {
    auto* list = new QTreeWidget;
    list->setAccessibleName(name);
    list->setColumnCount(2);
    list->setHeaderHidden(true);
    list->setRootIsDecorated(false);
    list->setUniformRowHeights(true);
    list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    list->setMinimumHeight(height);
    list->header()->setStretchLastSection(false);
    list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    list->header()->resizeSection(1, 140);
    return list;
}

QStringList trimmedLines(QStringList lines) {
    for (QString& line : lines) {
        line = line.trimmed();
    }
    lines.removeAll(QString());
    return lines;
}

} // namespace

PolicyPage::PolicyPage(PolicyFile& file)
    : m_file(file), m_problem(new Banner), m_rules(checklist(tr("Audits"), 100)),
      m_exceptions(checklist(tr("Accepted findings"), 56)) {
    m_days = addNumber("days", tr("Stale or inactive after"), 1, tr(" days"));
    m_popular = addNumber("popular", tr("Popular data source has"), 1, tr(" or more workbooks"));
    m_tags = addLines("exemptTags", tr("Exempt tags"), tr("One on each line"));
    m_projects =
        addLines("exemptProjects", tr("Exempt projects"), tr("One path on each line, such as Finance/Year end"));
    addField("policyRules", tr("Audits"), m_rules);
    addField("exceptions", tr("Accepted findings"), m_exceptions);
    addPath("file", tr("Policy file"), file.path(), tr("JSON (*.json)"));
    layout()->addWidget(m_problem);
    m_path = findChild<QLineEdit*>("file");
    m_path->setPlaceholderText(tr("Choose a file that your team shares, or leave empty for a new one"));
    m_rules->setItemDelegateForColumn(ruleDaysColumn, new RuleDaysDelegate(m_rules));
    m_rules->setToolTip(tr("Untick an audit to turn it off. Double-click it to give it its own number of days."));
    m_exceptions->setMaximumHeight(84);
    m_exceptions->setToolTip(tr("Untick an accepted finding to have the audit report it again."));
    load();

    connect(m_rules, &QTreeWidget::itemActivated, this,
            [this](QTreeWidgetItem* rule) { m_rules->editItem(rule, ruleDaysColumn); });
    // If the path has no file yet, keep the form's values: they will be saved there.
    connect(m_path, &QLineEdit::textChanged, this, [this] {
        if (enteredPath().isEmpty() || QFileInfo(enteredPath()).isFile()) {
            load();
        }
    });
}

QString PolicyPage::enteredPath() const {
    return QDir::fromNativeSeparators(m_path->text().trimmed());
}

void PolicyPage::load() {
    m_loadedPath = enteredPath();
    m_problem->clear();
    try {
        m_loaded = readPolicy(m_loadedPath);
    } catch (const Error& error) {
        m_loaded = {};
        m_problem->say(Tone::Bad, error.message());
    }
    findChild<QSpinBox*>("days")->setValue(m_file.days() > 0 ? m_file.days() : m_loaded.usual.days);
    findChild<QSpinBox*>("popular")->setValue(m_loaded.usual.popularWorkbooks);
    findChild<QPlainTextEdit*>("exemptTags")->setPlainText(m_loaded.usual.exemptTags.join('\n'));
    findChild<QPlainTextEdit*>("exemptProjects")->setPlainText(m_loaded.usual.exemptProjects.join('\n'));
    m_rules->clear();
    for (const AuditRule& rule : auditRules(m_loaded)) {
        const Policy::Limits limits = m_loaded.limitsFor(rule.id);
        auto* row = new QTreeWidgetItem(m_rules, {rule.title});
        row->setFlags(row->flags() | Qt::ItemIsEditable);
        row->setCheckState(0, limits.enabled ? Qt::Checked : Qt::Unchecked);
        row->setData(ruleDaysColumn, Qt::EditRole, limits.days == m_loaded.usual.days ? 0 : limits.days);
    }
    m_exceptions->clear();
    for (const Policy::Exception& exception : std::as_const(m_loaded.exceptions)) {
        const QString until = tr("Until %1").arg(QLocale().toString(exception.expires, "d MMM yyyy"));
        (new QTreeWidgetItem(m_exceptions, {tr("%1: %2").arg(m_loaded.questions.contains(exception.rule)
                                                                 ? m_loaded.questions[exception.rule].label()
                                                                 : auditRule(exception.rule).title,
                                                             exception.reason),
                                            until}))
            ->setCheckState(0, Qt::Checked);
    }
}

PolicyEdit PolicyPage::enteredEdit() const {
    const auto ifChanged = []<typename T>(const T& entered, const T& loaded) {
        return entered == loaded ? std::nullopt : std::optional(entered);
    };
    const Policy::Limits& usual = m_loaded.usual;
    PolicyEdit edit{ifChanged(m_days(), m_file.days() > 0 ? m_file.days() : usual.days),
                    ifChanged(m_popular(), usual.popularWorkbooks), ifChanged(trimmedLines(m_tags()), usual.exemptTags),
                    ifChanged(trimmedLines(m_projects()), usual.exemptProjects)};
    const QStringList ids = auditRuleIds(m_loaded);
    for (int index = 0; index < ids.size(); ++index) {
        const QString& id = ids[index];
        const Policy::Limits limits = m_loaded.limitsFor(id);
        const QTreeWidgetItem* row = m_rules->topLevelItem(index);
        if (const bool enabled = row->checkState(0) == Qt::Checked; enabled != limits.enabled) {
            edit.enabled[id] = enabled;
        }
        if (const int days = row->data(ruleDaysColumn, Qt::EditRole).toInt();
            days != (limits.days == usual.days ? 0 : limits.days)) {
            edit.ruleDays[id] = days;
        }
    }
    for (int index = 0; index < m_loaded.exceptions.size(); ++index) {
        if (m_exceptions->topLevelItem(index)->checkState(0) != Qt::Checked) {
            edit.withdrawn << m_loaded.exceptions[index];
        }
    }
    return edit;
}

void PolicyPage::save() {
    PolicyEdit edit = enteredEdit();
    QString path = enteredPath();
    if (edit.isEmpty() && path == m_file.path()) {
        return;
    }
    // If the window was overriding the file's number of days, save that number in the file.
    if (m_file.days() > 0) {
        edit.days = m_days();
    }
    if (path.isEmpty() && !edit.isEmpty()) {
        path = m_file.freshPath();
    }
    if (!path.isEmpty() && !QFile::exists(path)) {
        if (!m_loadedPath.isEmpty() && QFile::exists(m_loadedPath) && !QFile::copy(m_loadedPath, path)) {
            throw Error(Fault::Storage, tr("Cannot write %1. Check that its folder exists and is writable.").arg(path));
        }
        editPolicy(path, edit);
    } else if (!edit.isEmpty()) {
        editPolicy(path, edit);
    }
    readPolicy(path);
    m_file.set(path, 0);
    m_path->setText(QDir::toNativeSeparators(path));
    load();
}

} // namespace tw
