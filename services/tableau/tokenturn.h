#pragma once

#include "services/core/async.h"

#include <QTimer>

namespace tw {

/// A personal access token allows one live session, and a session is for one site. So the sites of a Server take turns,
/// in one process or in several. A file names the site whose turn it is, and is touched while that site sends requests.
class TokenTurn {
public:
    TokenTurn(QString path, const QString& site);
    Q_DISABLE_COPY_MOVE(TokenTurn)

    /// Waits until no other site is sending, and takes the turn. Returns whether another site has had the turn since
    /// this site last did. Throws Fault::Busy after 15 minutes.
    Task<bool> take(std::stop_token stop);
    /// Keeps the turn, if this site has it, for as long as the result is held.
    std::shared_ptr<void> keep();
    /// Gives up the turn, so that the next site can go on at once.
    void giveUp();

private:
    QByteArray holder() const;
    void touch(const QDateTime& time) const;

    QString m_path;
    QByteArray m_site;
    int m_keepers = 0;
    QTimer m_heartbeat;
};

} // namespace tw
