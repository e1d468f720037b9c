#pragma once

#include "services/exports/viewrequest.h"

#include <QTemporaryDir>

// The baselines of a site. Each is a folder beside the cache that only the user can read, with a file for each sheet as
// Tableau sent it, and a manifest.

namespace tw {

struct ViewBaseline {
    struct Sheet {
        /// Empty if Tableau gave only one sheet.
        QString name;
        /// In the baseline's folder. Empty if the sheet failed.
        QString file;
        qint64 rows = 0;
        QString failure;

        void code(Codec& codec);
    };

    struct View {
        QString id;
        QString workbookId;
        QString name;
        QString path;
        /// Why no data could be kept. Empty if some was.
        QString failure;
        bool hasAllSheets = false;
        /// It is or may be a dashboard, of which only one sheet was seen.
        bool mayLackSheets = false;
        QList<Sheet> sheets;

        qint64 rows() const;
        void code(Codec& codec);
    };

    QString name;
    /// When its last view had been read.
    QString takenAt;
    /// The user who was signed in, whose row-level security the numbers show.
    QString takenBy;
    QString site;
    QList<ViewFilter> filters;
    QList<View> views;
    /// Not stored.
    QString folder;

    void code(Codec& codec);
};

/// Its functions throw Fault::Storage if a file cannot be read or written.
class BaselineStore {
public:
    explicit BaselineStore(const QString& cachePath) : m_folder(cachePath + ".baselines") {}

    /// Names are the same in any letter case.
    bool has(const QString& name) const;
    /// Throws Fault::BadInput if there is none of that name.
    ViewBaseline named(const QString& name) const;
    /// name, taken_at, taken_by, views and bytes; the newest first.
    Report list() const;
    void remove(const QString& name) const;

    /// A private folder for data that is not a baseline yet, or never will be. One that a killed run left goes after a
    /// day.
    std::shared_ptr<QTemporaryDir> makeScratch() const;
    /// Makes a scratch folder into the baseline, in place of any of the same name.
    void keep(ViewBaseline baseline, QTemporaryDir& scratch) const;

private:
    QString folderOf(const QString& name) const;

    QString m_folder;
};

} // namespace tw
