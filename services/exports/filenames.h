#pragma once

#include "services/domain/record.h"
#include "services/transfer/filesink.h"

#include <QDate>

namespace tw {

/// What one file of a batch holds.
struct FileSubject {
    Record view;
    QString project;
    QString value;
    QString sheet;
};

/// Names the files of a batch of exports. No name or value can add a folder, and two subjects never share a file.
class FileNames {
public:
    /// With a pattern, a file replaces that of an earlier run. With none, it gets a name that is free.
    FileNames(QString folder, QString pattern, QString suffix, bool hasValues, bool hasSheets);

    /// Throws Fault::BadInput, saying what is wrong with the pattern.
    static void check(const QString& pattern, bool hasValues, bool hasSheets);

    /// Call this first for every view and value. Those whose names would be equal then all get a mark of their own,
    /// whatever their order.
    void expect(const FileSubject& subject);
    /// Makes the file's folder. The same subject always gets the same path.
    QString pathOf(const FileSubject& subject);

private:
    QString filledIn(const FileSubject& subject) const;

    QString m_folder;
    QString m_pattern;
    QString m_suffix;
    bool m_hasValues;
    bool m_hasSheets;
    QDate m_date = QDate::currentDate();
    /// By a name in folded case, how many views and values would have it.
    QHash<QString, int> m_expected;
    QSet<QString> m_taken;
    QHash<QString, QString> m_paths;
    FreshPaths m_fresh;
};

} // namespace tw
