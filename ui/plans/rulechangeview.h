#pragma once

#include "ui/kit/tableview.h"

namespace tw {

/// A small table of the capabilities that one step allows, denies and unsets. It is hidden while it has no rows.
class RuleChangeView : public TableView {
    Q_OBJECT

public:
    RuleChangeView();

    void setRules(const Table& rules);
};

} // namespace tw
