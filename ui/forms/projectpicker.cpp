#include "ui/forms/projectpicker.h"

#include "models/display.h"
#include "services/core/text.h"
#include "ui/kit/basics.h"
#include "ui/kit/celldelegate.h"

#include <QScopedValueRollback>

namespace tw {

void ProjectPicker::Projects::setText(const QString& text) {
    m_text = folded(text.trimmed());
    invalidateFilter();
}

QVariant ProjectPicker::Projects::data(const QModelIndex& index, int role) const {
    const bool isTop = QSortFilterProxyModel::data(index, IdRole) == ProjectModel::everything;
    return isTop && (role == Qt::DisplayRole || role == Qt::ToolTipRole) ? Tr::tr("The top level")
                                                                         : QSortFilterProxyModel::data(index, role);
}

bool ProjectPicker::Projects::filterAcceptsRow(int row, const QModelIndex& parent) const {
    const QString id = m_places.index(row, 0, parent).data(IdRole).toString();
    if (id == ProjectModel::everything) {
        return m_topLevel == TopLevel::Offered && m_text.isEmpty();
    }
    return !id.startsWith(ProjectModel::personal) && folded(m_places.tree().pathOf(id)).contains(m_text);
}

ProjectPicker::ProjectPicker(Site& site, TopLevel topLevel, const QString& chosenId)
    : m_places(site), m_projects(m_places, topLevel),
      m_filter(lineEdit("projectFilter", tr("Type part of a name, or choose below"))), m_tree(new QTreeView) {
    if (!chosenId.isEmpty() || topLevel == TopLevel::Offered) {
        m_chosenId = chosenId;
    }
    m_projects.setRecursiveFilteringEnabled(true);
    m_projects.setSourceModel(&m_places);
    m_filter->setAccessibleName(tr("Filter the projects"));
    m_filter->setClearButtonEnabled(true);
    m_tree->setObjectName("projectTree");
    m_tree->setAccessibleName(tr("Projects"));
    m_tree->setModel(&m_projects);
    m_tree->setItemDelegate(new CellDelegate(m_tree));
    m_tree->setHeaderHidden(true);
    m_tree->setUniformRowHeights(true);
    m_tree->setIndentation(14);
    m_tree->setFixedHeight(175);
    column(this, {m_filter, m_tree})->setSpacing(4);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setFocusProxy(m_filter);

    leadToRows(m_filter, [this] { focusRows(m_tree); });
    connect(m_filter, &QLineEdit::textChanged, this, &ProjectPicker::narrow);
    connect(&m_places.reloader(), &Reloader::loaded, this, [this] {
        m_chosenId = m_chosenId ? m_chosenId : bestMatch(m_filter->text());
        showChoice();
    });
    connect(m_tree->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selected) {
                if (!m_isFollowing && !selected.isEmpty()) {
                    m_chosenId = m_places.tree().project(selected.indexes().first().data(IdRole).toString()).id();
                }
            });
}

QString ProjectPicker::chosenId(const QString& label) const {
    if (!m_chosenId) {
        throw Error(Fault::BadInput, tr("%1: choose a project from the list.").arg(label));
    }
    return *m_chosenId;
}

void ProjectPicker::narrow(const QString& text) {
    {
        const QScopedValueRollback following(m_isFollowing, true);
        m_projects.setText(text);
    }
    if (!text.trimmed().isEmpty()) {
        m_chosenId = bestMatch(text);
        m_tree->expandAll();
    }
    showChoice();
}

std::optional<QString> ProjectPicker::bestMatch(const QString& text) const {
    const QString wanted = folded(text.trimmed());
    std::optional<QString> best;
    std::pair<bool, qsizetype> bestRank;
    QStringList ids = wanted.isEmpty() ? QStringList() : m_places.tree().childrenOf({});
    while (!ids.isEmpty()) {
        const QString id = ids.takeFirst();
        const QString path = '/' + folded(m_places.tree().pathOf(id));
        // Prefer a match of the whole name to a partial one, and then the project nearest the top.
        const std::pair rank(!path.endsWith('/' + wanted), path.size());
        if (path.contains(wanted) && (!best || rank < bestRank)) {
            best = id;
            bestRank = rank;
        }
        ids << m_places.tree().childrenOf(id);
    }
    return best;
}

void ProjectPicker::showChoice() {
    const QScopedValueRollback following(m_isFollowing, true);
    const QString place =
        m_chosenId && m_chosenId->isEmpty() ? ProjectModel::everything : m_chosenId.value_or(QString());
    const QModelIndex index = m_projects.mapFromSource(m_places.indexOf(place));
    if (index != m_tree->selectionModel()->selectedRows().value(0)) {
        m_tree->selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
        m_tree->scrollTo(index);
    }
}

} // namespace tw
