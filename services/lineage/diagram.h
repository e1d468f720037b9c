#pragma once

#include "services/lineage/lookup.h"
#include "services/lineage/walk.h"

namespace tw {

/// The lineage around one item, at the level of detail of a diagram: without columns or fields, and with embedded data
/// sources merged into their workbooks.
struct AssetMap {
    struct Asset {
        QString kind;
        QString id; ///< The LUID, if it has one.
        QString name;
        QString note; ///< Its project, or else the name of its parent.
        ContentFacts facts;
    };
    struct Neighbour {
        qint64 asset;
        bool possible;
    };

    qint64 root = 0;
    QHash<qint64, Asset> assets;
    /// Each asset's neighbours, indexed by Direction.
    std::array<QHash<qint64, QList<Neighbour>>, 2> neighbours;
};

/// For a column or field, loads the map of the table, data source or workbook that contains it.
AssetMap loadAssetMap(Database& database, const QList<qint64>& roots);

/// The assets on the paths from a column or field down to sheets, and up to databases.
QSet<qint64> assetsOnPathOf(Database& database, qint64 part);

/// How the user has expanded, highlighted and searched the diagram.
struct Unfolding {
    /// How many neighbours of each kind an asset shows, indexed by Direction. An asset with no entry shows a few.
    std::array<QHash<qint64, int>, 2> shown;
    /// Highlighted assets, which come before others of their kind.
    QSet<qint64> lit;
    /// Assets whose name contains this text are shown even if they would be folded away.
    QString search;
};

struct Diagram {
    struct Box {
        /// For a fold (one box in place of many hidden assets), the asset whose neighbours are hidden.
        qint64 asset = 0;
        Direction side = Direction::Down;
        /// The label of a fold, such as "+212 workbooks". Empty for any other box.
        QString fold;
        /// How many assets of that kind are shown beside the fold.
        int unfolded = 0;
        /// Whether the asset has neighbours further out, and whether they are shown.
        bool expands = false;
        bool expanded = false;
        bool lit = false;
        bool matches = false;
    };
    struct Arrow {
        qsizetype from;
        qsizetype to;
        bool possible = false;
    };

    /// The first box is the root.
    QList<Box> boxes;
    QList<Arrow> arrows;
};

constexpr qsizetype maxDiagramBoxes = 400;

Diagram drawUp(const AssetMap& map, const Unfolding& unfolding);

} // namespace tw
