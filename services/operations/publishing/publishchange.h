#pragma once

#include "services/engine/steptypes.h"
#include "services/operations/publishing/aftercare.h"
#include "services/operations/publishing/hazards.h"
#include "services/operations/publishing/replaced.h"

#include <QTemporaryDir>

namespace tw {

/// The names of the steps that publish a file, which differ only in their `FileOrigin`.
namespace publishing {

inline const QString publish = "publish";
inline const QString promote = "promote";
inline const QString repoint = "repoint";
inline const QString revert = "revert";
inline const QString restoreFile = "restore_file";

} // namespace publishing

/// The only way to publish a file, as a new item or over an existing one. An overwrite is checked for risks, backs up
/// the file and the inventory that it replaces, and afterwards restores what Tableau dropped.
class Publish : public ItemChange {
public:
    explicit Publish(QString action, PublishIntent intent = {}, Replaced replaced = {});

    /// Keeps something alive for as long as the plan that was made with it, such as the folder of its file.
    void hold(std::shared_ptr<void> resource) { m_held = std::move(resource); }

    QString action() const override { return m_action; }
    QString heading() const override;
    bool canChangeData() const override { return m_intent.overwrites; }
    void code(Codec& before, Codec& after) override;
    void visitIds(const IdVisitor& visit) override;
    Effect effect() const override;
    QStringList locks(Database& database, const Step& step) const override;
    /// A data source is published alone, because a later step may publish a workbook that uses it.
    bool runsAlone(const Step& step) const override { return step.item.kind() == Kind::Datasource; }
    QStringList secretNames() const override;

    bool hasForesight() const override { return true; }
    Task<Foresight> foresee(StepRun run) override;
    Task<Reading> look(StepRun run) override;
    Task<> save(StepRun run) override;
    Task<std::optional<Reading>> send(StepRun run) override;
    void keep(Store& store, const Step& step, bool written) const override;
    QList<Step> reverse(const Reversal& reversal) const override;

private:
    /// The file to be published, compared with the item as it is now.
    struct Comparison {
        Overwritten overwritten;
        ComingFile coming;
        Assessment assessment;
        /// The sheets that the request names as hidden.
        QStringList hiddenSheets;
        Republication republication;
        /// The keys of the belongings that the publish puts at risk.
        QStringList keys;
    };

    // In publishexam.cpp: before anything is sent.
    Task<Comparison> compare(StepRun run, FileWish wish, Inventory inventory);
    void compareViews(Comparison& comparison) const;
    Task<> prepareFile(StepRun run, Record item, Backup backup);
    Values columnsToKeep(const Record& item) const;
    Task<QString> objectionToOverwriting(StepRun run, Record item) const;
    /// Throws Fault::Conflict if the item has changed since it was saved.
    Task<> requireReplaceable(StepRun run) const;

    Task<bool> holdsOurFile(StepRun run, Record item);
    Task<> noteLanding(StepRun run, Record item);
    Task<Reading> lookAtLanded(StepRun run);
    Task<> noteLogins(StepRun run, Record item);
    QByteArray payload(const Step& step) const;

    // In publishundo.cpp.
    Step deletionOfNew(const Reversal& reversal) const;
    Step restorationOfFile(const Reversal& reversal) const;

    QString m_action;
    PublishIntent m_intent;
    Replaced m_replaced;
    /// From the preview: the publish's effect on access, and the keys of the belongings that it puts at risk.
    Republication m_republication;
    std::optional<QStringList> m_known;
    /// Set for a plan of record format 7 that was made with --force.
    bool m_wasForced = false;

    // Recorded just before the file was last sent.
    Backup m_saved;
    QString m_sentAt;
    QString m_sentGist;
    QStringList m_reverseHazards;
    /// The connections' accounts, first as the file has them and, once they have been read back, as Tableau has them.
    std::optional<ItemLogins> m_leftLogins;
    std::optional<Landed> m_landed;

    // These last only for this run, and are not stored in the plan history.
    std::shared_ptr<void> m_held;
    std::shared_ptr<QTemporaryDir> m_folder;
    QString m_file;
    QStringList m_hiddenSheets;
    std::optional<QList<Record>> m_views;
    std::unique_ptr<Aftercare> m_aftercare;
};

/// A step that overwrites the item in its current project. The preview adds what the overwrite changes.
Step overwriteStep(const QString& action, const Record& item, PublishIntent intent, const QString& summary);

/// The warning for an overwrite whose file has no extract. Empty if the item has none either.
QString extractWarning(const Record& overwritten);

void addPublishSteps(StepTypes& types);

} // namespace tw
