#pragma once

#include "models/sheetmodel.h"
#include "ui/kit/dataview.h"

namespace tw {

/// The table of a view's data.
class SheetView : public DataView {
    Q_OBJECT

public:
    SheetView();

    void setRows(const SheetFile& sheet, const QList<qint64>& rows);
    void copySelection() override;
    Exporter exporter() const override;

private:
    SheetModel m_model;
};

} // namespace tw
