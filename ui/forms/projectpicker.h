#pragma once

#include "models/projectmodel.h"

#include <QLineEdit>
#include <QSortFilterProxyModel>
#include <QTreeView>

namespace tw {

/// The project tree, under a field that filters it.
class ProjectPicker : public QWidget {
    Q_OBJECT

public:
    enum class TopLevel { Offered, NotOffered };

    ProjectPicker(Site& site, TopLevel topLevel, const QString& chosenId);

    /// The chosen project's id, or an empty text for the top level. If nothing is chosen, it throws Fault::BadInput
    /// with a message that starts with `label`.
    QString chosenId(const QString& label) const;
    Record chosenProject(const QString& label) const { return m_places.tree().project(chosenId(label)); }

private:
    /// Leaves out personal spaces, and projects whose path lacks the text.
    class Projects : public QSortFilterProxyModel {
    public:
        Projects(const ProjectModel& places, TopLevel topLevel) : m_places(places), m_topLevel(topLevel) {}
        void setText(const QString& text);
        QVariant data(const QModelIndex& index, int role) const override;

    protected:
        bool filterAcceptsRow(int row, const QModelIndex& parent) const override;

    private:
        const ProjectModel& m_places;
        TopLevel m_topLevel;
        QString m_text;
    };

    void narrow(const QString& text);
    std::optional<QString> bestMatch(const QString& text) const;
    void showChoice();

    ProjectModel m_places;
    Projects m_projects;
    QLineEdit* m_filter;
    QTreeView* m_tree;
    std::optional<QString> m_chosenId;
    bool m_isFollowing = false;
};

} // namespace tw
