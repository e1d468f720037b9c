#pragma once

#include "services/domain/report.h"
#include "services/operations/preview/outline.h"

#include <QAbstractItemModel>

namespace tw {

/// A plan's steps, grouped under headings that say what they do. In a preview the steps can be ticked. Ticking or
/// showing a step also ticks or shows the steps that it depends on.
class PlanModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Section { Item, Project, WhatChanges, Access, Status, SectionCount };

    using QAbstractItemModel::QAbstractItemModel;

    /// `undone` holds the indexes of the steps that have been undone. If the plan's id and headings are unchanged, the
    /// rows are updated without a reset.
    void setPlan(const Plan& plan, const QList<StepWords>& words, const QSet<qsizetype>& undone = {});
    const Plan& plan() const { return m_plan; }
    /// Replaces some steps. The keys are their indexes in the plan.
    void updateSteps(const QHash<qsizetype, Step>& steps);
    /// Shows a step's new status while the plan is being applied.
    void noteProgress(qsizetype index, const Step& step);
    /// Shows the step as running until `noteProgress` or `noteEnd` is called.
    void noteStart(qsizetype index);
    void noteEnd();
    /// Regroups the steps by their outcome, with problems first.
    void showOutcome();
    const StepWords& wordsOf(qsizetype step) const { return m_words[step]; }
    void setTickable(bool tickable);
    /// Unticks the steps that the filter hides, and allows no further ticking.
    void freezeChoice();
    bool isTickable() const { return m_isTickable; }
    void setTicked(const QList<qsizetype>& steps, bool ticked);
    /// Shows only the steps that contain the text.
    void setFilter(const QString& text);

    QList<qsizetype> allSteps() const;
    QList<qsizetype> shownSteps() const;
    /// The open steps that are unticked or hidden by the filter.
    QSet<qsizetype> leftOut() const;
    /// The open steps that are unticked, whether or not the filter hides them.
    QList<qsizetype> unticked() const;
    qsizetype tickedButHidden() const;
    /// The step at the index or, for a heading, all the steps under it.
    QList<qsizetype> stepsAt(const QModelIndex& index) const;
    /// The step's index in the model. Invalid if the filter hides the step.
    QModelIndex indexOf(qsizetype step) const;
    /// The steps that are shown, for an export.
    Table toTable() const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return SectionCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    /// What `leftOut` returns may have changed.
    void choiceChanged();
    /// The steps' texts or statuses have changed, but the rows are the same.
    void planChanged();

private:
    struct Group {
        QString heading;
        QList<qsizetype> steps;
    };

    void regroup();
    void addNeeded(std::vector<bool>& steps) const;
    void announceChange();
    QString textOf(qsizetype step, int column) const;
    QString statusOf(qsizetype step) const;
    QVariant tickOf(const QList<qsizetype>& steps) const;

    void repaint(qsizetype index);

    Plan m_plan;
    QSet<qsizetype> m_running;
    QList<StepWords> m_words;
    QSet<qsizetype> m_undone;
    std::vector<bool> m_ticked;
    std::vector<bool> m_shown;
    QList<Group> m_groups;
    /// For each step that is shown: its group, and its row within that group.
    QHash<qsizetype, std::pair<int, int>> m_places;
    QString m_filter;
    bool m_isTickable = false;
    bool m_showsOutcome = false;
};

} // namespace tw
