#include "models/planmodel.h"

#include "models/display.h"
#include "services/core/text.h"
#include "services/operations/preview/outcome.h"

#include <numeric>

namespace tw {
namespace {

QString gainsAndLosses(const std::optional<AccessChange>& change) {
    if (!change) {
        return {};
    }
    if (change->isEmpty()) {
        return change->unsure ? Tr::tr("Unknown") : Tr::tr("No change");
    }
    return QString("+%L1  −%L2").arg(change->gainsAny.size()).arg(change->losesAny.size());
}

} // namespace

void PlanModel::setPlan(const Plan& plan, const QList<StepWords>& words, const QSet<qsizetype>& undone) {
    const bool hasSameRows =
        plan.id == m_plan.id && std::ranges::equal(words, m_words, {}, &StepWords::heading, &StepWords::heading);
    if (!hasSameRows) {
        beginResetModel();
    }
    m_plan = plan;
    m_words = words;
    m_undone = undone;
    if (hasSameRows) {
        announceChange();
        emit planChanged();
        return;
    }
    m_ticked.assign(plan.steps.size(), true);
    regroup();
    endResetModel();
}

void PlanModel::updateSteps(const QHash<qsizetype, Step>& steps) {
    for (const auto& [index, step] : steps.asKeyValueRange()) {
        // The new step's `needs` are indexes among the chosen steps only, so keep those of the whole plan.
        const QList<qsizetype> needs = m_plan.steps[index].needs;
        m_plan.steps[index] = step;
        m_plan.steps[index].needs = needs;
    }
    announceChange();
    emit planChanged();
}

void PlanModel::noteStart(qsizetype index) {
    m_running << index;
    repaint(index);
}

void PlanModel::noteEnd() {
    for (const qsizetype index : std::exchange(m_running, {})) {
        repaint(index);
    }
}

void PlanModel::noteProgress(qsizetype index, const Step& step) {
    m_running.remove(index);
    m_plan.steps[index].status = step.status;
    m_plan.steps[index].reason = step.reason;
    m_plan.steps[index].partlyDone = step.partlyDone;
    repaint(index);
}

void PlanModel::repaint(qsizetype index) {
    if (const QModelIndex first = indexOf(index); first.isValid()) {
        emit dataChanged(first, first.siblingAtColumn(SectionCount - 1));
    }
}

void PlanModel::showOutcome() {
    beginResetModel();
    m_showsOutcome = true;
    regroup();
    endResetModel();
}

void PlanModel::setTickable(bool tickable) {
    m_isTickable = tickable;
    announceChange();
}

void PlanModel::freezeChoice() {
    for (const qsizetype step : leftOut()) {
        m_ticked[step] = false;
    }
    setTickable(false);
}

void PlanModel::setTicked(const QList<qsizetype>& steps, bool ticked) {
    for (const qsizetype step : steps) {
        m_ticked[step] = ticked || !m_plan.steps[step].isOpen();
    }
    if (ticked) {
        addNeeded(m_ticked);
    }
    for (qsizetype step = 0; step < m_plan.steps.size(); ++step) {
        m_ticked[step] = m_ticked[step] && std::ranges::all_of(m_plan.steps[step].needs,
                                                               [this](qsizetype need) { return bool(m_ticked[need]); });
    }
    announceChange();
    emit choiceChanged();
}

void PlanModel::setFilter(const QString& text) {
    beginResetModel();
    m_filter = folded(text.trimmed());
    regroup();
    endResetModel();
    emit choiceChanged();
}

void PlanModel::regroup() {
    m_shown.clear();
    for (qsizetype step = 0; step < m_plan.steps.size(); ++step) {
        const StepWords& words = m_words[step];
        m_shown.push_back(
            m_filter.isEmpty() ||
            folded(QStringList{m_plan.steps[step].name, words.heading, words.project, words.change}.join('\n'))
                .contains(m_filter));
    }
    if (m_isTickable) {
        addNeeded(m_shown);
    }
    m_groups.clear();
    m_places.clear();
    QHash<QString, int> byHeading;
    QList<qsizetype> order = allSteps();
    if (m_showsOutcome) {
        std::ranges::stable_sort(order, {}, [this](qsizetype step) {
            return std::pair(!m_ticked[step], outcomeOf(m_plan, m_plan.steps[step]));
        });
    }
    for (const qsizetype step : std::as_const(order)) {
        const QString heading = m_showsOutcome ? statusOf(step) : m_words[step].heading;
        if (m_shown[step] && !byHeading.contains(heading)) {
            byHeading[heading] = int(m_groups.size());
            m_groups.append({heading});
        }
        if (m_shown[step]) {
            QList<qsizetype>& steps = m_groups[byHeading[heading]].steps;
            m_places[step] = {byHeading[heading], int(steps.size())};
            steps << step;
        }
    }
}

void PlanModel::addNeeded(std::vector<bool>& steps) const {
    for (qsizetype step = m_plan.steps.size() - 1; step >= 0; --step) {
        for (const qsizetype need : m_plan.steps[step].needs) {
            steps[need] = steps[need] || steps[step];
        }
    }
}

void PlanModel::announceChange() {
    for (int group = 0; group < m_groups.size(); ++group) {
        const QModelIndex heading = index(group, 0);
        emit dataChanged(heading, heading);
        emit dataChanged(index(0, 0, heading), index(rowCount(heading) - 1, SectionCount - 1, heading));
    }
}

QList<qsizetype> PlanModel::allSteps() const {
    QList<qsizetype> steps(m_plan.steps.size());
    std::iota(steps.begin(), steps.end(), 0);
    return steps;
}

QList<qsizetype> PlanModel::shownSteps() const {
    QList<qsizetype> steps;
    for (const Group& group : m_groups) {
        steps << group.steps;
    }
    return steps;
}

QSet<qsizetype> PlanModel::leftOut() const {
    QSet<qsizetype> steps;
    for (qsizetype step = 0; m_isTickable && step < m_plan.steps.size(); ++step) {
        if (m_plan.steps[step].isOpen() && !(m_ticked[step] && m_shown[step])) {
            steps << step;
        }
    }
    return steps;
}

QList<qsizetype> PlanModel::unticked() const {
    QList<qsizetype> steps = allSteps();
    steps.removeIf([this](qsizetype step) { return bool(m_ticked[step]); });
    return steps;
}

qsizetype PlanModel::tickedButHidden() const {
    return std::ranges::count_if(leftOut(), [this](qsizetype step) { return bool(m_ticked[step]); });
}

QList<qsizetype> PlanModel::stepsAt(const QModelIndex& index) const {
    if (!index.isValid()) {
        return {};
    }
    return index.parent().isValid() ? QList<qsizetype>{m_groups[index.parent().row()].steps[index.row()]}
                                    : m_groups[index.row()].steps;
}

QModelIndex PlanModel::indexOf(qsizetype step) const {
    return m_places.contains(step) ? index(m_places[step].second, 0, index(m_places[step].first, 0)) : QModelIndex();
}

Table PlanModel::toTable() const {
    Table table{Columns()
                    .item()
                    .text("step", Tr::tr("Step"))
                    .name()
                    .text("project", Tr::tr("Project"))
                    .text("what_changes", Tr::tr("What changes"))
                    .text("how_it_went", Tr::tr("Outcome"))
                    .text("warning", Tr::tr("Warning"))};
    for (const qsizetype index : shownSteps()) {
        const Step& step = m_plan.steps[index];
        table.rows.append({kindName(step.item.kind()), step.item.id, m_words[index].heading, step.name,
                           m_words[index].project,
                           m_words[index].rules.rows.isEmpty() ? m_words[index].change : step.summary,
                           joinSentences({statusOf(index), step.reason}), step.warning});
    }
    return table;
}

// The internal id of a step's index is its group's row plus one; that of a heading's is zero.
QModelIndex PlanModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, parent.isValid() ? quintptr(parent.row()) + 1 : 0)
                                         : QModelIndex();
}

QModelIndex PlanModel::parent(const QModelIndex& child) const {
    return child.internalId() == 0 ? QModelIndex() : createIndex(int(child.internalId()) - 1, 0, quintptr(0));
}

int PlanModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid()) {
        return int(m_groups.size());
    }
    return parent.internalId() == 0 && parent.column() == 0 ? int(m_groups[parent.row()].steps.size()) : 0;
}

QVariant PlanModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const QList<qsizetype> steps = stepsAt(index);
    if (role == Qt::CheckStateRole) {
        return index.column() == Item ? tickOf(steps) : QVariant();
    }
    if (!index.parent().isValid()) {
        return role == Qt::DisplayRole && index.column() == Item
                   ? tr("%1 (%2)").arg(m_groups[index.row()].heading, QLocale().toString(steps.size()))
                   : QVariant();
    }
    const Step& step = m_plan.steps[steps.first()];
    const bool showsWarning = index.column() == Status && step.status == StepStatus::Planned && !step.warning.isEmpty();
    switch (role) {
    case Qt::DisplayRole:
        return textOf(steps.first(), index.column()).simplified();
    case Qt::ToolTipRole:
        return plainToolTip(showsWarning ? forTheWindow(step.warning) : textOf(steps.first(), index.column()));
    case IconRole:
        return index.column() == Item ? step.item.stream->icon : QVariant();
    case ToneRole:
        if (index.column() != Status || m_undone.contains(steps.first()) || !m_ticked[steps.first()]) {
            return {};
        }
        if (step.status == StepStatus::Failed && !step.isHeldBack && outcomeOf(m_plan, step) == StepOutcome::NotSent) {
            return {};
        }
        return int(showsWarning ? Tone::Warning : toneOfState(statusName(step.status)));
    default:
        return {};
    }
}

QString PlanModel::textOf(qsizetype step, int column) const {
    const Step& shown = m_plan.steps[step];
    switch (column) {
    case Item:
        return shown.name;
    case Project:
        return m_words[step].project;
    case WhatChanges:
        return forTheWindow(shown.isFine() || shown.reason.isEmpty() ||
                                    (!shown.isHeldBack && outcomeOf(m_plan, shown) == StepOutcome::NotSent)
                                ? m_words[step].change
                                : shown.reason);
    case Access:
        return gainsAndLosses(shown.access);
    default:
        return statusOf(step);
    }
}

QString PlanModel::statusOf(qsizetype step) const {
    if (m_running.contains(step)) {
        return tr("Running…");
    }
    const Step& shown = m_plan.steps[step];
    if (m_undone.contains(step) || !m_ticked[step]) {
        return m_ticked[step] ? tr("Undone") : tr("Left out");
    }
    if (m_isTickable && shown.status == StepStatus::Planned) {
        return shown.warning.isEmpty() ? QString() : tr("Warning");
    }
    return statusLabel(m_plan, shown);
}

QVariant PlanModel::tickOf(const QList<qsizetype>& steps) const {
    const auto open = std::ranges::count_if(steps, [this](qsizetype step) { return m_plan.steps[step].isOpen(); });
    if (!m_isTickable || open == 0) {
        return {};
    }
    const auto unticked = std::ranges::count_if(steps, [this](qsizetype step) { return !m_ticked[step]; });
    if (unticked == 0) {
        return Qt::Checked;
    }
    return unticked >= open ? Qt::Unchecked : Qt::PartiallyChecked;
}

QVariant PlanModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
    return role == Qt::DisplayRole
               ? QStringList{tr("Item"), tr("Project"), tr("Change"), tr("Access"), tr("Status")}.value(section)
               : QVariant();
}

Qt::ItemFlags PlanModel::flags(const QModelIndex& index) const {
    return QAbstractItemModel::flags(index).setFlag(Qt::ItemIsUserCheckable,
                                                    index.isValid() && m_isTickable && index.column() == Item);
}

bool PlanModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::CheckStateRole || !flags(index).testFlag(Qt::ItemIsUserCheckable)) {
        return false;
    }
    setTicked(stepsAt(index), value.toInt() == Qt::Checked);
    return true;
}

} // namespace tw
