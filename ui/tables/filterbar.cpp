#include "ui/tables/filterbar.h"

#include "models/display.h"
#include "ui/kit/basics.h"
#include "ui/kit/theme.h"

namespace tw {
namespace {

QToolButton* filterTool(const QString& name, const QString& icon, const QString& accessibleName,
                        const QString& text = {}) {
    auto* tool = new QToolButton;
    tool->setObjectName(name);
    tool->setIcon(icon.isEmpty() ? QIcon() : themeIcon(icon));
    tool->setText(withoutMnemonics(text));
    tool->setAccessibleName(accessibleName);
    tool->setToolTip(plainToolTip(accessibleName));
    tool->setToolButtonStyle(text.isEmpty() ? Qt::ToolButtonIconOnly
                                            : (icon.isEmpty() ? Qt::ToolButtonTextOnly : Qt::ToolButtonTextBesideIcon));
    return tool;
}

} // namespace

FilterBar::FilterBar(FilterEditor::TextFinder findTexts)
    : m_findTexts(std::move(findTexts)), m_search(lineEdit("filter", tr("Filter"))), m_kind(new QComboBox),
      m_add(filterTool("addFilter", "plus-lg", tr("Add a filter on any column"), ' ' + tr("Filter"))),
      m_save(filterTool("saveQuestion", "star", tr("Save as a question…"))),
      m_chips(panel(row({}, {10, 0, 10, 6}), "chips")) {
    m_search->setAccessibleName(tr("Filter by text"));
    m_search->setClearButtonEnabled(true);
    m_search->addAction(themeIcon("search"), QLineEdit::LeadingPosition);
    m_kind->setObjectName("filter:streams");
    m_kind->setAccessibleName(tr("Filter by kind"));
    m_kind->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    QHBoxLayout* layout = row({m_search, m_kind, m_add, m_save});
    layout->setStretch(0, 1);
    setLayout(layout);
    setFocusProxy(m_search);
    // Many chips must not widen the window.
    m_chips->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    for (QWidget* hidden : QList<QWidget*>{m_kind, m_save, m_chips}) {
        hidden->hide();
    }

    leadToRows(m_search, [this] { enter(); });
    connect(m_search, &QLineEdit::textChanged, this, [this] {
        showChips();
        emit changed();
    });
    connect(m_kind, &QComboBox::currentIndexChanged, this, [this](int index) {
        restyle(m_kind, "active", index > 0);
        emit changed();
    });
    connect(m_add, &QToolButton::clicked, this, [this] { edit(m_add); });
    connect(m_save, &QToolButton::clicked, this, &FilterBar::saveWanted);
}

void FilterBar::setStreams(const QList<const Stream*>& streams) {
    const QSignalBlocker quiet(this);
    m_kind->clear();
    m_kind->addItem(tr("Any kind"));
    for (const Stream* each : streams) {
        m_kind->addItem(itemIcon(each->icon), each->plural, each->name);
    }
    m_kind->setVisible(streams.size() > 1);
    const Columns columns = columnsOf(streams);
    setColumns(columns, columns.shownKeys() << field::labels << field::size);
    clear();
}

void FilterBar::setColumns(const Columns& columns, const QStringList& leading) {
    m_columns = columns;
    m_leading = leading;
    m_add->setEnabled(!columns.isEmpty());
    m_search->setPlaceholderText(
        columns.find(field::size) == nullptr ? tr("Filter") : tr("Filter by text, or by a condition such as size>100"));
    m_conditions.removeIf(
        [&columns](const Condition& condition) { return !problemWith(columns, condition).isEmpty(); });
    showChips();
}

void FilterBar::setConditions(const QList<Condition>& conditions) {
    m_conditions = conditions;
    showChips();
    emit changed();
}

void FilterBar::clear() {
    m_search->clear();
    m_kind->setCurrentIndex(0);
    setConditions({});
}

std::optional<Condition> FilterBar::typedCondition() const {
    std::optional<Condition> typed = Condition::tryParse(m_search->text());
    const std::optional<ColumnPath> path = typed ? ColumnPath::find(m_columns, typed->column) : std::nullopt;
    if (!typed || !path) {
        return std::nullopt;
    }
    typed->column = path->column().key;
    return typed;
}

QString FilterBar::search() const {
    // An invalid condition is searched for as text, so that the table does not show all rows as if they had matched.
    const std::optional<Condition> typed = typedCondition();
    return typed && (typed->value.trimmed().isEmpty() || problemWith(m_columns, *typed).isEmpty())
               ? QString()
               : m_search->text().trimmed();
}

QList<Condition> FilterBar::conditions() const {
    // A condition with no value yet is still being typed, and counts only once Enter is pressed.
    const std::optional<Condition> typed = typedCondition();
    const bool counts = typed && !typed->value.trimmed().isEmpty() && problemWith(m_columns, *typed).isEmpty();
    return counts ? m_conditions + QList{*typed} : m_conditions;
}

bool FilterBar::isFiltering() const {
    return !search().isEmpty() || !conditions().isEmpty() || m_kind->currentIndex() > 0;
}

Query FilterBar::narrowed(Query query) const {
    query.search = search();
    query.conditions << conditions();
    if (m_kind->currentIndex() > 0) {
        query.streams = {findStream(m_kind->currentData().toString())};
        // This kind has no value in a column that only the others have.
        const auto lacksIt = [&query](const Condition& each) {
            return !ColumnPath::find(query.streams.first()->columns, each.column);
        };
        for (Condition& condition : query.conditions) {
            const bool asksForNone = condition.value.trimmed().isEmpty() ? condition.comparison == Comparison::Is
                                                                         : (condition.comparison == Comparison::IsNot ||
                                                                            condition.comparison == Comparison::Lacks);
            condition =
                lacksIt(condition) ? Condition{field::id, asksForNone ? Comparison::IsNot : Comparison::Is} : condition;
        }
    }
    return query;
}

void FilterBar::enter() {
    const std::optional<Condition> typed = typedCondition();
    if (!typed) {
        emit rowsWanted();
    } else if (problemWith(m_columns, *typed).isEmpty()) {
        m_conditions << *typed;
        m_search->clear();
    }
}

void FilterBar::edit(QWidget* anchor, qsizetype index) {
    auto* editor = new FilterEditor(m_columns, m_leading, m_findTexts, this);
    if (index >= 0) {
        editor->setCondition(m_conditions[index]);
    }
    connect(editor, &FilterEditor::entered, this, [this, index](const Condition& condition) {
        QList<Condition> all = m_conditions;
        (index < 0 || index >= all.size() ? all.emplace_back() : all[index]) = condition;
        setConditions(all);
    });
    const QPoint below = anchor->mapToGlobal(QPoint(0, anchor->height() + 4));
    const int rightmost = window()->mapToGlobal(QPoint(window()->width() - 10, 0)).x() - editor->sizeHint().width();
    editor->move(std::max(0, std::min(below.x(), rightmost)), below.y());
    editor->show();
}

void FilterBar::showChips() {
    auto* layout = qobject_cast<QHBoxLayout*>(m_chips->layout());
    while (const std::unique_ptr<QLayoutItem> item{layout->takeAt(0)}) {
        if (item->widget() != nullptr) {
            // Delete it later, since it may be the chip that is being clicked.
            item->widget()->hide();
            item->widget()->deleteLater();
        }
    }
    for (qsizetype index = 0; index < m_conditions.size(); ++index) {
        layout->addWidget(makeChip(index));
    }
    const std::optional<Condition> typed = typedCondition();
    const QString problem = typed ? problemWith(m_columns, *typed) : QString();
    m_save->setEnabled(problem.isEmpty());
    if (typed && problem.isEmpty()) {
        const QString words = describeCondition(ColumnPath::of(m_columns, typed->column).column(), *typed);
        layout->addWidget(plainLabel(tr("Press Enter to keep the filter: %1").arg(words), "muted"));
    } else if (typed) {
        layout->addWidget(plainLabel(problem));
    } else if (const std::optional<Condition> unknown = Condition::tryParse(m_search->text())) {
        layout->addWidget(plainLabel(
            tr("There is no column %1, so this is searched for as text. Click “+ Filter” to see the columns.")
                .arg(inQuotes(unknown->column)),
            "muted"));
    }
    m_chips->setVisible(layout->count() > 0);
    layout->addStretch();
}

QWidget* FilterBar::makeChip(qsizetype index) {
    const Condition& condition = m_conditions[index];
    const std::optional<ColumnPath> path = ColumnPath::find(m_columns, condition.column);
    const QString words = path ? describeCondition(path->column(), condition) : condition.text();
    QToolButton* change = filterTool("changeFilter", {}, tr("Change the filter %1").arg(words), shortened(words, 48));
    QToolButton* remove = filterTool("removeFilter", "x-lg", tr("Remove the filter %1").arg(words));
    remove->setIconSize({10, 10});
    connect(change, &QToolButton::clicked, this, [this, change, index] { edit(change, index); });
    connect(remove, &QToolButton::clicked, this,
            [this, index] { setConditions(m_conditions.mid(0, index) + m_conditions.mid(index + 1)); });
    auto* chip = new QFrame;
    chip->setObjectName("chip");
    chip->setLayout(row({change, remove}, {5, 1, 3, 1}));
    chip->layout()->setSpacing(0);
    return chip;
}

} // namespace tw
