#pragma once

#include "services/tableau/xml.h"

#include <QDeadlineTimer>
#include <QHash>
#include <QMap>

#include <map>

namespace tw::demo {

/// One thing on the demo site.
struct Item {
    /// By where each stands in the item's XML: "name", "owner/id".
    QMap<QString, QString> fields;
    QStringList tags;
    /// Of a group, its users; of a group set, its groups; of an alert, its recipients.
    QStringList members;
    QList<Item> connections;
    /// Of a schedule on Cloud.
    std::vector<XmlNode> intervals;
    /// Modes by "scope/groups/ID/Capability", where the scope is "own" or, for a project's defaults, "workbooks" and so
    /// on.
    QMap<QString, QString> rules;
    /// Of a workbook, the published data source that it is built on, if any. Of a data source, the one that it
    /// succeeds.
    QString reads;
    /// Of what was published, each revision's file. Of a job, `notes` and `reads` (its item) show only when it is asked
    /// for singly.
    QByteArrayList revisions;
    /// Of the latest revision, if that was published after the site was made.
    QString publisherId;
    QString publishedAt;
    QString notes;
    /// When a job that is running ends.
    QDeadlineTimer due{QDeadlineTimer::Forever};
    /// Days since it was last opened; negative for never.
    int idleDays = -1;
    /// Tableau's lists show a new item only after a moment.
    QDeadlineTimer unlisted{0};

    QString id() const { return fields.value("id"); }
    QString name() const { return fields.value("name"); }
    QString operator[](const QString& key) const { return fields.value(key); }
};

class Collection {
public:
    const QList<Item>& items() const { return m_items; }
    /// For changes that keep the ids.
    QList<Item>& edit() { return m_items; }
    Item& add(const Item& item);
    /// Null if there is none. Valid until the next change to the collection.
    Item* find(const QString& id);
    /// Returns the ids of those removed.
    QStringList removeWhere(const QString& key, const QStringList& values);

private:
    QList<Item> m_items;
    QHash<QString, qsizetype> m_positions;
};

/// The state of the demo site. Collections go by their REST path: "workbooks", "tasks/runFlow".
class Content {
public:
    Collection& operator[](const QString& path) { return m_collections[path]; }

    QStringList paths() const;

    /// Also removes what Tableau would.
    void remove(const QString& path, const QStringList& ids);

    /// The project whose lock governs what is in this one; null if there is none.
    const Item* lockOver(const QString& projectId);
    /// Overwrites the rules of all that a lock governs, or only of one item and its views.
    void applyLocks(const QString& onlyId = {});

    QString siteId;
    QString name;
    QString contentUrl;
    QString adminId;
    QHash<QString, QByteArray> uploads;
    /// Whether a new user comes out Unlicensed, whatever role is asked for.
    bool isOutOfSeats = false;
    bool hasPulse = true;
    bool hasUsageStatistics = true;
    /// The path of a paged list whose last row is counted, and on no page.
    QString lossyList;
    /// How far the clock in the headers of its replies is ahead of this computer's.
    std::chrono::seconds clockLead{0};
    /// How the Metadata API behaves.
    struct {
        int nodeLimit = 20000;
        bool backfilling = false;
        /// Fields that its schema lacks.
        QStringList lacking;
    } metadata;

private:
    std::map<QString, Collection> m_collections;
};

/// A project's defaults for one kind, as an item's own rules.
QMap<QString, QString> defaultsOf(const Item& project, const QString& path);
QString newLuid();

} // namespace tw::demo
