#pragma once

#include "services/tableau/xml.h"

#include <QDeadlineTimer>
#include <QHash>
#include <QMap>

#include <map>

namespace tw::demo {

/// One item on the demo site, of any kind.
struct Item {
    /// The item's values, keyed by their path in its XML: "name", "owner/id".
    QMap<QString, QString> fields;
    QStringList tags;
    /// A group's users, a group set's groups, or an alert's recipients.
    QStringList members;
    QList<Item> connections;
    /// The intervals of a schedule on Cloud.
    std::vector<XmlNode> intervals;
    /// Modes by "scope/groups/ID/Capability", where the scope is "own" or, for a project's defaults, "workbooks" and so
    /// on.
    QMap<QString, QString> rules;
    /// For a workbook, the published data source that it uses, if any. For a data source, the one that it replaces.
    QString reads;
    /// For a data source: it also reads the table of customers.
    bool readsCustomers = false;
    /// For a data source: more calculations, by name. The first sheet of each workbook on it shows them.
    QMap<QString, QString> calculations;
    /// For published content, the file of each revision. For a job, `notes` and `reads` (its item) are shown only when
    /// that one job is requested. For a view, `notes` is why its data cannot be exported.
    QByteArrayList revisions;
    /// Who published the latest revision and when, if that was after the site was generated.
    QString publisherId;
    QString publishedAt;
    QString notes;
    /// When a job that is running ends.
    QDeadlineTimer due{QDeadlineTimer::Forever};
    /// Days since the item was last opened; negative for never.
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
    /// Mutable access, for changes that do not alter ids.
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

/// The state of the demo site. Collections are keyed by their REST path: "workbooks", "tasks/runFlow".
class Content {
public:
    Collection& operator[](const QString& path) { return m_collections[path]; }

    QStringList paths() const;

    /// Removes the items, and whatever Tableau would delete with them.
    void remove(const QString& path, const QStringList& ids);

    /// The project whose lock governs what is in this one; null if there is none.
    const Item* lockOver(const QString& projectId);
    /// Overwrites the permissions of everything that a lock governs or, with `onlyId`, of one item and its views.
    void applyLocks(const QString& onlyId = {});

    QString siteId;
    QString name;
    QString contentUrl;
    QString adminId;
    QHash<QString, QByteArray> uploads;
    /// If true, a new user is Unlicensed, whatever role was requested.
    bool isOutOfSeats = false;
    bool hasPulse = true;
    bool hasDataManagement = true;
    bool hasUsageStatistics = true;
    /// The path of a paged list whose last row is counted in the total but appears on no page.
    QString lossyList;
    /// How far the clock in the site's reply headers is ahead of this computer's.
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

/// A project's default permissions for one kind of content, converted to an item's own permissions.
QMap<QString, QString> defaultsOf(const Item& project, const QString& path);
QString newLuid();

} // namespace tw::demo
