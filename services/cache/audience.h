#pragma once

#include "services/cache/query.h"

namespace tw {

constexpr int usualAudienceDays = 90;

/// Who uses some workbooks and views. A workbook counts its views.
class Audiences {
public:
    struct Member {
        qint64 views = 0;
        QString lastViewedAt;
        bool subscribed = false;
        bool alerted = false;
    };

    /// Viewers count if they came in the last `days`.
    Audiences(Database& database, const QStringList& itemIds, int days = usualAudienceDays);

    /// By user id.
    QMap<QString, Member> of(const QString& itemId) const { return m_members.value(itemId); }

    bool knowsViewers() const { return m_knowsViewers; }
    bool knowsSubscribers() const { return m_knowsSubscribers; }
    bool knowsAlerted() const { return m_knowsAlerted; }
    /// What is not known, and why.
    const QString& caveat() const { return m_caveat; }

private:
    QHash<QString, QMap<QString, Member>> m_members;
    bool m_knowsViewers = false;
    bool m_knowsSubscribers = false;
    bool m_knowsAlerted = false;
    QString m_caveat;
};

/// The streams that an audience is worked out from.
inline const Kinds audienceKinds{Kind::Subscription, Kind::DataAlert, Kind::AlertRecipient, Kind::View};

} // namespace tw
