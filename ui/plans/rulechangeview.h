#pragma once

#include "ui/kit/tableview.h"

namespace tw {

/// The small table of what one step allows, denies and unsets. It is hidden while it has no rows.
class RuleChangeView : public TableView {
    Q_OBJECT

public:
    RuleChangeView();

    void setRules(const Table& rules);
};

} // namespace tw
