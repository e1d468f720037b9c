#pragma once

#include "models/exporter.h"

#include <QTableView>

namespace tw {

/// The base of every table in the window. It provides a common style, columns that fit their contents, a message when
/// the table is empty, copying and export.
class DataView : public QTableView {
    Q_OBJECT

public:
    explicit DataView(QWidget* parent = nullptr);

    /// Sets the text that replaces the header and rows while there are no rows.
    void setEmptyText(const QString& text);
    const QString& emptyText() const { return m_emptyText; }
    /// While this is set, an empty table says that no rows match the filters.
    void setFiltered(bool isFiltered);
    /// Sets a warning that the rows may be incomplete, which goes with any export of them.
    void setCaveat(const QString& caveat) { m_caveat = caveat; }
    const QString& caveat() const { return m_caveat; }
    QList<int> selectedRowNumbers() const;
    /// Copies the selected rows to the clipboard, with tabs between cells, escaped so that a spreadsheet does not run
    /// them as formulas.
    virtual void copySelection() = 0;
    /// An exporter for the rows as they are now.
    virtual Exporter exporter() const = 0;

signals:
    void columnResizedByHand();

protected:
    /// The visible columns, from left to right.
    QList<int> shownColumns() const;
    static void copyCells(const QList<QStringList>& rows);
    /// Sizes the columns to the contents of the visible rows, favouring names and projects. Does nothing once the user
    /// has resized a column.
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
};

} // namespace tw
