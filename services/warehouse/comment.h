#pragma once

#include "services/domain/report.h"

namespace tw {

/// GitHub refuses a comment of more than 65,536 characters.
constexpr qsizetype longestComment = 60'000;

/// A `schemaCheckReport` as Markdown, for a pull request.
QString pullRequestComment(const Report& check);

} // namespace tw
