#pragma once

#include "services/inputs/inputs.h"

// Typed handles for the parameters that code, such as a hand-built form, fills in. Each has the name of a
// parameter that its operation declares.
namespace tw::input {

inline const Input<QList<Record>> subjects{"ID"};
inline const Input<Record> subject{"ID"};
inline const Input<Record> destination{"--to"};
inline const Input<QString> name{"NAME"};
inline const Input<QString> file{"FILE"};
inline const Input<QString> output{"--output"};
inline const Input<QString> message{"--message"};
inline const Input<QString> label{"VALUE"};
inline const Input<QString> sensitiveClass{"--class"};
inline const Input<QString> revision{"--revision"};

// Projects.
inline const Input<QString> newName{"--name"};
inline const Input<QString> description{"--description"};
inline const Input<Record> parent{"--parent"};
inline const Input<bool> topLevel{"--top-level"};
inline const Input<QString> permissions{"--permissions"};
inline const Input<bool> samples{"--samples"};
inline const Input<QStringList> groupSwaps{"--group"};
inline const Input<bool> outsideRules{"--outside-rules"};
inline const Input<bool> withoutUsers{"--without-users"};
inline const Input<QString> membersFile{"--members"};
inline const Input<QStringList> joiners{"--member"};

// Access reviews.
inline const Input<QString> review{"--review"};
inline const Input<QString> signedOffBy{"--signed-off-by"};
inline const Input<Record> group{"GROUP"};

// Moving workbooks to another data source, and to another site.
inline const Input<Record> oldSource{"OLD"};
inline const Input<QList<Record>> workbooks{"--workbook"};
inline const Input<Record> copyTo{"--copy-to"};
inline const Input<QString> fromSite{"--from"};

// Undo and resume.
inline const Input<QString> planId{"PLAN_ID"};
inline const Input<QStringList> onlyIds{"--only"};
inline const Input<QStringList> changeIds{"CHANGE"};
inline const Input<QStringList> onlySteps{"--step"};

// Database credentials.
inline const Input<QString> host{"--host"};
inline const Input<QString> port{"--port"};
inline const Input<QString> account{"--user"};
inline const Input<QString> newHost{"--to-host"};
inline const Input<QString> newPort{"--to-port"};
inline const Input<QString> newAccount{"--to-user"};

// Refresh tasks.
inline const Input<QString> schedule{"--schedule"};
inline const Input<QString> every{"--every"};
inline const Input<QString> at{"--at"};
inline const Input<QString> until{"--until"};
inline const Input<QString> hours{"--hours"};
inline const Input<QStringList> onDays{"--on"};
inline const Input<bool> incremental{"--incremental"};

// Offboarding.
inline const Input<QList<Record>> users{"USER"};
inline const Input<QStringList> heirsByProject{"--in"};
inline const Input<Record> personalTo{"--personal-to"};
inline const Input<bool> withSubscriptions{"--with-subscriptions"};
inline const Input<bool> remove{"--remove"};

// Retiring workbooks and reclaiming licences.
inline const Input<QString> newArchive{"--new-archive"};
inline const Input<Record> within{"--in"};
inline const Input<Record> ofGroup{"--group"};
inline const Input<QString> newRole{"--to"};
inline const Input<QList<Record>> onlyItems{"--only"};
inline const Input<QString> days{"--days"};
inline const Input<QString> wait{"--wait"};
inline const Input<bool> send{"--send"};
inline const Input<QString> drafts{"--drafts"};

} // namespace tw::input
