#include "services/operations/publishing/republish.h"

#include "services/domain/login.h"
#include "services/operations/common/premises.h"
#include "services/tableau/revisions.h"

#include <QDir>

namespace tw {
namespace {

/// Takes back an overwrite.
class RestoreFile : public Republish {
public:
    using Republish::Republish;

    QString action() const override { return "restore_file"; }
    QString heading() const override { return Tr::tr("Publish the saved file"); }

protected:
    Task<QString> makeFile(StepRun /*run*/, QString /*folder*/) override { co_return std::as_const(intent().file); }
};

} // namespace

void Republish::code(Codec& before, Codec& after) {
    Publish::code(before, after);
    struct Saved {
        Backup& backup;
        void code(Codec& codec) const { backup.code(codec, codec.kind()); }
    } saved{m_saved};
    before("saved", saved);
}

Task<> Republish::save(StepRun run) {
    if (intent().overwrites) {
        const Record item = seen();
        if (item[field::projectId].isEmpty()) {
            throw Error(Fault::BadInput, inPersonalSpace());
        }
        if (guardsPasswords()) {
            const QStringList logins = co_await readEmbeddedLogins(&run.site(), item.ref(), run.stop());
            if (!logins.isEmpty()) {
                throw Error(Fault::BadInput, passwordsWouldBeLost(logins));
            }
        }
        // If an earlier try has landed unnoticed, the server no longer has what an undo must bring back.
        if (!run.wasSent() || m_saved.file.isEmpty()) {
            m_saved = co_await backUp(run, item);
        }
        m_saved.file = co_await run.site().ask(locateBackup, m_saved.file);
        // In case Tableau drops them.
        for (const QString& tag : item.tags()) {
            intent().tags << (intent().unwantedTags.contains(tag) ? QStringList() : QStringList{tag});
        }
        intent().tags.removeDuplicates();
    }
    const auto folder = std::make_shared<QTemporaryDir>(backupFolder(run.site()) + "/sending");
    if (!folder->isValid()) {
        throw Error(Fault::Storage, Tr::tr("Cannot make a temporary folder: %1.").arg(folder->errorString()));
    }
    intent().file = co_await makeFile(run, folder->path());
    co_await Publish::save(run);
    if (intent().overwrites) {
        co_await requireStillReplaceable(run);
    }
    m_folder = folder;
}

Task<> Republish::readReplacedFile(StepRun run, Record item, Replaced* replaced) {
    replaced->gist = m_saved.gist;
    if (run.wasSent()) {
        co_await Publish::readReplacedFile(run, item, replaced);
    } else {
        replaced->hiddenSheets = m_saved.hiddenSheets.value_or(QStringList());
    }
}

Task<std::optional<Reading>> Republish::send(StepRun run) {
    const std::shared_ptr<QTemporaryDir> removedAfterwards = std::exchange(m_folder, {});
    co_return co_await Publish::send(run);
}

QList<Step> Republish::reverse(const Reversal& reversal) const {
    if (!intent().overwrites) {
        return Publish::reverse(reversal);
    }
    const Step& step = reversal.step;
    Intent back{.file = locateBackup(reversal.database, m_saved.file),
                .values = {{field::name, step.name}, {field::projectId, intent().values[field::projectId]}},
                .hiddenSheets = m_saved.hiddenSheets.value_or(QStringList()),
                .skipsConnectionCheck = true,
                .overwrites = true,
                .replacesSettings = intent().replacesSettings,
                .unwantedTags = intent().tags};
    back.unwantedTags.removeIf([this](const QString& tag) { return m_saved.tags.contains(tag); });
    Values left;
    for (const QString& key : QStringList{field::description, field::showTabs}) {
        if (back.replacesSettings && intent().values.has(key)) {
            back.values.set(key, m_saved.values[key]);
            left.set(key, intent().values[key]);
        }
    }
    return {
        {step.item, step.name, std::make_shared<RestoreFile>(back, asLeft(step)),
         Tr::tr("Publish it as it was, from %1.").arg(QDir::toNativeSeparators(back.file)),
         Tr::tr("Any embedded credentials must be entered again, and an extract goes back to the data that it had."),
         left.isEmpty() ? Premises() : Premises{hasValues(step.item, left)}}};
}

Publish::Intent overwriting(const Record& item) {
    return {.values = {{field::name, item.name()}, {field::projectId, item[field::projectId]}},
            .skipsConnectionCheck = true,
            .overwrites = true};
}

Task<Publish::Replaced> atLatestRevision(Site* site, Record item, std::stop_token stop) {
    const Revision latest = co_await readLatestRevision(&site->session(), item.ref(), stop);
    co_return Publish::Replaced{.id = item.id(), .revision = latest.number};
}

Task<QList<Record>> readConnections(Site* site, ItemRef item, std::stop_token stop) {
    const ListRequest request{.stream = &stream(connectionKindOf(item.kind())), .parent = item, .stop = stop};
    const WholeList list = co_await readWholeList(&site->session(), request);
    if (!list.whole) {
        throw Error(Fault::Refused, Tr::tr("Tableau counts more of its connections than it lists. Try again."));
    }
    co_return list.records;
}

Task<QStringList> readEmbeddedLogins(Site* site, ItemRef item, std::stop_token stop) {
    const QList<Record> connections = co_await readConnections(site, item, stop);
    QStringList logins;
    for (const Record& connection : connections) {
        // Also to a published source, where it lets viewers connect as the publisher.
        if (connection[field::embedPassword] == true) {
            logins << Login::of(connection).describe();
        }
    }
    logins.removeDuplicates();
    co_return logins;
}

QString passwordsWouldBeLost(const QStringList& logins) {
    return logins.isEmpty()
               ? QString()
               : Tr::tr("It would lose its embedded credentials (%1). Force it (--force), and enter them again.")
                     .arg(logins.join(", "));
}

QString inPersonalSpace() {
    return Tr::tr("It is in a personal space, to which Tableau does not let others publish. Ask its owner.");
}

void addRestoreFile(StepTypes& types) {
    types.addChange<RestoreFile>();
}

} // namespace tw
