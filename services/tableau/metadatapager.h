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

/// Pages one query of resources/graphql. A page that Tableau cut is never returned: it is asked for again, smaller.
///
/// Comments in a query say how: "# size: N" is the first page size; "# optional" means that an older Server may lack
/// it all; "# older: TEXT" gives what to ask such a Server in place of that line; and "# list" marks a nested list that
/// can be paged by itself.
class MetadataPager {
public:
    MetadataPager(Session* session, const QString& name, QJsonObject variables, QString cursor, std::stop_token stop);

    Task<MetadataPage> next();
    /// Why the pages so far may lack something.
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
    /// Returns false if there is nothing left to give up.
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
    /// Unknown if this did not start at the beginning.
    std::optional<qint64> m_leastTotal;
    QSet<size_t> m_seen;
    QSet<QString> m_cursors;
    QStringList m_doubts;
};

} // namespace tw
