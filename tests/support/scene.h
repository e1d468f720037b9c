#pragma once

#include "tests/support/colleague.h"

namespace tw::test {

/// A small demo site with a corner whose every part a test knows, and a cache of it.
///
/// The project Team/Q4 holds the workbooks Budget and Forecast. Leaver owns both, and the group Analysts, which has
/// Analyst in it, may view them. The project Live is empty, and Outsider may view nothing of all this.
class Scene : public Rig {
public:
    /// A scene that adds more syncs when it has.
    enum class Syncs { ItsOwnPart, Nothing };

    explicit Scene(Syncs syncs = Syncs::ItsOwnPart);

    /// As the cache has it.
    Record cached(const QString& id) const;
    /// With the cached items of these ids.
    Inputs with(const QList<std::pair<QString, QStringList>>& idsByParameter) const;
    /// Previewed, as both fronts do.
    Plan preview(const QString& command, const Inputs& inputs) const;
    /// From the journal.
    Plan resume(const QString& planId) const;
    Plan undo(const QString& planId) const { return previewAndApply(undoOf(planId)); }
    /// Saves it in the rig's folder, and returns its path.
    QString file(const QString& name, const QByteArray& bytes) const;
    /// As if the seconds had passed in which a list may not show a write yet.
    void letListsCatchUp() const;
    QStringList viewsOf(const QString& workbookId);

    QString team, q4, live;
    QString budget, forecast;
    QString leaver, successor, analyst, outsider;
    QString analysts;
};

} // namespace tw::test
