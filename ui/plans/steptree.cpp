#include "ui/plans/steptree.h"

#include "services/core/text.h"
#include "services/core/widths.h"
#include "services/operations/preview/preview.h"
#include "ui/forms/exportform.h"
#include "ui/kit/basics.h"
#include "ui/kit/celldelegate.h"
#include "ui/plans/rulechangeview.h"

#include <QHeaderView>
#include <QKeyEvent>

namespace tw {
namespace {

constexpr qsizetype mostPeopleNamed = 30;
constexpr qsizetype mostStepsUnfolded = 40;
constexpr qsizetype mostStepsMeasured = 300;

/// Gives a row the height that its wrapped text needs, which QTreeView does not ask for by itself.
class WrappingDelegate : public CellDelegate {
public:
    explicit WrappingDelegate(QTreeView* tree) : CellDelegate(tree), m_tree(tree) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        constexpr int mostLines = 5;
        const QFontMetrics& metrics = option.fontMetrics;
        const int room = m_tree->columnWidth(index.column()) - insetOf(index.column());
        const int text = index.parent().isValid() && room > 0
                             ? metrics.boundingRect({0, 0, room, 0}, Qt::TextWordWrap, index.data().toString()).height()
                             : 0;
        return {0, std::clamp(text, metrics.height(), mostLines * metrics.lineSpacing()) + 10};
    }

    /// The width in a column that the indent, check box, icon and margins take up.
    static int insetOf(int column) { return column == PlanModel::Item ? 88 : 16; }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        CellDelegate::initStyleOption(option, index);
        if (!index.parent().isValid()) {
            option->font.setWeight(QFont::DemiBold);
        }
    }

private:
    QTreeView* m_tree;
};

QString describeStep(Database& database, const Plan& plan, const Step& step, const StepWords& words) {
    QStringList lines{joinSentences(
        {step.name + ':', step.reason, words.rules.rows.isEmpty() ? step.summary : words.change, step.warning})};
    for (const auto& [wording, change] :
         {std::pair(QString("%1"), step.access), std::pair(Tr::tr("In its views: %1"), step.viewAccess)}) {
        if (!change) {
            continue;
        }
        lines << wording.arg(change->describe());
        for (const auto& [label, ids] : {std::pair(Tr::tr("Gaining access: %1"), change->gainsAny),
                                         std::pair(Tr::tr("Losing access: %1"), change->losesAny)}) {
            if (!ids.isEmpty()) {
                lines << label.arg(someOf(namesOfUsers(database, plan, ids), mostPeopleNamed));
            }
        }
    }
    return forTheWindow(lines.join('\n'));
}

} // namespace

StepTree::StepTree(OpenSite& site)
    : m_site(site), m_filter(filterEdit()), m_tree(new QTreeView), m_about(new QPlainTextEdit),
      m_rules(new RuleChangeView) {
    m_filter->setObjectName("stepFilter");
    m_tree->setObjectName("steps");
    m_tree->setAccessibleName(tr("Steps"));
    m_tree->setModel(&m_model);
    m_tree->setItemDelegate(new WrappingDelegate(m_tree));
    m_tree->setWordWrap(true);
    m_tree->setIndentation(16);
    m_tree->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_tree->setAllColumnsShowFocus(true);
    m_tree->setMinimumHeight(120);
    m_tree->header()->setStretchLastSection(false);
    m_tree->header()->setSectionsMovable(false);
    m_tree->installEventFilter(this);
    m_tree->viewport()->installEventFilter(this);
    m_about->setObjectName("aboutStep");
    m_about->setAccessibleName(tr("Details of the selected step"));
    m_about->hide();
    m_about->setReadOnly(true);
    m_about->setTabChangesFocus(true);
    m_about->setFixedHeight(3 * fontMetrics().lineSpacing() + 18);
    QPushButton* save = button("exportSteps", tr("Export…"));
    m_tools = row({nullptr, m_filter, save});
    QVBoxLayout* layout = column(this, {panel(m_tools), m_tree, m_rules, m_about});
    layout->setSpacing(6);
    layout->setStretch(1, 1);
    setFocusProxy(m_tree);

    leadToRows(m_filter, [this] { focusRows(m_tree); });
    connect(m_filter, &QLineEdit::textChanged, &m_model, &PlanModel::setFilter);
    connect(&m_model, &QAbstractItemModel::modelReset, this, &StepTree::showGroups);
    connect(&m_model, &PlanModel::planChanged, this, &StepTree::fitColumns);
    connect(m_tree->header(), &QHeaderView::sectionResized, m_tree, &QTreeView::doItemsLayout);
    connect(m_tree->selectionModel(), &QItemSelectionModel::selectionChanged, this, &StepTree::describeSelection);
    connect(m_tree, &QTreeView::doubleClicked, this, [this](const QModelIndex& index) {
        if (index.parent().isValid()) {
            emit activated(m_model.plan().steps[m_model.stepsAt(index).first()].item);
        }
    });
    connect(save, &QPushButton::clicked, this, [this] {
        const Table table = m_model.toTable();
        askToExport(m_site, this, reportExporter(m_model.plan().title, {}, table, table.keys().mid(2)));
    });
}

void StepTree::addTool(QWidget* tool) {
    m_tools->insertWidget(m_tools->count() - 3, tool);
}

QList<qsizetype> StepTree::selectedSteps() const {
    QSet<qsizetype> steps;
    for (const QItemSelectionRange& range : m_tree->selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            for (const qsizetype step : m_model.stepsAt(m_model.index(row, 0, range.parent()))) {
                steps << step;
            }
        }
    }
    QList<qsizetype> ordered = steps.values();
    std::ranges::sort(ordered);
    return ordered;
}

void StepTree::select(const QList<qsizetype>& steps) {
    if (std::ranges::any_of(steps, [this](qsizetype step) { return !m_model.indexOf(step).isValid(); })) {
        m_filter->clear();
    }
    QItemSelection selection;
    for (const qsizetype step : steps) {
        const QModelIndex index = m_model.indexOf(step);
        addRow(selection, index);
        m_tree->expand(index.parent());
    }
    m_tree->selectionModel()->setCurrentIndex(m_model.indexOf(steps.value(0)), QItemSelectionModel::NoUpdate);
    m_tree->selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    m_tree->scrollTo(m_tree->currentIndex());
    m_tree->setFocus();
}

bool StepTree::eventFilter(QObject* watched, QEvent* event) {
    if (watched == m_tree->viewport() && event->type() == QEvent::Resize) {
        fitColumns();
    }
    if (watched == m_tree && event->type() == QEvent::KeyPress &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space && m_model.isTickable()) {
        tickSelection();
        return true;
    }
    return false;
}

void StepTree::tickSelection() {
    const QList<qsizetype> steps = selectedSteps();
    const QSet<qsizetype> leftOut = m_model.leftOut();
    m_model.setTicked(steps, std::ranges::any_of(steps, [&leftOut](qsizetype step) { return leftOut.contains(step); }));
}

void StepTree::showGroups() {
    // A long group stays folded if it would push the headings of the others out of sight.
    const bool fitsUnfolded = m_model.shownSteps().size() <= mostStepsUnfolded || m_model.rowCount() == 1;
    for (int group = 0; group < m_model.rowCount(); ++group) {
        const QModelIndex heading = m_model.index(group, 0);
        m_tree->setFirstColumnSpanned(group, {}, true);
        m_tree->setExpanded(heading, fitsUnfolded || (group + 1 == m_model.rowCount() && m_model.isTickable()) ||
                                         (group == 0 && !m_model.isTickable()) ||
                                         m_model.rowCount(heading) <= mostStepsUnfolded / 4);
    }
    fitColumns();
    describeSelection();
}

void StepTree::fitColumns() {
    const QList<qsizetype> measured = m_model.shownSteps().mid(0, mostStepsMeasured);
    QList<int> widths;
    QList<int> wanted;
    for (int column = 0; column < PlanModel::SectionCount; ++column) {
        int text = column == PlanModel::Status ? fontMetrics().horizontalAdvance(tr("No change needed")) + 12 : 0;
        for (const qsizetype step : measured) {
            text = std::max(
                text, fontMetrics().horizontalAdvance(m_model.indexOf(step).siblingAtColumn(column).data().toString()));
        }
        m_tree->setColumnHidden(column, text == 0 && column != PlanModel::Item);
        wanted << (m_tree->isColumnHidden(column) ? 0 : std::max(text + WrappingDelegate::insetOf(column) + 2, 70));
        widths << std::min(wanted.last(), column == PlanModel::Item ? 200 : 130);
    }
    shareRoom(widths, wanted, m_tree->viewport()->width());
    wanted[PlanModel::WhatChanges] = m_tree->viewport()->width();
    shareRoom(widths, wanted, m_tree->viewport()->width());
    for (int column = 0; column < PlanModel::SectionCount; ++column) {
        if (!m_tree->isColumnHidden(column)) {
            m_tree->setColumnWidth(column, widths[column]);
        }
    }
}

void StepTree::describeSelection() {
    const QList<qsizetype> steps = selectedSteps();
    m_about->clear();
    m_about->setVisible(steps.size() == 1);
    m_rules->setRules(steps.size() == 1 ? m_model.wordsOf(steps.first()).rules : Table());
    if (steps.size() == 1) {
        m_site.read(
            this,
            [plan = m_model.plan(), index = steps.first(), words = m_model.wordsOf(steps.first())](Database& database) {
                return describeStep(database, plan, plan.steps[index], words);
            },
            [this, steps](const QString& text) {
                if (steps == selectedSteps()) {
                    m_about->setPlainText(text);
                    m_tree->scrollTo(m_tree->currentIndex());
                }
            });
    }
    emit chosen();
}

} // namespace tw
