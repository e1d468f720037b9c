#include "services/profiles/keychain.h"

#include "services/core/log.h"
#include "services/core/text.h"

#include <qt6keychain/keychain.h>

namespace tw {
namespace {

const char* const service = "Tabwarden";

/// The job deletes itself. It cannot be cancelled, only left to finish alone: it may be waiting at a password prompt.
Task<QString> run(QKeychain::Job* job, QString key, std::stop_token stop) {
    const Latch finished;
    const QObject listener;
    QString text;
    std::optional<Error> failure;
    job->setKey(key);
    QObject::connect(job, &QKeychain::Job::finished, &listener, [&] {
        if (job->error() != QKeychain::NoError && job->error() != QKeychain::EntryNotFound) {
            // Its own words are for programmers: "org.freedesktop.DBus.Error.ServiceUnknown".
            qCDebug(logKeychain) << "The keychain answered with error" << int(job->error());
            const bool wasDenied =
                job->error() == QKeychain::AccessDenied || job->error() == QKeychain::AccessDeniedByUser;
            failure =
                Error(Fault::Keychain, wasDenied ? Tr::tr("The system keychain is locked. Unlock it, and try again.")
                                                 : Tr::tr("The system keychain is locked, or none is running. Start or "
                                                          "unlock the keychain, and try again."));
        } else if (const auto* reading = qobject_cast<QKeychain::ReadPasswordJob*>(job)) {
            text = reading->textData();
        }
        finished.open();
    });
    job->start();
    const auto giveUp = [finished] { finished.open(); };
    const std::stop_callback onStop(stop, giveUp);
    co_await finished.opened();
    throwIfStopped(stop);
    if (failure) {
        throw Error(*failure);
    }
    co_return text;
}

} // namespace

Task<QString> Keychain::read(QString key, std::stop_token stop) {
    return run(new QKeychain::ReadPasswordJob(service), std::move(key), std::move(stop));
}

Task<> Keychain::write(QString key, QString value, std::stop_token stop) {
    if (value.isEmpty()) {
        // Removing what is not there is an error with some keychains.
        const QString stored = co_await read(key, stop);
        if (!stored.isEmpty()) {
            co_await run(new QKeychain::DeletePasswordJob(service), key, stop);
        }
        co_return;
    }
    auto* job = new QKeychain::WritePasswordJob(service);
    job->setTextData(value);
    co_await run(job, key, stop);
}

} // namespace tw
