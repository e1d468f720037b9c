#pragma once

#include "services/cache/database.h"
#include "services/notices/notice.h"

// Works out who gets a message, and which items each person's letter lists.
namespace tw {

/// The kinds that have an owner to tell.
inline const Kinds ownedKinds{Kind::Workbook,  Kind::View,       Kind::Datasource,
                              Kind::Flow,      Kind::Project,    Kind::CustomView,
                              Kind::DataAlert, Kind::Collection, Kind::VirtualConnection};
/// The kinds that stand for the item that they refer to. For example, a failed job stands for the item that it
/// refreshed.
inline const Kinds standInKinds{Kind::Job,      Kind::StartedJob, Kind::ExtractRefreshTask,
                                Kind::FlowTask, Kind::FlowRun,    Kind::Usage};

struct Mailing {
    QList<Letter> letters;
    /// What was left out, or is not known.
    QString caveat;
    /// Some items are in no letter, though they should be.
    bool isIncomplete = false;

    /// Returns a copy with `problem` added to the caveat, and marked incomplete. An empty `problem` changes nothing.
    Mailing withProblem(const QString& problem) const;
};

enum class Recipients { Owners, OwnersAndAudience };

/// Returns the items, with each of `standInKinds` replaced by the item that it stands for, or by a null ref if that is
/// not known. Kinds that have no owner are left out.
QList<ItemRef> ownedItemsAmong(Database& database, const QList<ItemRef>& items);
/// One letter for each person. An owner with no email address or no licence is replaced by the owner of the nearest
/// project above who has both. People in an item's audience are told about it only if they may view it.
Mailing addressLetters(Database& database, const QList<ItemRef>& items, Recipients recipients = Recipients::Owners);
/// The letter to a user about their own account.
Letter letterAboutAccount(const Record& user);
/// One letter for each user among the items, about their own account. Other kinds are passed over.
Mailing addressToUsers(Database& database, const QList<ItemRef>& items);
/// The letter about these items for a recipient who has already been chosen.
Letter letterTo(Database& database, const Record& person, const QList<Record>& items);

} // namespace tw
