#pragma once

#include "services/domain/codec.h"
#include "services/engine/steprun.h"

namespace tw {

/// How far the server is from what a step intends.
struct Reading {
    enum class State { NotDone, PartlyDone, Done, Conflict };

    State state = State::NotDone;
    /// For a conflict or a part, what is wrong.
    QString reason;
    /// Of the item, once a step that creates one has found it.
    QString id;
    /// The item's time of change, if Tableau gives one.
    QString updatedAt;
    /// It is done, though not by this step's write.
    bool wasAlreadySo = false;
    /// What is missing was never sent, and can be now.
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
    /// To follow the step's summary.
    QString summary;
    QList<Warning> warnings;
    QList<Hazard> hazards;
    QMap<QString, Login> optionalSecrets;
    /// If not empty, the step has nothing to do and is left out of the plan. It is a note with %1 for the names of all
    /// such steps.
    QString needless;
};

/// A journalled step that is to be taken back.
struct Reversal {
    Database& database;
    const Step& step;
    /// If the step created its item: the plan's later steps on or for that item, in order. They are not taken back one
    /// by one, since the item goes.
    QList<const Step*> later;
    QString planId;
};

/// An item that a plan created, as that plan left it.
struct LeftItem {
    Values values;
    /// With those values, and its tags.
    Record record;
    std::optional<Rules> rules;
    /// If the step that was to bring those about stopped half-way: the rules before it.
    std::optional<Rules> rulesBeforeHalfStep;
    /// Its last time of change.
    QString at;
};

/// For the reversal of a step whose effect is a `Creation`.
LeftItem leftBy(const Reversal& reversal);

/// What one type of step knows. The order of work, the journal and the premises are the executor's.
class Change {
public:
    virtual ~Change() = default;

    /// Its name in the journal and in the CLI's rows.
    virtual QString action() const = 0;
    /// What a preview calls a group of such steps, if its effect does not say it well enough.
    virtual QString heading() const { return {}; }
    /// Once it is done, Tableau has only begun the work.
    virtual bool onlyStartsAJob() const { return false; }
    /// Names the members that the journal keeps.
    virtual void code(Codec& /*before*/, Codec& /*after*/) {}
    /// Visits the ids of the other items that it refers to.
    virtual void visitIds(const IdVisitor& /*visit*/) {}
    virtual Effect effect() const { return {}; }
    /// Makes it a conflict if the item has another `versionOf`, for a step that comes from an exported list.
    virtual void expectVersion(const QString& /*version*/) {}

    /// Steps that share one of these keys run in order, as do those on one item.
    virtual QStringList locks(Database& /*database*/, const Step& /*step*/) const { return {}; }
    /// Nothing may run beside it, because it changes what exists or which rules govern what.
    virtual bool runsAlone(const Step& /*step*/) const { return false; }
    /// In an undo, the later steps that refer to its item need it to have gone well.
    virtual bool isPrerequisite() const { return false; }
    /// It destroys nothing and widens nobody's access, so it goes ahead if a premise cannot be checked.
    virtual bool isHarmless() const { return false; }
    /// Whether `resume` may send it again when an earlier try has not shown.
    virtual bool mayRepeat() const { return true; }
    /// The secrets without which it cannot be sent, each named by whose password it is. In a plan that needs only one,
    /// the name may be empty.
    virtual QStringList secretNames() const { return {}; }
    bool needsSecret() const { return !secretNames().isEmpty(); }
    /// A look can find it not done although it is, so an undo takes it back either way.
    virtual bool mayTakeEffectUnseen() const { return false; }
    /// It only tries out what the steps that it needs have done. If it fails, so have they; and while the steps that
    /// need it are open, every run does them and it again, since that run may have another password.
    virtual bool isTrial() const { return false; }
    /// Taking back the steps that it needs takes it back too.
    virtual bool needsNoUndo() const { return isTrial(); }
    /// Of the connection that it changes, if that is all it changes of its item.
    virtual QString connectionId() const { return {}; }

    /// Its preview needs the server, and `foresee` is called for it.
    virtual bool hasForesight() const { return false; }
    /// Reads what the step would cost, and remembers it as what the person has seen. What it throws holds the step
    /// back, and Fault::Conflict ends it.
    virtual Task<Foresight> foresee(StepRun run);
    /// Compares the server with the step's whole intent. It comes before every send, and after it.
    virtual Task<Reading> look(StepRun run) = 0;
    /// Reads what an undo will need and the write would destroy, which is journalled before the write is sent. It may
    /// throw Fault::Conflict.
    virtual Task<> save(StepRun run);
    /// Returns a reading only if the reply proves it. Otherwise the executor looks. It may throw Fault::Conflict
    /// while it has changed nothing.
    virtual Task<std::optional<Reading>> send(StepRun run) = 0;
    /// Puts what it last saw in the cache. `written` if the step brought that about.
    virtual void keep(Store& store, const Step& step, bool written) const = 0;

    /// The steps that take it back, with what it left as their premises. None if nothing can.
    virtual QList<Step> reverse(const Reversal& /*reversal*/) const { return {}; }
    /// Sentences on what those steps leave for a person to mend.
    virtual QStringList leftAfterUndo(const Step& /*step*/) const { return {}; }
    /// The commands that make this one step, if there are any.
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
    /// As it was last read.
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

/// Visits the ids among the values, and the grantees of the rules.
void visitIdsIn(Values& values, const IdVisitor& visit);
void visitIdsIn(Rules& rules, const IdVisitor& visit);

} // namespace tw
