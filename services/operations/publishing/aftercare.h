#pragma once

#include "services/engine/change.h"
#include "services/operations/publishing/intent.h"

// After a file has been published: compares the item with what it should have kept, and restores what Tableau dropped.
namespace tw {

/// The item as the publish left it.
struct Landed {
    QString id;
    qint64 revision = 0;
    Values values;
    /// The item's permission rules. Only recorded for a new item.
    std::optional<Rules> rules;
    /// The ids of its views, by their names.
    QMap<QString, QString> views;
    /// The `Belonging::identity` of each belonging that the publish dropped and that is not restored yet. Not set until
    /// the first check.
    std::optional<QStringList> dropped;
    bool hasSentPasswords = false;

    void code(Codec& codec);
};

class Aftercare {
public:
    struct Wanted {
        PublishIntent intent;
        /// The columns that must be as they were.
        Values kept;
        /// The inventory of the overwritten item.
        Inventory saved;
    };

    Aftercare(Landed* landed, Wanted wanted) : m_landed(landed), m_wanted(std::move(wanted)) {}

    /// Checks what still has to be restored. `item` is as the server has it now.
    Task<Reading> look(StepRun run, Record item);
    /// Restores what the last `look` found missing.
    Task<> send(StepRun run, Record item);

private:
    struct Missing {
        Belonging belonging;
        Step step;
    };

    QList<Belonging> belongingsToKeep(const Record& item) const;
    Task<> findMissing(StepRun run, Record item);
    Task<bool> looksReset(StepRun run, Record item, Belonging belonging, bool mayBeHalfway);
    Task<> sendPasswords(StepRun run, Record item);

    Landed* m_landed;
    Wanted m_wanted;
    // The results of the last `look`.
    Values m_lostValues;
    QList<Missing> m_missing;

    /// Things that differ from before the publish, but are left alone because someone may have changed them on purpose.
    QStringList m_leftAlone;
    /// Some of `m_leftAlone` changed during the publish itself, so a person must check it.
    bool m_changedMeanwhile = false;
    /// The database accounts whose password matched no connection.
    QStringList m_unembedded;
};

} // namespace tw
