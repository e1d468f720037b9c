#pragma once

#include <QString>

// The keys in a step's JSON that SQL queries also read. A step's `code` function uses these constants, and SQL uses the
// columns of the view journal_facts, so no other code spells them out. They are part of the stored format: never change
// one.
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

/// SQL that creates the view journal_facts: the columns of journal_rows, plus a column for each of these keys.
QString viewOfFacts();

} // namespace tw::journalkey
