#pragma once

#include "services/core/text.h"
#include "services/engine/change.h"
#include "services/formats/tableaufile.h"

namespace tw {

/// Publishes a file, as a new item or over one that is there. Tableau resets whatever an overwrite does not send
/// again, so this reads that first, and puts it back.
class Publish : public ItemChange {
public:
    struct Server : FileOutline::Server {
        void code(Codec& codec);
    };

    struct Intent {
        QString file;
        /// Its name and project, and perhaps its description and tabs.
        Values values;
        QStringList hiddenSheets;
        /// To be shown, though they were hidden in the workbook that is overwritten.
        QStringList shownSheets;
        bool skipsConnectionCheck = false;
        /// The password is the step's secret.
        QString databaseUser;
        QList<Server> databaseServers;
        /// Of the file when the plan was made.
        QString gist;
        bool overwrites = false;
        /// Its description, tabs and hidden sheets take the place of those of the item that is overwritten.
        bool replacesSettings = false;
        /// That the item is to have, and not to have. Others are left alone.
        QStringList tags;
        QStringList unwantedTags;
    };

    /// The item that is overwritten, as it was when the plan was made or, later, when the file was last sent.
    struct Replaced {
        QString id;
        /// Empty if only a later revision is an objection.
        QString updatedAt;
        qint64 revision = 0;
        QString gist;
        /// What must outlast the overwrite.
        Values kept;
        QStringList hiddenSheets;

        void code(Codec& codec);
    };

    Publish() = default;
    explicit Publish(Intent intent) : m_intent(std::move(intent)) {}
    Publish(Intent intent, Replaced replaced) : m_intent(std::move(intent)), m_replaced(std::move(replaced)) {}

    QString action() const override { return "publish"; }
    QString heading() const override { return Tr::tr("Publish"); }
    void code(Codec& before, Codec& after) override;
    void visitIds(const IdVisitor& visit) override { visitIdsIn(m_intent.values, visit); }
    Effect effect() const override;
    QStringList locks(Database& database, const Step& step) const override;
    /// A workbook that is published after it may be built on it.
    bool runsAlone(const Step& step) const override { return step.item.kind() == Kind::Datasource; }
    bool needsSecret() const override { return !m_intent.databaseUser.isEmpty(); }

    Task<Reading> look(StepRun run) override;
    Task<> save(StepRun run) override;
    Task<std::optional<Reading>> send(StepRun run) override;
    void keep(Store& store, const Step& step, bool written) const override;
    QList<Step> reverse(const Reversal& reversal) const override;

protected:
    Intent& intent() { return m_intent; }
    const Intent& intent() const { return m_intent; }
    /// The item as this step left it, for a step that is to overwrite it again.
    Replaced asLeft(const Step& step) const;
    /// Notes what an overwrite must keep of the file that it replaces.
    virtual Task<> readReplacedFile(StepRun run, Record item, Replaced* replaced);
    /// Throws Fault::Conflict if the item that is overwritten has changed since `save`.
    Task<> requireStillReplaceable(StepRun run);

private:
    /// The item as the publish left it.
    struct Landed {
        QString id;
        qint64 revision = 0;
        Values values;
        std::optional<Rules> rules;

        void code(Codec& codec);
    };

    Task<Record> readTarget(StepRun run);
    Task<QString> gistOnServer(StepRun run, Record item);
    Task<bool> holdsOurFile(StepRun run, Record item);
    Task<QString> objectionToOverwriting(StepRun run, Record item);
    Task<> noteLanding(StepRun run, Record item);
    Task<Reading> lookAtLanded(StepRun run);
    Task<> sendFile(StepRun run);
    Task<Reply> upload(StepRun run, QByteArray payload, std::stop_token stop);

    Intent m_intent;
    Replaced m_replaced;
    /// When the file was last sent.
    QString m_sentAt;
    /// The `gist` and the sheets of the file that is sent.
    QString m_sentGist;
    QStringList m_sheets;
    QString m_jobId;
    std::optional<Landed> m_landed;
    // As last read.
    std::optional<QList<Record>> m_views;
    QList<ItemRef> m_connectionsWithoutPassword;
    /// A time of change, and the gist of the server's file at that time.
    std::pair<QString, QString> m_gistOnServer;
};

} // namespace tw
