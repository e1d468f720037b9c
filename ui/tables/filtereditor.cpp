#include "ui/tables/filtereditor.h"

#include "models/display.h"
#include "services/core/error.h"
#include "services/core/text.h"
#include "ui/kit/basics.h"

#include <QAbstractItemView>
#include <QCompleter>

namespace tw {
namespace {

/// Marks a comparison that takes no value, such as "is empty".
constexpr int takesNoValueRole = Qt::UserRole + 1;

QComboBox* editorBox(const QString& name, const QString& accessibleName, int width) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(accessibleName);
    box->setMaxVisibleItems(22);
    box->setFixedWidth(width);
    return box;
}

} // namespace

QString problemWith(const Columns& columns, const Condition& condition) {
    try {
        SqlArguments unused;
        ColumnPath::of(columns, condition.column).testSql({}, condition, false, unused);
        return {};
    } catch (const Error& error) {
        return error.message();
    }
}

FilterEditor::FilterEditor(Columns columns, const QStringList& leading, TextFinder findTexts, QWidget* parent)
    : QDialog(parent, Qt::Popup), m_columns(std::move(columns)), m_findTexts(std::move(findTexts)),
      m_column(editorBox("filterColumn", tr("Column"), 210)),
      m_comparison(editorBox("filterComparison", tr("Comparison"), 140)),
      m_value(editorBox("filterValue", tr("Value"), 200)), m_problem(wrappedLabel({}, "muted")) {
    setObjectName("filterEditor");
    setAttribute(Qt::WA_DeleteOnClose);
    m_column->view()->setMinimumWidth(300);
    m_value->setEditable(true);
    m_value->setInsertPolicy(QComboBox::NoInsert);
    m_value->completer()->setFilterMode(Qt::MatchContains);
    m_value->completer()->setCompletionMode(QCompleter::PopupCompletion);
    QPushButton* apply = button("applyFilter", tr("Filter"), "primary");
    apply->setDefault(true);
    QVBoxLayout* layout = column(this, {panel(row({m_column, m_comparison, m_value, apply})), m_problem});
    layout->setContentsMargins(10, 10, 10, 10);
    layout->setSpacing(6);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    offerColumns(leading);
    connect(m_column, &QComboBox::currentIndexChanged, this, &FilterEditor::showColumn);
    connect(m_comparison, &QComboBox::currentIndexChanged, this,
            [this] { m_value->setEnabled(!m_comparison->currentData(takesNoValueRole).toBool()); });
    connect(apply, &QPushButton::clicked, this, &FilterEditor::finish);
    showColumn();
    m_column->setFocus();
}

void FilterEditor::setCondition(const Condition& condition) {
    const std::optional<ColumnPath> path = ColumnPath::find(m_columns, condition.column);
    if (!path) {
        return;
    }
    if (m_column->findData(path->column().key) < 0) {
        m_column->addItem(path->column().label, path->column().key);
    }
    m_column->setCurrentIndex(m_column->findData(path->column().key));
    const QString value = condition.value.trimmed();
    for (int index = 0; index < m_comparison->count(); ++index) {
        if (m_comparison->itemData(index) == int(condition.comparison) &&
            m_comparison->itemData(index, takesNoValueRole).toBool() == value.isEmpty()) {
            m_comparison->setCurrentIndex(index);
        }
    }
    m_value->setEditText(m_value->findData(value) < 0 ? value : m_value->itemText(m_value->findData(value)));
    m_value->setFocus();
}

void FilterEditor::offerColumns(const QStringList& leading) {
    const auto offer = [this](const QString& key) {
        const std::optional<ColumnPath> path = ColumnPath::find(m_columns, key);
        if (path && !path->column().internal && path->column().look != Look::Verdict && m_column->findData(key) < 0) {
            m_column->addItem(path->column().label, key);
        }
    };
    std::ranges::for_each(leading + m_columns.keys(), offer);
    const QMap<QString, QList<const Stream*>> links = linksOf(m_columns);
    for (const auto& [prefix, targets] : links.asKeyValueRange()) {
        // An id that could be of any kind would bring the columns of every stream.
        const QList<const Stream*> offered = prefix == u"item" ? streams(contentKinds) : targets;
        if (offered.size() <= contentKinds.size() &&
            !QStringList{"parent_project", "controlling_project"}.contains(prefix)) {
            m_column->insertSeparator(m_column->count());
            for (const QString& key : columnsOf(offered).keys().mid(1)) {
                offer(prefix + '.' + key);
            }
        }
    }
}

void FilterEditor::showColumn() {
    const std::optional<ColumnPath> path = ColumnPath::find(m_columns, m_column->currentData().toString());
    if (!path) {
        return;
    }
    const Column& chosen = path->column();
    m_comparison->clear();
    for (const Comparison comparison : comparisonsFor(chosen.type).mid(0, chosen.type == Type::Text ? 4 : -1)) {
        m_comparison->addItem(comparisonLabel(chosen.type, comparison), int(comparison));
    }
    for (const auto& [label, comparison] :
         {std::pair(tr("is empty"), Comparison::Is), std::pair(tr("is not empty"), Comparison::IsNot)}) {
        m_comparison->addItem(label, int(comparison));
        m_comparison->setItemData(m_comparison->count() - 1, true, takesNoValueRole);
    }
    m_problem->hide();
    offerValues(chosen);
}

void FilterEditor::offerValues(const Column& column) {
    m_value->clear();
    m_value->lineEdit()->setPlaceholderText(
        column.isNumber()
            ? tr("A number")
            : (column.type == Type::Time ? tr("Choose, or type 2026-01-31 or 45d") : tr("Choose or type a value")));
    if (column.type == Type::Boolean) {
        m_value->addItem(tr("Yes"), "true");
        m_value->addItem(tr("No"), "false");
    } else if (column.type == Type::Time) {
        for (const int days : {1, 7, 30, 90, 180, 365}) {
            m_value->addItem(Tr::tr("%Ln day(s) ago", nullptr, days), QString::number(days) + 'd');
        }
        m_value->setCurrentIndex(-1);
    } else if (!column.isNumber()) {
        m_findTexts(column.key, this, [this, column](const QStringList& texts) {
            if (m_column->currentData() != column.key) {
                return;
            }
            const QString typed = m_value->currentText();
            m_value->clear();
            for (const QString& text : texts) {
                m_value->addItem(displayText(column, text), text);
            }
            m_value->setCurrentIndex(m_value->findData(typed));
            m_value->setEditText(m_value->currentIndex() < 0 ? typed : m_value->currentText());
        });
    }
}

void FilterEditor::finish() {
    const QString key = m_column->currentData().toString();
    QString value = m_value->currentText();
    bool isLocalNumber = false;
    if (const int offered = m_value->findText(value); offered >= 0) {
        value = m_value->itemData(offered).toString();
    } else if (const double number = locale().toDouble(value, &isLocalNumber);
               isLocalNumber && ColumnPath::of(m_columns, key).column().isNumber()) {
        value = QString::number(number, 'g', 15);
    }
    const Condition condition{key, Comparison(m_comparison->currentData().toInt()),
                              m_value->isEnabled() ? value : QString()};
    const QString problem = m_value->isEnabled() && value.trimmed().isEmpty() ? tr("Choose or type a value.")
                                                                              : problemWith(m_columns, condition);
    m_problem->setText(problem);
    m_problem->setVisible(!problem.isEmpty());
    if (problem.isEmpty()) {
        emit entered(condition);
        close();
    }
}

} // namespace tw
