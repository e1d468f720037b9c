#pragma once

#include "services/core/commandline.h"
#include "services/exports/viewexport.h"

// Saving many views, or one view many times.

namespace tw {

struct ViewBatch {
    static constexpr qsizetype mostValues = 2000;

    /// Its view is not used.
    ViewExport what;
    QString folder;
    /// See `FileNames`. If empty, no earlier file is replaced.
    QString pattern;
    /// The field that has a file for each of its values. Empty if there is none.
    QString each;
    /// If empty, they are the values in each view's data.
    QStringList eachValues;

    /// Throws Fault::BadInput if the choices contradict each other.
    void check() const;
    /// The options that `export view` and `export views` take for `what`, and then for the rest.
    CommandLine withOptions(CommandLine line) const;
    void code(Codec& codec);
};

/// One failure does not stop the other files. If the same batch was stopped in the last twelve hours, the files that it
/// saved then are kept.
Task<Report> exportViews(Site* site, ViewBatch batch, QList<Record> views, OnProgress onProgress, std::stop_token stop);

} // namespace tw
