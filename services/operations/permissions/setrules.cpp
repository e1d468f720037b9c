#include "services/operations/permissions/setrules.h"

#include "services/access/capabilities.h"
#include "services/access/rulestore.h"
#include "services/access/rulewords.h"
#include "services/core/text.h"
#include "services/operations/common/premises.h"
#include "services/tableau/permissions.h"

namespace tw {
namespace {

const QString setAction = "permission_set";
const QString resetAction = "permission_reset";
const QString restoreAction = "permission_restore";
const QString replaceAction = "permission_replace";

/// The rules of deleted users and groups, except those users and groups that the plan has yet to recreate.
Task<Rules> rulesOfGranteesThatAreGone(StepRun run, Rules rules) {
    Rules orphans;
    for (const auto& [key, mode] : std::as_const(rules).asKeyValueRange()) {
        const Stream* kind = findKind(key.granteeKind);
        const auto makesIt = [id = key.granteeId](const Step& step) { return step.placeholder == id && step.isOpen(); };
        if (mode.isEmpty() || kind == nullptr) {
            continue;
        }
        const auto [grantee, error] = co_await attempt(run.reads().item(ItemRef(kind, key.granteeId)));
        if (!error && grantee.isNull() && std::ranges::none_of(run.plan().steps, makesIt)) {
            orphans[key] = mode;
        }
    }
    co_return orphans;
}

QString describeOrphans(Kind kind, const Rules& orphans) {
    QStringList rules;
    for (const auto& [key, mode] : orphans.asKeyValueRange()) {
        rules << mode + ' ' + capabilityLabel(kindInScope(key.scope, kind), key.capability);
    }
    rules.removeDuplicates();
    if (rules.isEmpty()) {
        return {};
    }
    return joinSentences(
        {Tr::tr("These permissions cannot be restored, because their user or group has been deleted: %1.")
             .arg(rules.join(", ")),
         orphans.values().contains("Deny") ? Tr::tr("People who were denied by those rules may now have access.")
                                           : QString()});
}

class SetRules : public Change {
public:
    struct Intent {
        Rules rules;
        /// All the item's rules when the step was planned and, later, when it was sent.
        std::optional<Rules> before;
        /// The digest of the item's rules, for when `before` is not known.
        QString expected;
        /// The step is about the item's view of this name, since a republished workbook's views have new ids.
        QString view;
        /// It takes back a step that may have stopped between deleting a rule and adding its opposite.
        bool mayBeHalfway = false;
        /// It also replaces a project's defaults for virtual connections.
        bool hasVirtualDefaults = false;
        /// The former id of `view`. Only planning needs it, so it is not stored in the plan history.
        QString formerViewId;
    };

    explicit SetRules(QString action) : m_action(std::move(action)) {}
    SetRules(QString action, Intent intent) : m_action(std::move(action)), m_intent(std::move(intent)) {}

    QString action() const override { return m_action; }
    const Intent& intent() const { return m_intent; }

    void code(Codec& before, Codec& after) override {
        before("rules", m_intent.before);
        before("expected", m_intent.expected);
        before("halfway", m_intent.mayBeHalfway);
        after("rules", m_intent.rules);
        after("view", m_intent.view);
        after("virtual_defaults", m_intent.hasVirtualDefaults);
    }

    void visitIds(const IdVisitor& visit) override { visitIdsIn(m_intent.rules, visit); }

    Effect effect() const override { return edit(); }
    bool runsAlone(const Step& step) const override { return step.item.kind() == Kind::Project; }

    QStringList locks(Database& database, const Step& step) const override {
        return step.item.kind() == Kind::View ? QStringList{findRecord(database, step.item)[field::workbookId]}
                                              : QStringList();
    }

    bool hasForesight() const override { return m_action == restoreAction; }

    Task<Foresight> foresee(StepRun run) override {
        const Rules orphans = co_await rulesOfGranteesThatAreGone(run, m_intent.rules);
        co_return Foresight{.warnings = {{describeOrphans(run.step().item.kind(), orphans)}}};
    }

    Task<Reading> look(StepRun run) override {
        co_await readHolder(run);
        if (!m_now) {
            co_return Reading::conflict(deletedMeanwhile());
        }
        m_missing = changeBetween(*m_now, edit().appliedTo(*m_now));
        Rules orphans;
        if (m_action == restoreAction) {
            orphans = co_await rulesOfGranteesThatAreGone(run, m_missing);
        }
        // Tableau would refuse the whole request if one rule named a deleted user or group.
        m_missing.removeIf([&orphans](const Rules::iterator& rule) { return orphans.contains(rule.key()); });
        if (m_missing.isEmpty()) {
            co_return Reading{.state = Reading::State::Done,
                              .reason = describeOrphans(run.step().item.kind(), orphans)};
        }
        if (wereChangedByOthers(run.wasSent())) {
            co_return Reading::conflict(joinSentences({Tr::tr("Someone has changed these permissions."), lookAgain()}));
        }
        const Rules before = m_intent.before.value_or(*m_now);
        const bool hasBegun =
            std::ranges::any_of(changeBetween(before, edit().appliedTo(before)).keys(),
                                [&](const RuleKey& key) { return m_now->value(key) != before.value(key); });
        Reading reading = run.wasSent() && hasBegun ? Reading::partlyDone() : Reading::notDone();
        // The reply to a denial was lost, but it has arrived, so what was held back for it can follow.
        reading.restIsUnsent =
            hasBegun && m_isWideningUnsent && ruleWrites(m_holder, *m_now, m_missing).narrowing.isEmpty();
        co_return reading;
    }

    Task<> save(StepRun /*run*/) override {
        m_intent.before = m_now;
        co_return;
    }

    Task<std::optional<Reading>> send(StepRun run) override {
        const RuleWrites writes = ruleWrites(m_holder, *m_now, m_missing);
        m_isWideningUnsent = true;
        co_await run.writeAll(writes.narrowing);
        m_isWideningUnsent = false;
        co_await run.writeAll(writes.widening);
        co_return std::nullopt;
    }

    void keep(Store& store, const Step& step, bool written) const override {
        if (m_now) {
            if (written && !edit().replacesAll) {
                keepWhatOthersChanged(store, withoutScope(*m_now, virtualScope));
            }
            putRules(store, m_holder, withoutScope(*m_now, virtualScope));
        } else if (m_isGone && m_intent.view.isEmpty()) {
            store.remove(step.item);
        }
    }

    QList<Step> reverse(const Reversal& reversal) const override {
        const Step& step = reversal.step;
        const Rules before = m_intent.before.value_or(Rules());
        const Rules after = edit().appliedTo(before);
        const Intent back{.rules = changeBetween(after, before),
                          .before = after,
                          .view = m_intent.view,
                          .mayBeHalfway = step.status != StepStatus::Done};
        return {{step.item, step.name, std::make_shared<SetRules>(setAction, back),
                 describeRules(reversal.database, step.item.kind(), back.rules)}};
    }

    QList<CommandLine> commands(const Step& step) const override {
        if (m_action == resetAction) {
            return {{.command = "permission reset",
                     .arguments = {kindName(step.item.kind()), step.item.id},
                     .takesManyIds = true}};
        }
        return commandsThatSet(step.item, m_action == setAction && m_intent.view.isEmpty() ? m_intent.rules : Rules());
    }

private:
    RuleEdit edit() const { return {m_intent.rules, m_action != setAction, m_intent.view}; }

    /// Stored before the step's own change, so that the history has a row for each.
    void keepWhatOthersChanged(Store& store, const Rules& now) const {
        const Rules cached = cachedRulesOf(store.database(), m_holder.id);
        Rules back;
        for (const RuleKey& key : m_intent.rules.keys()) {
            back[key] = cached.value(key);
        }
        if (const Rules theirs = withChange(now, back); !changeBetween(cached, theirs).isEmpty()) {
            putRules(store, m_holder, theirs);
        }
    }

    Task<> readHolder(StepRun run) {
        m_holder = run.step().item;
        m_now.reset();
        if (!m_intent.view.isEmpty()) {
            const QList<Record> views = co_await run.readAll(Kind::View, run.step().item);
            const auto found = std::ranges::find(views, m_intent.view, &Record::name);
            if (found == views.end()) {
                co_return;
            }
            m_holder = found->ref();
        }
        const auto [rules, error] =
            co_await attempt(readRules(run.session(), m_holder, Priority::Interactive, run.stop()));
        if (error && !error->isGone()) {
            throw Error(*error);
        }
        m_isGone = error.has_value();
        if (m_isGone) {
            co_return;
        }
        Rules all = rules;
        if (m_intent.hasVirtualDefaults || !copyScope(m_intent.rules, virtualScope).isEmpty()) {
            all.insert(co_await readVirtualDefaults(run.session(), m_holder, run.stop()));
        }
        m_now = all;
    }

    bool wereChangedByOthers(bool wasSent) const {
        if (!m_intent.before) {
            return !m_intent.expected.isEmpty() && digestOf(rulesFor(m_holder.kind(), *m_now)) != m_intent.expected;
        }
        return std::ranges::any_of(m_missing.keys(), [&](const RuleKey& key) {
            const bool isHalfway = (wasSent || m_intent.mayBeHalfway) && !m_now->contains(key);
            return m_now->value(key) != m_intent.before->value(key) && !isHalfway;
        });
    }

    QString m_action;
    Intent m_intent;
    // The item and its rules, as last read from the server.
    ItemRef m_holder;
    std::optional<Rules> m_now;
    bool m_isGone = false;
    Rules m_missing;
    bool m_isWideningUnsent = false;
};

} // namespace

void SavedRules::code(Codec& codec) {
    codec.item(item);
    codec("name", name);
    codec("rules", rules);
    codec("imposed", imposed);
    codec("project_id", projectId);
    codec("workbook_id", workbookId);
    codec("virtual_defaults", hasVirtualDefaults);
}

Step setRulesStep(Database& database, const ItemRef& item, const QString& name, const Rules& current,
                  const Rules& change) {
    return {item, name, std::make_shared<SetRules>(setAction, SetRules::Intent{change, current}),
            describeRules(database, item.kind(), change)};
}

Step resetRulesStep(Database& database, const Record& item, const Rules& current, const Rules& defaults) {
    return {item.ref(), item.name(), std::make_shared<SetRules>(resetAction, SetRules::Intent{defaults, current}),
            joinSentences({Tr::tr("Reset it to the project's default permissions."),
                           describeRules(database, item.kind(), changeBetween(current, defaults))})};
}

QList<CommandLine> commandsThatSet(const ItemRef& item, const Rules& change) {
    QList<CommandLine> lines;
    for (const auto& [key, mode] : change.asKeyValueRange()) {
        lines.append({"permission set",
                      {kindName(item.kind()), item.id, key.capability, mode.isEmpty() ? "unset" : mode.toLower()},
                      {{"--" + QString(key.granteeKind).replace('_', '-'), key.granteeId}}});
        if (key.scope != ownScope) {
            lines.last().addOption("--default-for", kindName(kindInScope(key.scope, item.kind())));
        }
    }
    return lines;
}

Step restoreOverwrittenStep(const SavedRules& saved) {
    Step step{
        saved.item, saved.name,
        std::make_shared<SetRules>(restoreAction, SetRules::Intent{.rules = saved.rules,
                                                                   .expected = saved.imposed,
                                                                   .hasVirtualDefaults = saved.hasVirtualDefaults}),
        Tr::tr("Restore the permissions that it had.")};
    if (saved.projectId) {
        const ItemRef placed = saved.workbookId.isEmpty() ? saved.item : ItemRef(Kind::Workbook, saved.workbookId);
        step.premises << hasValues(placed, {{placeColumn(placed.kind()), *saved.projectId}});
    }
    return step;
}

Step restoreOnRemadeStep(const ItemRef& remade, const QString& name, const SavedRules& saved, bool hasVirtualDefaults) {
    const QString view = saved.item.kind() == Kind::View ? saved.name : QString();
    return {
        .item = remade,
        .name = name,
        .change = std::make_shared<SetRules>(
            restoreAction, SetRules::Intent{.rules = saved.rules,
                                            .view = view,
                                            .hasVirtualDefaults = hasVirtualDefaults,
                                            .formerViewId = view.isEmpty() ? QString() : saved.item.id}),
        .summary =
            view.isEmpty()
                ? Tr::tr("Restore the permissions that it had. Until then it has its project's default permissions.")
                : Tr::tr("Restore the permissions of its view %1.").arg(inQuotes(view)),
        .premises = {asCreated()}};
}

Step rulesOfNewProjectStep(Database& database, const ItemRef& project, const QString& name, const Rules& rules,
                           const GranteeLabels& newGroups) {
    return {.item = project,
            .name = name,
            .change =
                std::make_shared<SetRules>(replaceAction, SetRules::Intent{.rules = rules, .hasVirtualDefaults = true}),
            .summary = rules.isEmpty() ? Tr::tr("Leave it with no permission rules.")
                                       : describeRules(database, Kind::Project, rules, newGroups),
            .premises = {asCreated()}};
}

Rules leaveOutAllows(Database& database, Step& step,
                     const std::function<bool(const QString&, const RuleKey&)>& isUnwanted) {
    const auto* change = dynamic_cast<const SetRules*>(step.change.get());
    if (change == nullptr) {
        return {};
    }
    SetRules::Intent intent = change->intent();
    Rules leftOut;
    for (const RuleKey& key : intent.rules.keys("Allow")) {
        if (isUnwanted(intent.formerViewId.isEmpty() ? step.item.id : intent.formerViewId, key)) {
            leftOut[key] = intent.rules.take(key);
        }
    }
    if (!leftOut.isEmpty()) {
        step.summary =
            step.action() == setAction ? describeRules(database, step.item.kind(), intent.rules) : step.summary;
        step.change = std::make_shared<SetRules>(step.action(), intent);
    }
    return leftOut;
}

void addRuleSteps(StepTypes& types) {
    types.addChange<SetRules>({setAction, resetAction, restoreAction, replaceAction});
}

} // namespace tw
