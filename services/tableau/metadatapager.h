#pragma once

#include "services/tableau/metadata.h"

#include <QJsonArray>
#include <QSet>

namespace tw {

struct MetadataPage {
    QJsonArray nodes;
    /// Where the next page starts.
    QString cursor;
    bool isLast = true;
    qint64 total = 0;
};

/// Reads one query from resources/graphql page by page. A page that Tableau cut short is never returned: it is
/// requested again with a smaller size.
///
/// Comments in the query control this: "# size: N" is the first page size; "# optional" means that an older Server may
/// not support the query at all; "# older: TEXT" replaces its line for an older Server; and "# list" marks a nested
/// list that can be paged separately.
class MetadataPager {
public:
    MetadataPager(Session* session, const QString& name, QJsonObject variables, QString cursor, std::stop_token stop);

    Task<MetadataPage> next();
    /// Reasons why the pages so far may be incomplete.
    const QStringList& doubts() const { return m_doubts; }

private:
    struct Answer {
        Judgement judgement;
        QJsonObject connection;
        qsizetype objects = 0;
    };

    Task<Answer> ask(QStringList lines, QJsonObject variables);
    Task<QJsonObject> readOneInParts();
    Task<std::optional<QJsonArray>> readNestedList(qsizetype line);
    QStringList withoutLists() const;
    /// Replaces lines of the query with their "# older:" forms. Returns false if none is left to replace.
    bool askForLess(const QString& complaint);
    MetadataPage accept(const QJsonObject& connection);
    Error failure(const QString& reason) const;

    Session* m_session;
    QString m_name;
    QStringList m_lines;
    QJsonObject m_variables;
    QString m_cursor;
    std::stop_token m_stop;
    int m_size;
    int m_largest = 1000;
    int m_nodeLimit = 20000;
    /// The smallest total that any page reported. Empty if paging resumed from a cursor.
    std::optional<qint64> m_leastTotal;
    QSet<size_t> m_seen;
    QSet<QString> m_cursors;
    QStringList m_doubts;
};

} // namespace tw
