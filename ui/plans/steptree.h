#pragma once

#include "models/planmodel.h"
#include "ui/context/opensite.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTreeView>

namespace tw {

class RuleChangeView;

/// A plan's steps under their headings, with a filter above and the details of the selected step below. Both the
/// preview and the plan history use it.
class StepTree : public QWidget {
    Q_OBJECT

public:
    explicit StepTree(OpenSite& site);

    PlanModel& steps() { return m_model; }
    QList<qsizetype> selectedSteps() const;
    /// Selects the steps, and clears the filter if it hides any of them.
    void select(const QList<qsizetype>& steps);
    /// Adds a widget to the left of the filter.
    void addTool(QWidget* tool);
    void setFilterEnabled(bool enabled) { m_filter->setEnabled(enabled); }

signals:
    void chosen();
    /// A step was double-clicked.
    void activated(const tw::ItemRef& item);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showGroups();
    void fitColumns();
    void tickSelection();
    void describeSelection();

    OpenSite& m_site;
    PlanModel m_model;
    QHBoxLayout* m_tools;
    QLineEdit* m_filter;
    QTreeView* m_tree;
    QPlainTextEdit* m_about;
    RuleChangeView* m_rules;
};

} // namespace tw
