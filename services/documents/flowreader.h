#pragma once

#include "services/documents/document.h"

namespace tw {

/// Reads the inputs and outputs from the JSON of a Prep flow. Throws Fault::BadInput, without quoting the file.
Document flowFrom(QIODevice& json);

} // namespace tw
