#pragma once

#include "services/access/projecttree.h"
#include "services/plans/plan.h"
#include "services/site.h"

namespace tw {

/// A step's item as the server has it.
struct Seen {
    /// Null if it does not exist.
    Record item;
    /// What else the step is about, such as the item's rules.
    QJsonObject more;
    /// What a write yielded, such as a job's id. It joins the step's `after`.
    QJsonObject result;
    /// Why the write turned out to be needless, if it did.
    QString needless;
};

/// The server's projects, read once for all the steps that ask, until a step changes them.
class SharedProjects {
public:
    Task<ProjectTree> get(Site* site, std::stop_token stop);
    void forget() { m_tree.reset(); }

private:
    Gate m_reading{1};
    std::optional<ProjectTree> m_tree;
};

/// One step under way.
struct StepCall {
    Site* site = nullptr;
    Step step;
    std::stop_token stop;
    SharedProjects* projects = nullptr;
    std::function<void(qint64 done, qint64 total)> onBytes;
    /// Ends a file's transfer early.
    std::stop_token halt;

    /// Sends it once, as a write.
    Task<Reply> write(Request request) const;
    /// Likewise, and returns the item of the step's kind that the reply holds, if it holds one.
    Task<std::optional<Seen>> writeItem(Request request) const;
    /// Goes on after a lost reply, and then throws that.
    Task<std::optional<Seen>> writeAll(QList<Request> requests) const;
};

/// What one kind of step knows. Checking, journalling, reading back and storing are the executor's.
class Action {
public:
    virtual ~Action() = default;

    virtual Task<Seen> read(StepCall call) const;
    /// Whether the item is as the step would leave it.
    virtual bool isInEffect(const Step& step, const Seen& current) const = 0;
    /// Why the step must not go ahead, or nothing. Asked even if it is in effect already.
    virtual Task<QString> conflict(StepCall call, Seen current) const;
    /// What an undo will need and the write would destroy. It joins `before` in the journal first.
    virtual Task<QJsonObject> save(StepCall call, Seen current) const;
    /// Returns the item as the write's reply shows it, or nothing if the reply does not.
    virtual Task<std::optional<Seen>> send(StepCall call, Seen current) const = 0;
    /// Puts what was seen in the cache. `written` if the step brought it about.
    virtual void keep(Store& store, const Step& step, const Seen& seen, bool written) const;
    /// The steps that take it back; none if nothing can.
    virtual QList<Step> reverse(Database& database, const Step& step) const = 0;
    /// Whether `resume` may send it again when an earlier try has not shown.
    virtual bool mayRepeat() const { return true; }
};

/// By `Step::action`.
using ActionTable = QHash<QString, std::shared_ptr<const Action>>;

ActionTable tagActions();
ActionTable projectActions();
ActionTable editActions();
ActionTable ruleActions();
ActionTable peopleActions();
ActionTable jobActions();
ActionTable publishActions();
ActionTable webhookActions();
ActionTable deletionActions();

/// Throws for an action of a later version.
const Action& actionFor(const Step& step);

/// Deletes the step's item.
class DeleteAction : public Action {
public:
    bool isInEffect(const Step& /*step*/, const Seen& current) const override { return current.item.isNull(); }
    Task<QString> conflict(StepCall call, Seen current) const override;
    Task<std::optional<Seen>> send(StepCall call, Seen current) const override;
    QList<Step> reverse(Database& /*database*/, const Step& /*step*/) const override { return {}; }
};

/// For `Action::conflict`.
QString deletedMeanwhile();
QString changedMeanwhile(const QString& key, const Record& current);

} // namespace tw
