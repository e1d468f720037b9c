#include "services/tableau/tokenturn.h"

#include "services/core/text.h"

#include <QDeadlineTimer>
#include <QFileInfo>

namespace tw {
namespace {

constexpr Milliseconds heartbeatInterval{400};
/// A site that has sent nothing for this long has finished, or was killed.
constexpr Milliseconds idleTurn{2500};
constexpr std::chrono::minutes longestWaitForTurn{15};

} // namespace

// The slash makes the default site's name, which is empty, differ from an empty file.
TokenTurn::TokenTurn(QString path, const QString& site) : m_path(std::move(path)), m_site('/' + folded(site).toUtf8()) {
    m_heartbeat.setInterval(heartbeatInterval);
    QObject::connect(&m_heartbeat, &QTimer::timeout, &m_heartbeat, [this] {
        touch(QDateTime::currentDateTimeUtc());
        if (m_keepers == 0) {
            m_heartbeat.stop();
        }
    });
}

Task<bool> TokenTurn::take(std::stop_token stop) {
    const QDeadlineTimer patience(longestWaitForTurn);
    QByteArray other = holder();
    for (; other != m_site && QFileInfo::exists(m_path) &&
           std::abs(QFileInfo(m_path).lastModified().msecsTo(QDateTime::currentDateTime())) < idleTurn.count();
         other = holder()) {
        if (patience.hasExpired()) {
            throw Error(Fault::Busy,
                        Tr::tr("Tabwarden is using this token on the site %1, and a token allows one session at a "
                               "time. Try again when that work has finished, or give this site a token of its own.")
                            .arg(inQuotes(QString::fromUtf8(other.mid(1)))));
        }
        co_await sleepFor(heartbeatInterval, stop);
    }
    // Without the file, the sites at worst sign each other out.
    if (QFile file(m_path); file.open(QIODevice::WriteOnly)) {
        file.write(m_site);
    }
    co_return !other.isEmpty() && other != m_site;
}

std::shared_ptr<void> TokenTurn::keep() {
    if (!m_heartbeat.isActive()) {
        touch(QDateTime::currentDateTimeUtc());
        m_heartbeat.start();
    }
    ++m_keepers;
    return {this, [](void* self) { --static_cast<TokenTurn*>(self)->m_keepers; }};
}

void TokenTurn::giveUp() {
    m_heartbeat.stop();
    touch(QDateTime::currentDateTimeUtc().addMSecs(-idleTurn.count()));
}

QByteArray TokenTurn::holder() const {
    QFile file(m_path);
    return file.open(QIODevice::ReadOnly) ? file.read(1000) : QByteArray();
}

void TokenTurn::touch(const QDateTime& time) const {
    if (QFile file(m_path); holder() == m_site && file.open(QIODevice::Append)) {
        file.setFileTime(time, QFileDevice::FileModificationTime);
    }
}

} // namespace tw
