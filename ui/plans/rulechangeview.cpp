#include "ui/plans/rulechangeview.h"

#include <QHeaderView>

namespace tw {

RuleChangeView::RuleChangeView() : TableView(tr("Permission changes"), TableModel::Style::Readable) {
    setObjectName("ruleChange");
    setWordWrap(true);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    hide();
}

void RuleChangeView::setRules(const Table& rules) {
    constexpr qsizetype mostRowsInSight = 4;
    QStringList filled;
    for (qsizetype index = 0; index < rules.columns.size(); ++index) {
        if (std::ranges::any_of(rules.rows,
                                [index](const QVariantList& row) { return !row[index].toString().isEmpty(); })) {
            filled << rules.columns[index].key;
        }
    }
    setTable(rules, filled);
    setFixedHeight(int(std::min(rules.rows.size(), mostRowsInSight) + 2) * verticalHeader()->defaultSectionSize());
    setVisible(!rules.rows.isEmpty());
}

} // namespace tw
