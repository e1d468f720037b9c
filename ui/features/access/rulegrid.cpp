#include "ui/features/access/rulegrid.h"

#include "models/display.h"
#include "services/access/capabilities.h"
#include "services/core/text.h"
#include "ui/kit/celldelegate.h"
#include "ui/kit/theme.h"

#include <QComboBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>

namespace tw {
namespace {

constexpr int templateColumn = 1;
constexpr int ruleHeight = 32;
constexpr int mostRowsInSight = 7;

/// The wheel scrolls the grid, and must not choose a template on its way.
class TemplateBox : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

/// The names of capabilities read upwards, so that all fit side by side.
class UprightHeader : public QHeaderView {
public:
    UprightHeader() : QHeaderView(Qt::Horizontal) {}

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override {
        painter->save();
        painter->fillRect(rect, themeColour("base"));
        painter->setPen(themeColour("line"));
        painter->drawLine(rect.bottomLeft(), rect.bottomRight());
        painter->setPen(themeColour("muted"));
        if (section < leadingColumns) {
            painter->drawText(rect.adjusted(8, 0, 0, -margin), Qt::AlignBottom, textOf(section));
        } else {
            painter->translate(rect.bottomLeft());
            painter->rotate(-90);
            painter->drawText(QRect(margin, 0, rect.height(), rect.width()), Qt::AlignVCenter, textOf(section));
        }
        painter->restore();
    }

    QSize sectionSizeFromContents(int section) const override {
        return {minimumSectionSize(), fontMetrics().horizontalAdvance(textOf(section)) + 2 * margin};
    }

private:
    static constexpr int margin = 6;

    QString textOf(int section) const { return model()->headerData(section, Qt::Horizontal).toString(); }
};

struct ModeLook {
    QString mark;
    Tone tone;
    QString words;
};

ModeLook lookOfMode(const std::optional<QString>& mode) {
    if (!mode) {
        return {"shuffle", Tone::Warning, Tr::tr("Differs between the items")};
    }
    if (mode->isEmpty()) {
        return {"dash", Tone::Plain, Tr::tr("Unspecified")};
    }
    return *mode == "Allow" ? ModeLook{"check-lg", Tone::Good, Tr::tr("Allowed")}
                            : ModeLook{"x-lg", Tone::Bad, Tr::tr("Denied")};
}

} // namespace

void setUpGrid(QTableView& grid, const QString& objectName, const QString& accessibleName) {
    grid.setObjectName(objectName);
    grid.setAccessibleName(accessibleName);
    grid.setItemDelegate(new CellDelegate(&grid));
    grid.setEditTriggers(QAbstractItemView::NoEditTriggers);
    grid.setSelectionMode(QAbstractItemView::NoSelection);
    grid.setShowGrid(false);
    grid.setWordWrap(false);
    grid.setTabKeyNavigation(false);
    grid.verticalHeader()->hide();
    grid.horizontalHeader()->setMinimumSectionSize(20);
    grid.horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
}

void sizeGridColumns(QTableView& grid) {
    for (int column = 0; column < grid.model()->columnCount(); ++column) {
        grid.setColumnWidth(column, QList{230, 170}.value(column, 32));
    }
}

RuleGrid::RuleGrid(RuleDraft& draft) : m_draft(draft) {
    setHorizontalHeader(new UprightHeader);
    setModel(&m_cells);
    setUpGrid(*this, "rules", tr("Permission rules"));
    verticalHeader()->setDefaultSectionSize(ruleHeight);
    connect(this, &QTableView::clicked, this, &RuleGrid::cycle);
    // A quick second click emits only `doubleClicked`.
    connect(this, &QTableView::doubleClicked, this, &RuleGrid::cycle);
}

void RuleGrid::showScope(const QString& scope) {
    m_kind = kindInScope(scope, m_draft.kind());
    m_rowIds = m_draft.rowsIn(scope);
    m_cells.clear();
    QStringList labels{tr("Group or user"), tr("Template")};
    std::ranges::transform(capabilitiesOf(m_kind), std::back_inserter(labels), &Capability::label);
    m_cells.setHorizontalHeaderLabels(labels);
    for (const QString& rowId : std::as_const(m_rowIds)) {
        addRow(rowId);
    }
    sizeGridColumns(*this);
    // Keep the grid short, so that the effective permissions sit close below it and can share its header.
    const int rowsInSight = std::clamp(m_cells.rowCount() + 1, 2, mostRowsInSight);
    setFixedHeight(horizontalHeader()->sizeHint().height() + rowsInSight * ruleHeight + 2 * frameWidth());
}

void RuleGrid::goToRow(const QString& rowId) {
    setCurrentIndex(m_cells.index(int(m_rowIds.indexOf(rowId)), leadingColumns));
    setFocus();
}

void RuleGrid::addRow(const QString& rowId) {
    const int row = m_cells.rowCount();
    const RuleKey key = RuleKey::of(rowId, {});
    const QString name = m_draft.model().nameOf(key.granteeId);
    m_cells.insertRow(row);
    m_cells.setItemData(
        m_cells.index(row, 0),
        {{Qt::DisplayRole, name}, {Qt::ToolTipRole, plainToolTip(name)}, {IconRole, lookOf(key.granteeKind).icon}});
    auto* templates = new TemplateBox;
    templates->setObjectName("template:" + name);
    templates->setAccessibleName(tr("Template of %1").arg(name));
    templates->setPlaceholderText(RuleTemplates::labelOf({}));
    for (const QString& each : RuleTemplates::namesFor(m_kind)) {
        templates->addItem(RuleTemplates::labelOf(each), each);
    }
    setIndexWidget(m_cells.index(row, templateColumn), templates);
    connect(templates, &QComboBox::activated, this, [this, templates, row] {
        m_draft.useTemplate(m_rowIds[row], templates->currentData().toString());
        updateRow(row);
        emit edited();
    });
    updateRow(row);
}

void RuleGrid::updateRow(int row) {
    int column = leadingColumns;
    for (const Capability& capability : capabilitiesOf(m_kind)) {
        const RuleKey key = RuleKey::of(m_rowIds[row], capability.name);
        const ModeLook look = lookOfMode(m_draft.modeOf(key));
        const QString words = tr("%1: %2").arg(capability.label, look.words);
        const QModelIndex cell = m_cells.index(row, column++);
        m_cells.setItemData(cell, {{MarkRole, look.mark},
                                   {ToneRole, int(look.tone)},
                                   {Qt::ToolTipRole, words},
                                   {Qt::AccessibleTextRole, words}});
        m_cells.setData(cell, m_draft.isEdited(key) ? QBrush(themeColour("selected")) : QVariant(), Qt::BackgroundRole);
    }
    auto* templates = qobject_cast<QComboBox*>(indexWidget(m_cells.index(row, templateColumn)));
    templates->setCurrentIndex(templates->findData(m_draft.templateOf(m_rowIds[row])));
}

void RuleGrid::cycle(const QModelIndex& cell) {
    if (cell.column() >= leadingColumns) {
        m_draft.cycle(RuleKey::of(m_rowIds[cell.row()], capabilitiesOf(m_kind)[cell.column() - leadingColumns].name));
        updateRow(cell.row());
        emit edited();
    }
}

void RuleGrid::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space) {
        cycle(currentIndex());
    } else {
        QTableView::keyPressEvent(event);
    }
}

} // namespace tw
