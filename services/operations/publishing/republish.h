#pragma once

#include "services/engine/steptypes.h"
#include "services/operations/publishing/backup.h"
#include "services/operations/publishing/publishchange.h"

#include <QTemporaryDir>

namespace tw {

/// Publishes a file that is made only when the step is sent. What it overwrites is saved first, and an undo publishes
/// that.
class Republish : public Publish {
public:
    using Publish::Publish;

    void code(Codec& before, Codec& after) override;
    Task<> save(StepRun run) override;
    Task<std::optional<Reading>> send(StepRun run) override;
    QList<Step> reverse(const Reversal& reversal) const override;

protected:
    /// Returns the file to send. `folder` is removed once that is done. It may throw, and nothing is then sent.
    virtual Task<QString> makeFile(StepRun run, QString folder) = 0;
    /// Whether it is refused where it would drop an embedded password.
    virtual bool guardsPasswords() const { return false; }
    /// The file that is overwritten, with its extract.
    const QString& savedFile() const { return m_saved.file; }

    Task<> readReplacedFile(StepRun run, Record item, Replaced* replaced) override;

private:
    Backup m_saved;
    std::shared_ptr<QTemporaryDir> m_folder;
};

/// An intent to overwrite the item where it is.
Publish::Intent overwriting(const Record& item);
/// The item as it is now, where only a later revision will be an objection to overwriting it.
Task<Publish::Replaced> atLatestRevision(Site* site, Record item, std::stop_token stop);
/// Throws unless Tableau lists them all.
Task<QList<Record>> readConnections(Site* site, ItemRef item, std::stop_token stop);
/// The item's connections that embed a password, as "svc on db.example.com". Tableau drops those at an overwrite.
Task<QStringList> readEmbeddedLogins(Site* site, ItemRef item, std::stop_token stop);
/// Empty for none.
QString passwordsWouldBeLost(const QStringList& logins);
QString inPersonalSpace();

void addRestoreFile(StepTypes& types);

} // namespace tw
