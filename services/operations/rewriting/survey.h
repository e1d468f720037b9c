#pragma once

#include "services/documents/fit.h"
#include "services/domain/report.h"
#include "services/operations/publishing/publishchange.h"
#include "services/transfer/batch.h"

namespace tw {

/// How each workbook on one published source would fare on another, from their files as they are now.
struct RepointSurvey {
    struct Workbook {
        Record item;
        Publish::Replaced revision;
        /// Why it could not be looked at. It is then taken to read the old source.
        QString problem;
        bool readsOld = true;
        SourceFit fit;
        QStringList embeddedLogins;

        /// Why it would not be sent, in sentences. Empty if it would.
        QString obstacle(const QString& replacementName, bool dropsPasswords) const;
    };

    Record old;
    Record replacement;
    QList<Workbook> workbooks;
    /// Why there may be more workbooks. Empty if there are not.
    QString caveat;

    Report report() const;
};

/// With no workbooks given, those that lineage or the stream of files names. Throws Fault::BadInput if neither has been
/// synced.
Task<RepointSurvey> surveyRepoint(Site* site, Record old, Record replacement, QList<Record> workbooks,
                                  OnProgress onProgress, std::stop_token stop);

} // namespace tw
