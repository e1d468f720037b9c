#pragma once

#include "services/exports/viewbatch.h"

// Batches of exports that the record keeps under a name.

namespace tw {

struct SavedExport {
    QString name;
    ViewBatch batch;
    /// Views, or else workbooks, which stand for the views that they have at each run.
    QStringList ids;
    bool areWorkbooks = false;

    CommandLine commandLine() const;
    void code(Codec& codec);
};

/// Replaces any of the same name.
void saveExport(Store& store, SavedExport saved);
void removeSavedExport(Store& store, const QString& name);
bool hasSavedExport(Database& database, const QString& name);
/// Throws Fault::BadInput if there is none of that name.
SavedExport savedExportNamed(Database& database, const QString& name);
Report savedExportsReport(Database& database);

/// The report is incomplete if an item has been deleted since.
Task<Report> runSavedExport(Site* site, SavedExport saved, OnProgress onProgress, std::stop_token stop);

} // namespace tw
