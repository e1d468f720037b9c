#pragma once

#include "services/lineage/lookup.h"
#include "services/lineage/walk.h"

namespace tw {

/// Lineage around one item, at the grain of a picture: no columns or fields, and embedded sources merged into their
/// workbooks.
struct AssetMap {
    struct Asset {
        QString kind;
        QString id; ///< The LUID, if it has one.
        QString name;
        QString note; ///< Its project, or else what holds it.
        ContentFacts facts;
    };
    struct Neighbour {
        qint64 asset;
        bool possible;
    };

    qint64 root = 0;
    QHash<qint64, Asset> assets;
    /// By Direction.
    std::array<QHash<qint64, QList<Neighbour>>, 2> neighbours;
};

/// Around a column or field, it is the map of what holds that.
AssetMap loadAssetMap(Database& database, const QList<qint64>& roots);

/// The assets on the ways from a column or field down to sheets, and up to databases.
QSet<qint64> assetsOnPathOf(Database& database, qint64 part);

/// What a person has done to the picture.
struct Unfolding {
    /// How many neighbours of each kind an asset shows, by Direction. Without an entry, a few.
    std::array<QHash<qint64, int>, 2> shown;
    /// These come before others of their kind.
    QSet<qint64> lit;
    /// Assets whose name holds this are brought out of their folds.
    QString search;
};

struct Diagram {
    struct Box {
        /// For a fold, the asset whose neighbours it stands for.
        qint64 asset = 0;
        Direction side = Direction::Down;
        /// "+212 workbooks"; empty unless it is a fold.
        QString fold;
        /// How many of that kind are on show beside the fold.
        int unfolded = 0;
        /// Whether it has neighbours further out, and whether they are on show.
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

    /// The root is the first.
    QList<Box> boxes;
    QList<Arrow> arrows;
};

constexpr qsizetype maxDiagramBoxes = 400;

Diagram drawUp(const AssetMap& map, const Unfolding& unfolding);

} // namespace tw
