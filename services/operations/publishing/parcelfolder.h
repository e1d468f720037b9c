#pragma once

#include "services/site/site.h"

namespace tw {

/// A folder beside the target site's cache for the files of one promotion. Once they are there, the plan no longer
/// needs the other site, sends exactly what was previewed, and can be resumed. The destructor removes the folder,
/// unless a step has begun.
class ParcelFolder {
public:
    /// Also removes the folders of earlier promotions that are empty, or a month old.
    explicit ParcelFolder(Site& target);
    ~ParcelFolder();
    Q_DISABLE_COPY_MOVE(ParcelFolder)

    const QString& path() const { return m_path; }
    /// Marks the folder that holds this file as begun, so that the destructor leaves it.
    static void keepFolderOf(const QString& file);
    /// Removes a file once it has been published.
    static void removeFile(const QString& file);

private:
    QString m_path;
};

} // namespace tw
