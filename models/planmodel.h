#pragma once

#include "services/domain/report.h"
#include "services/operations/preview/outline.h"

#include <QAbstractItemModel>

namespace tw {

/// A plan's steps under headings that say what they do. In a preview they can be ticked, and a step is never ticked or
/// shown without those that it needs.
class PlanModel : public QAbstractItemModel {
    Q_OBJECT

public:
    enum Section { Item, Project, WhatChanges, Access, Status, SectionCount };

    using QAbstractItemModel::QAbstractItemModel;

    /// `undone` are the steps that have been taken back. Other steps of the same plan keep the rows as they are.
    void setPlan(const Plan& plan, const QList<StepWords>& words, const QSet<qsizetype>& undone = {});
    const Plan& plan() const { return m_plan; }
    /// By their index in the plan.
    void updateSteps(const QHash<qsizetype, Step>& steps);
    /// While the plan is being applied.
    void noteProgress(qsizetype index, const Step& step);
    /// Lists the steps by how they went, with what is wrong first.
    void showOutcome();
    const StepWords& wordsOf(qsizetype step) const { return m_words[step]; }
    void setTickable(bool tickable);
    /// Unticks what is out of sight, and ends the ticking.
    void freezeChoice();
    bool isTickable() const { return m_isTickable; }
    void setTicked(const QList<qsizetype>& steps, bool ticked);
    /// Shows the steps that hold the text.
    void setFilter(const QString& text);

    QList<qsizetype> allSteps() const;
    QList<qsizetype> shownSteps() const;
    /// The open steps that are not ticked, or are out of sight.
    QSet<qsizetype> leftOut() const;
    qsizetype tickedButHidden() const;
    /// A heading stands for all its steps.
    QList<qsizetype> stepsAt(const QModelIndex& index) const;
    /// Invalid if it is out of sight.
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
    /// Its steps say other things, in the same rows.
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

    Plan m_plan;
    QList<StepWords> m_words;
    QSet<qsizetype> m_undone;
    std::vector<bool> m_ticked;
    std::vector<bool> m_shown;
    QList<Group> m_groups;
    /// Of each step that is shown: its group, and its row there.
    QHash<qsizetype, std::pair<int, int>> m_places;
    QString m_filter;
    bool m_isTickable = false;
    bool m_showsOutcome = false;
};

} // namespace tw
