#pragma once

#include "models/reloader.h"
#include "services/domain/projecttree.h"

#include <QAbstractItemModel>
#include <QMimeData>

namespace tw {

/// The tree of places that hold content: all content, the projects, and each user's personal space. A place's id is
/// `everything`, a project's id, `personal`, or `personal` followed by a user's id.
class ProjectModel : public QAbstractItemModel {
    Q_OBJECT
public:
    static inline const QString everything = "all";
    static inline const QString personal = "personal:";

    explicit ProjectModel(Site& site, QObject* parent = nullptr);

    Reloader& reloader() { return m_reloader; }
    const ProjectTree& tree() const { return m_places.tree; }
    QModelIndex indexOf(const QString& id) const;
    /// The filters that select the content in a place and in all the places below it.
    QList<Filter> filtersFor(const QString& id) const;
    /// The id of the place that holds an item.
    static QString placeOf(const Record& item);

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 1; }
    QVariant data(const QModelIndex& index, int role) const override;

    Qt::ItemFlags flags(const QModelIndex& index) const override;
    Qt::DropActions supportedDropActions() const override { return Qt::MoveAction | Qt::CopyAction; }
    QStringList mimeTypes() const override;
    QMimeData* mimeData(const QModelIndexList& indexes) const override;
    bool canDropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                         const QModelIndex& parent) const override;
    bool dropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                      const QModelIndex& parent) override;

signals:
    /// A drop changes nothing itself: it only emits one of these signals. `parentId` is empty for the top level.
    void moveRequested(const QString& projectId, const QString& parentId);
    void rowsDropped(const QList<tw::RowKey>& keys, const QString& projectId);
    void fileDropped(const QString& file, const QString& projectId);

private:
    struct Node {
        QString id;
        QString name;
        QString icon;
        QString note;
        int parent = 0;
        int row = 0;
        QList<int> children;

        bool operator==(const Node&) const = default;
    };
    struct Places {
        ProjectTree tree{{}};
        QList<Node> nodes{Node()}; ///< The first is the root.
        QHash<QString, int> positions;

        int add(Node node);
        void addProjects(const QString& parentId, int parent);
    };
    static Places read(Database& database);
    /// Swaps in the new places. The old ones are left in `places`, so that they are freed off the GUI thread.
    void replace(Places& places);
    const Node& nodeAt(const QModelIndex& index) const { return m_places.nodes[qsizetype(index.internalId())]; }
    QString newParentAt(const QModelIndex& index) const;

    Places m_places;
    Reloader m_reloader;
};

} // namespace tw
