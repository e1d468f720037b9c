#pragma once

#include "models/display.h"
#include "services/core/commandline.h"
#include "services/profiles/profiles.h"
#include "services/site/site.h"

namespace tw {

/// The site that the window has open. It adds to `Site` what widgets need: running work off the GUI thread, and
/// reporting failures to the user.
class OpenSite : public Site {
public:
    using Reporter = std::function<void(Tone, const QString& text, const QString& subject)>;

    OpenSite(Profile profile, const Secrets& secrets, const CacheFiles& files, std::shared_ptr<SharedSignIn> shared,
             Reporter reporter)
        : Site(profile.connection, secrets, files, std::move(shared)), m_profile(std::move(profile)),
          m_reporter(std::move(reporter)) {}

    /// The site's profile. Its id is empty for the demo site.
    const Profile& profile() const { return m_profile; }
    bool isWritable() const { return !connection().readOnly; }
    /// Shows a message. Good and plain ones appear briefly in the status bar; warnings and errors stay until dismissed.
    /// Good news withdraws the bad news that has the same `subject`.
    void report(Tone tone, const QString& text, const QString& subject = {}) const { m_reporter(tone, text, subject); }
    /// Adds the --profile option for this site to each command.
    QList<CommandLine> withProfile(QList<CommandLine> commands) const {
        for (CommandLine& command : commands) {
            command.addOption("--profile", m_profile.id.isEmpty() ? QString() : m_profile.name);
        }
        return commands;
    }

    /// Like `Launcher::start`, but a failure is reported to the user.
    template <typename Work, typename OnDone>
    void run(QObject* context, Work work, OnDone onDone) {
        launcher().start(context, std::move(work), std::move(onDone),
                         [this](const Error& error) { report(Tone::Bad, error.message()); });
    }

    /// Runs `work(Database&)` on the cache's pool, and then `onDone` with its result.
    template <typename Work, typename OnDone>
    std::stop_source read(QObject* context, Work work, OnDone onDone, const Launcher::OnError& onError) {
        return launcher().start(
            context, [pool = &cache(), work](const std::stop_token& stop) { return awaited(pool->read(work, stop)); },
            std::move(onDone), onError);
    }

    template <typename Work, typename OnDone>
    void read(QObject* context, Work work, OnDone onDone) {
        read(context, std::move(work), std::move(onDone),
             [this](const Error& error) { report(Tone::Bad, error.message()); });
    }

private:
    Profile m_profile;
    Reporter m_reporter;
};

} // namespace tw
