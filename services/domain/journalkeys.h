#pragma once

#include <QString>

// The keys of a step's JSON that queries read too. A step's `code` names each by its constant, and SQL reads it as a
// column of the view journal_facts, so neither spells it out. They are part of the stored format: never change one.
namespace tw::journalkey {

inline constexpr const char* was = "was";
inline constexpr const char* partlyDone = "partly_done";
inline constexpr const char* leftAt = "left_at";
inline constexpr const char* reverses = "reverses";
inline constexpr const char* madeIds = "made_ids";
inline constexpr const char* embeddedLogins = "embedded_logins";
inline constexpr const char* login = "login";
inline constexpr const char* sentGist = "sent_gist";
inline constexpr const char* contentUrl = "content_url";
inline constexpr const char* changedAt = "changed_at";
inline constexpr const char* landed = "landed";
inline constexpr const char* undoing = "undoing";
inline constexpr const char* told = "told";
inline constexpr const char* retirement = "retirement";
inline constexpr const char* tags = "tags";

/// Makes the view journal_facts: the columns of journal_rows, and one for each such key.
QString viewOfFacts();

} // namespace tw::journalkey
