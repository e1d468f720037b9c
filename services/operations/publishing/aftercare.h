#pragma once

#include "services/engine/change.h"
#include "services/operations/publishing/intent.h"

// After the file of a publish has landed: comparing the item with what it was to keep, and putting back what Tableau
// dropped.
namespace tw {

/// The item as the publish left it.
struct Landed {
    QString id;
    qint64 revision = 0;
    Values values;
    /// Of a new item.
    std::optional<Rules> rules;
    /// The ids of its views, by their names.
    QMap<QString, QString> views;
    /// The `Belonging::identity` of each that the publish dropped, and that is not back yet. Nothing until that has
    /// been looked at.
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
        /// What the item that was overwritten had.
        Inventory saved;
    };

    Aftercare(Landed* landed, Wanted wanted) : m_landed(landed), m_wanted(std::move(wanted)) {}

    /// `item` is as the server has it now.
    Task<Reading> look(StepRun run, Record item);
    /// Sends what that look found missing.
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
    // As the last look found them.
    Values m_lostValues;
    QList<Missing> m_missing;

    /// What differs from before and is left so, since it may be somebody's work.
    QStringList m_leftAlone;
    /// Some of that changed during the publish itself, so a person must look.
    bool m_changedMeanwhile = false;
    /// The logins that no connection took.
    QStringList m_unembedded;
};

} // namespace tw
