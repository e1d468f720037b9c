#pragma once

#include "services/cache/query.h"

namespace tw {

constexpr int usualAudienceDays = 90;

/// Who views, subscribes to or gets alerts from the given workbooks and views. A workbook's audience includes that of
/// its views.
class Audiences {
public:
    struct Member {
        qint64 views = 0;
        QString lastViewedAt;
        bool subscribed = false;
        bool alerted = false;
    };

    /// Only visits in the last `days` days count.
    Audiences(Database& database, const QStringList& itemIds, int days = usualAudienceDays);

    /// The audience of one item, by user id.
    QMap<QString, Member> of(const QString& itemId) const { return m_members.value(itemId); }

    bool knowsViewers() const { return m_knowsViewers; }
    bool knowsSubscribers() const { return m_knowsSubscribers; }
    bool knowsAlerted() const { return m_knowsAlerted; }
    /// Tells the user what is not known, and why.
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
