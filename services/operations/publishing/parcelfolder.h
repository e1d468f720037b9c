#pragma once

#include "services/site/site.h"

namespace tw {

/// A folder beside the target's cache for the files of one promotion. With them there, the plan needs the other site no
/// more, sends just what was previewed, and can be resumed. The folder goes with this object, unless a step has begun.
class ParcelFolder {
public:
    /// Also removes the folders of earlier promotions that are empty, or a month old.
    explicit ParcelFolder(Site& target);
    ~ParcelFolder();
    Q_DISABLE_COPY_MOVE(ParcelFolder)

    const QString& path() const { return m_path; }
    /// For a file in one.
    static void keepFolderOf(const QString& file);
    /// Once it has been published.
    static void removeFile(const QString& file);

private:
    QString m_path;
};

} // namespace tw
