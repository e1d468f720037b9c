#pragma once

#include "models/planmodel.h"
#include "ui/context/opensite.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTreeView>

namespace tw {

class RuleChangeView;

/// A plan's steps under their headings, with a filter above them and all about the selected one below. The preview and
/// the journal both show this.
class StepTree : public QWidget {
    Q_OBJECT

public:
    explicit StepTree(OpenSite& site);

    PlanModel& steps() { return m_model; }
    QList<qsizetype> selectedSteps() const;
    /// Clears the filter if it hides any of them.
    void select(const QList<qsizetype>& steps);
    /// Left of the filter.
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
