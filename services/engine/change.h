#pragma once

#include "services/domain/codec.h"
#include "services/engine/steprun.h"

namespace tw {

/// The result of comparing the server with what a step intends.
struct Reading {
    enum class State { NotDone, PartlyDone, Done, Conflict };

    State state = State::NotDone;
    /// What is wrong, if the step is in conflict or only partly done.
    QString reason;
    /// The id of the new item, once a step that creates one has found it.
    QString id;
    /// When the item was last modified, if Tableau says.
    QString updatedAt;
    /// The server is as intended, but not because of this step's write.
    bool wasAlreadySo = false;
    /// The missing part of the step was never sent, and can be sent now.
    bool restIsUnsent = false;
    /// See `Step::madeIds`.
    QMap<QString, QString> madeIds;

    static Reading notDone() { return {}; }
    static Reading done(const Record& item = {}) { return {State::Done, {}, item.id(), item[field::updatedAt]}; }
    static Reading partlyDone(const QString& reason = {}) { return {State::PartlyDone, reason}; }
    static Reading conflict(const QString& reason) { return {State::Conflict, reason}; }
};

/// What the server shows of a step's consequences, before anything is sent.
struct Foresight {
    /// Text to append to the step's summary.
    QString summary;
    QList<Warning> warnings;
    QList<Hazard> hazards;
    QMap<QString, Login> optionalSecrets;
    /// If not empty, the step has nothing to do and is left out of the plan. The text becomes a note of the plan, with
    /// %1 for the names of all such steps.
    QString needless;
};

/// A journalled step that is to be undone.
struct Reversal {
    Database& database;
    const Step& step;
    /// If the step created its item: the plan's later steps on or for that item, in order. They are not undone one by
    /// one, because the undo deletes the item.
    QList<const Step*> later;
    QString planId;
};

/// An item that a plan created, as that plan left it.
struct LeftItem {
    Values values;
    /// The item's record, with `values` and its tags.
    Record record;
    std::optional<Rules> rules;
    /// If the step that was to set `rules` stopped half-way: the permission rules from before that step.
    std::optional<Rules> rulesBeforeHalfStep;
    /// When the plan last modified the item.
    QString at;
};

/// Works out how the plan left the item. The reversed step's effect must be a `Creation`.
LeftItem leftBy(const Reversal& reversal);

/// The behaviour of one type of step. The executor handles the order of work, the journal and the premises.
class Change {
public:
    virtual ~Change() = default;

    /// The name of this type of step in the journal and in the CLI's rows.
    virtual QString action() const = 0;
    /// The preview's heading for a group of such steps. If empty, the heading comes from the effect.
    virtual QString heading() const { return {}; }
    /// Whether "done" only means that Tableau has started a background job.
    virtual bool onlyStartsAJob() const { return false; }
    /// Reads or writes the members that the journal stores.
    virtual void code(Codec& /*before*/, Codec& /*after*/) {}
    /// Visits the ids of the items that the change refers to, other than the step's own.
    virtual void visitIds(const IdVisitor& /*visit*/) {}
    virtual Effect effect() const { return {}; }
    /// For a step that comes from an exported list: makes the step a conflict if the item's `versionOf` differs.
    virtual void expectVersion(const QString& /*version*/) {}

    /// Steps that share one of these keys run in order, as do those on one item.
    virtual QStringList locks(Database& /*database*/, const Step& /*step*/) const { return {}; }
    /// Whether no other step may run at the same time, because this one changes which items exist or which permissions
    /// apply to them.
    virtual bool runsAlone(const Step& /*step*/) const { return false; }
    /// Whether, in an undo, the later steps that refer to this step's item depend on its success.
    virtual bool isPrerequisite() const { return false; }
    /// Whether the step destroys nothing and widens nobody's access. Such a step goes ahead even if a premise cannot be
    /// checked.
    virtual bool isHarmless() const { return false; }
    /// Whether `resume` may send the step again when the server does not show the result of an earlier attempt.
    virtual bool mayRepeat() const { return true; }
    /// The names of the secrets that the step cannot be sent without. A name says whose password it is, and may be
    /// empty in a plan that needs only one.
    virtual QStringList secretNames() const { return {}; }
    bool needsSecret() const { return !secretNames().isEmpty(); }
    /// Whether `look` can report "not done" for a write that did take effect. An undo then reverses the step either
    /// way.
    virtual bool mayTakeEffectUnseen() const { return false; }
    /// Whether the step only tests the work of the steps that it needs. If the test fails, those steps fail too. While
    /// any step that needs the test is open, every run repeats the tested steps and the test, because that run may have
    /// a different password.
    virtual bool isTrial() const { return false; }
    /// Whether undoing the steps that this one needs undoes this one too.
    virtual bool needsNoUndo() const { return isTrial(); }
    /// Whether the views that depend on the step's item may show other numbers afterwards.
    virtual bool canChangeData() const { return false; }
    /// The id of the connection that the step changes, if it changes nothing else in its item.
    virtual QString connectionId() const { return {}; }

    /// Whether the preview must ask the server about this step by calling `foresee`.
    virtual bool hasForesight() const { return false; }
    /// Reads what the step would lose or break, and remembers that as what the person has seen. An error holds the step
    /// back; Fault::Conflict marks it as a conflict.
    virtual Task<Foresight> foresee(StepRun run);
    /// Compares the server with everything that the step intends. Called before every send and after it.
    virtual Task<Reading> look(StepRun run) = 0;
    /// Reads the data that an undo will need and the write would destroy. That data is journalled before the write is
    /// sent. May throw Fault::Conflict.
    virtual Task<> save(StepRun run);
    /// Sends the write. Returns a reading only if the reply proves the result; otherwise the executor calls `look`. May
    /// throw Fault::Conflict as long as it has changed nothing.
    virtual Task<std::optional<Reading>> send(StepRun run) = 0;
    /// Updates the cache with what was last read from the server. `written` is true if this step caused that state.
    virtual void keep(Store& store, const Step& step, bool written) const = 0;

    /// Returns the steps that undo this one. Their premises check that things are still as this step left them. Empty
    /// if the step cannot be undone.
    virtual QList<Step> reverse(const Reversal& /*reversal*/) const { return {}; }
    /// Sentences that say what the steps from `reverse` cannot restore, and a person must repair.
    virtual QStringList leftAfterUndo(const Step& /*step*/) const { return {}; }
    /// The CLI commands that would plan this one step, if there are any.
    virtual QList<CommandLine> commands(const Step& /*step*/) const { return {}; }
};

/// A change whose outcome shows in the record of the step's item.
class ItemChange : public Change {
public:
    void keep(Store& store, const Step& step, bool written) const override;

protected:
    /// Reads the item from the server. Null if it is gone.
    Task<Record> readItem(StepRun run);
    void setSeen(const Record& item) { m_seen = item; }
    /// The item as it was last read from the server.
    Record seen() const { return m_seen.value_or(Record()); }

private:
    std::optional<Record> m_seen;
};

/// Deletes the step's item.
class Deletion : public ItemChange {
public:
    Effect effect() const override { return Removal(); }
    Task<Reading> look(StepRun run) override;
    Task<std::optional<Reading>> send(StepRun run) override;
};

// Reasons for a conflict.
QString deletedMeanwhile();
QString changedSinceExport();
QString changedMeanwhile(const QString& key, const Record& current);

/// Visits the project and owner ids among the values, or the user and group ids in the permission rules.
void visitIdsIn(Values& values, const IdVisitor& visit);
void visitIdsIn(Rules& rules, const IdVisitor& visit);

} // namespace tw
