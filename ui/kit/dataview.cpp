#include "ui/kit/dataview.h"

#include "models/display.h"
#include "services/core/widths.h"
#include "services/formats/csv.h"
#include "ui/kit/celldelegate.h"
#include "ui/kit/theme.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>

#include <numeric>

namespace tw {
namespace {

constexpr int sampledRows = 40;
constexpr int leadingWidth = 210;
constexpr int narrowestLeadingWidth = 165;
constexpr int neverCutWidth = 125;
constexpr int narrowestCutWidth = 90;

} // namespace

DataView::DataView(QWidget* parent) : QTableView(parent) {
    setItemDelegate(new CellDelegate(this));
    setSelectionBehavior(SelectRows);
    setEditTriggers(NoEditTriggers);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setMouseTracking(true);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 13);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSectionsClickable(true);
    horizontalHeader()->setSortIndicatorShown(true);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    horizontalHeader()->setTextElideMode(Qt::ElideRight);
    connect(horizontalHeader(), &QHeaderView::sectionResized, this, [this](int, int before, int after) {
        if (!m_fitting && before > 0 && after > 0 && QApplication::mouseButtons() != Qt::NoButton &&
            horizontalHeader()->underMouse()) {
            m_sizedByHand = true;
            emit columnResizedByHand();
        }
    });
}

void DataView::setEmptyText(const QString& text) {
    m_emptyText = forTheWindow(text);
    viewport()->update();
}

void DataView::setFiltered(bool isFiltered) {
    m_isFiltered = isFiltered;
    viewport()->update();
}

void DataView::updateGeometries() {
    horizontalHeader()->setVisible(model() != nullptr && model()->rowCount() > 0);
    QTableView::updateGeometries();
}

void DataView::copyCells(const QList<QStringList>& rows) {
    QStringList lines;
    for (QStringList cells : rows) {
        for (QString& cell : cells) {
            cell = cell.simplified();
            // A spreadsheet takes quotes off a pasted cell, and would run what is inside.
            cell = cell.startsWith('"') ? '\'' + cell : guardCell(cell);
        }
        lines << cells.join('\t');
    }
    QApplication::clipboard()->setText(lines.join('\n'));
}

QList<int> DataView::selectedRowNumbers() const {
    QList<int> rows;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            rows << row;
        }
    }
    std::ranges::sort(rows);
    rows.resize(rows.size() - std::ranges::unique(rows).size());
    return rows;
}

void DataView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (model()->rowCount() == 0) {
        QPainter painter(viewport());
        painter.setPen(themeColour("muted"));
        painter.drawText(viewport()->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         m_isFiltered ? tr("No rows match. Change or clear the filters.") : m_emptyText);
    }
}

void DataView::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy)) {
        copySelection();
    } else {
        QTableView::keyPressEvent(event);
    }
}

void DataView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width()) {
        fitColumns();
    }
}

QList<int> DataView::shownColumns() const {
    QList<int> columns;
    for (int place = 0; place < horizontalHeader()->count(); ++place) {
        if (const int column = horizontalHeader()->logicalIndex(place); !isColumnHidden(column)) {
            columns << column;
        }
    }
    return columns;
}

int DataView::contentWidth(int column) const {
    const int title =
        horizontalHeader()->fontMetrics().size(0, model()->headerData(column, Qt::Horizontal).toString()).width();
    if (model()->index(0, column).data(MarkRole).isValid()) {
        return std::max(30, title + 14);
    }
    // Leave room for the sort indicator.
    int widest = title + 30;
    const int top = std::max(0, rowAt(0));
    for (int row = top; row < std::min(model()->rowCount(), top + sampledRows); ++row) {
        const QModelIndex cell = model()->index(row, column);
        const int text = fontMetrics().horizontalAdvance(cell.data().toString().left(200));
        const int icon = cell.data(IconRole).toString().isEmpty() ? 0 : 22;
        const int chips = 14 * int(cell.data(TagsRole).toStringList().size());
        const int bold = Tone(cell.data(ToneRole).toInt()) == Tone::Plain ? 0 : text / 6;
        const int suffix = 20 * int(cell.data(BadgesRole).toStringList().size()) +
                           fontMetrics().horizontalAdvance(cell.data(NoteRole).toString().left(200));
        widest = std::max(widest, text + icon + chips + bold + suffix + 20);
    }
    return widest;
}

void DataView::fitColumns() {
    if (m_sizedByHand || m_fitting || model() == nullptr) {
        return;
    }
    const QScopedValueRollback fitting(m_fitting, true);
    static const QStringList leadingKeys{"name",      "project_path", "project",  "location",
                                         "user_name", "plan",         "evidence", "cause"};
    const QList<int> columns = shownColumns();
    const int room = viewport()->width();
    QList<int> widths;
    QList<int> firstWish;
    QList<int> wanted;
    const auto isLongText = [&](int column) {
        const int alignment = model()->headerData(column, Qt::Horizontal, Qt::TextAlignmentRole).toInt();
        return (alignment & Qt::AlignRight) == 0 && wanted[columns.indexOf(column)] > narrowestCutWidth;
    };
    for (const int column : columns) {
        const bool leads = leadingKeys.contains(model()->headerData(column, Qt::Horizontal, KeyRole).toString());
        wanted << contentWidth(column);
        const int least = leads ? std::min(wanted.last(), narrowestLeadingWidth) : narrowestCutWidth;
        widths << (wanted.last() <= neverCutWidth ? wanted.last() : least);
        // One very long name must not take everything.
        firstWish << (leads ? std::min(wanted.last(), std::max(room * 3 / 10, leadingWidth)) : widths.last());
    }
    // If the table scrolls sideways anyway, keep the leading columns at full width.
    if (std::reduce(widths.begin(), widths.end()) > room) {
        widths = firstWish;
    }
    shareRoom(widths, firstWish, room);
    shareRoom(widths, wanted, room);
    // Spare width goes to the columns of long texts, where rows further down may need it, and never to counts.
    const bool hasLongTexts = std::ranges::any_of(columns, isLongText);
    for (qsizetype index = 0; index < columns.size(); ++index) {
        wanted[index] = !hasLongTexts || isLongText(columns[index]) ? room : wanted[index];
    }
    const bool hasMarks = !columns.isEmpty() && model()->index(0, columns.last()).data(MarkRole).isValid();
    if (!hasMarks) {
        shareRoom(widths, wanted, room);
    }
    // The titles of icon-only columns always fit, on two lines. Newer Qt would elide them as if they were on one.
    horizontalHeader()->setTextElideMode(hasMarks ? Qt::ElideNone : Qt::ElideRight);
    for (qsizetype index = 0; index < columns.size(); ++index) {
        setColumnWidth(columns[index], widths[index]);
    }
}

} // namespace tw
