#pragma once

#include "services/cache/database.h"
#include "services/notices/notice.h"

// Whom a notice goes to.
namespace tw {

/// The kinds that have an owner to tell.
inline const Kinds ownedKinds{Kind::Workbook,  Kind::View,       Kind::Datasource,
                              Kind::Flow,      Kind::Project,    Kind::CustomView,
                              Kind::DataAlert, Kind::Collection, Kind::VirtualConnection};
/// The kinds that stand for the item that they name: a failed job for what it refreshed.
inline const Kinds standInKinds{Kind::Job,      Kind::StartedJob, Kind::ExtractRefreshTask,
                                Kind::FlowTask, Kind::FlowRun,    Kind::Usage};

struct Mailing {
    QList<Letter> letters;
    /// What was left out, or is not known.
    QString caveat;
    /// Some items are in no letter, though they should be.
    bool isIncomplete = false;

    /// With a sentence on what could not be read for it, if anything.
    Mailing withProblem(const QString& problem) const;
};

enum class Recipients { Owners, OwnersAndAudience };

/// With each that stands for another replaced by that, or by a null one if that is not known. Kinds that have no owner
/// are passed over.
QList<ItemRef> ownedItemsAmong(Database& database, const QList<ItemRef>& items);
/// One letter for each person. An owner with no address or no licence is replaced by the owner of the nearest project
/// above who has both. Of the audience, only those who may view an item are told of it.
Mailing addressLetters(Database& database, const QList<ItemRef>& items, Recipients recipients = Recipients::Owners);
/// One letter for each user among the items, about their own account. Other kinds are passed over.
Mailing addressToUsers(Database& database, const QList<ItemRef>& items);
/// For a person who has been chosen already.
Letter letterTo(Database& database, const Record& person, const QList<Record>& items);

} // namespace tw
