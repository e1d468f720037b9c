#pragma once

#include "models/exporter.h"

#include <QTableView>

namespace tw {

/// What every table in the window has: one look, columns that fit what they hold, a sentence when it is empty, copying
/// and export.
class DataView : public QTableView {
    Q_OBJECT

public:
    explicit DataView(QWidget* parent = nullptr);

    /// What it says in place of its header and rows while it has no rows.
    void setEmptyText(const QString& text);
    /// While it is, an empty table blames the filters.
    void setFiltered(bool isFiltered);
    void hideHeader();
    /// What the rows may lack, for whoever exports them.
    void setCaveat(const QString& caveat) { m_caveat = caveat; }
    const QString& caveat() const { return m_caveat; }
    QList<int> selectedRowNumbers() const;
    /// The selected rows, with tabs between cells, guarded for pasting into a spreadsheet.
    virtual void copySelection() = 0;
    /// For the rows as they are now.
    virtual Exporter exporter() const = 0;

signals:
    void columnResizedByHand();

protected:
    /// From left to right.
    QList<int> shownColumns() const;
    static void copyCells(const QList<QStringList>& rows);
    /// Shares the width by what the rows in sight hold; names and projects come first. Does nothing once the person has
    /// chosen widths.
    void fitColumns();
    bool isSizedByHand() const { return m_sizedByHand; }
    void setSizedByHand(bool sized) { m_sizedByHand = sized; }

    void updateGeometries() override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    int contentWidth(int column) const;

    QString m_emptyText;
    QString m_caveat;
    bool m_sizedByHand = false;
    bool m_fitting = false;
    bool m_isFiltered = false;
    bool m_hasHeader = true;
};

} // namespace tw
