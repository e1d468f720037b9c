#pragma once

#include "ui/tables/tables.h"

// The pages about what the site's data means.
namespace tw {

QWidget* makeDictionaryPage(OpenSite& site, Tables& tables);
QWidget* makeDescriptionsPage(Tables& tables);
QWidget* makeDefinitionsPage(Tables& tables);
/// `replace` opens the replacement of one data source by another.
QWidget* makeDuplicatesPage(OpenSite& site, Tables& tables,
                            const std::function<void(const Record& old, const Record& replacement)>& replace);

} // namespace tw
