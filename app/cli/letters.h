#pragma once

#include "app/cli/context.h"
#include "services/notices/letters.h"

// Code shared by the commands that send email.
namespace tw::cli {

/// --message, --deadline, and the delivery options.
QList<CliParameter> mailParameters();
/// Drafts, sends or only lists the letters, as the arguments say, and prints a row for each.
Exit mailLetters(Context& context, const Arguments& arguments, const Notice& words,
                 const std::function<Task<Mailing>()>& address);

} // namespace tw::cli
