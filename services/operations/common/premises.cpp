#include "services/operations/common/premises.h"

#include "services/access/capabilities.h"
#include "services/access/rulestore.h"
#include "services/core/text.h"

namespace tw {
namespace {

class HasValues : public Premise {
public:
    HasValues() = default;
    HasValues(ItemRef item, Values values, QString name)
        : m_item(std::move(item)), m_values(std::move(values)), m_name(std::move(name)) {}

    QString name() const override { return "has_values"; }

    void code(Codec& codec) override {
        codec.item(m_item);
        codec.columns(m_values, m_item.kind());
        codec("called", m_name);
    }

    void visitIds(const IdVisitor& visit) override {
        visit(m_item.id);
        visitIdsIn(m_values, visit);
    }

    Task<QString> objection(StepRun run) const override {
        const Record item = co_await run.reads().item(m_item);
        const QStringList differing = item.isNull() ? QStringList() : m_values.differingFrom(item);
        if (!item.isNull() && differing.isEmpty()) {
            co_return QString();
        }
        const QString what = item.isNull() ? deletedMeanwhile() : changedMeanwhile(differing.first(), item);
        co_return m_name.isEmpty() ? what : Tr::tr("%1 %2: %3").arg(m_item.stream->singular, inQuotes(m_name), what);
    }

private:
    ItemRef m_item;
    Values m_values;
    QString m_name;
};

class GovernedBy : public Premise {
public:
    GovernedBy() = default;
    GovernedBy(QString projectId, QString lockId) : m_projectId(std::move(projectId)), m_lockId(std::move(lockId)) {}

    QString name() const override { return "governed_by"; }

    void code(Codec& codec) override {
        codec("project_id", m_projectId);
        codec("lock_id", m_lockId);
    }

    void visitIds(const IdVisitor& visit) override {
        visit(m_projectId);
        visit(m_lockId);
    }

    Task<QString> objection(StepRun run) const override {
        const Record project = co_await run.reads().item(ItemRef(Kind::Project, m_projectId));
        if (project.isNull()) {
            co_return Tr::tr("Someone has deleted the destination project.");
        }
        const ProjectTree tree = co_await run.reads().projects();
        const QString lock = tree.lockOver(m_projectId);
        const QStringList involved = tree.lineOf(m_projectId) << m_lockId;
        if (lock == m_lockId ||
            std::ranges::any_of(involved, [&run](const QString& id) { return changesLocks(run, id); })) {
            co_return QString();
        }
        // So that the next preview is right.
        const auto stored = run.site().cache().write([tree, id = m_projectId](Store& store) {
            for (const QString& each : tree.lineOf(id)) {
                store.put(tree.project(each));
            }
        });
        co_await stored;
        const QString path = inQuotes(tree.pathOf(m_projectId));
        co_return joinSentences(
            {lock.isEmpty()
                 ? Tr::tr("%1 is no longer locked, so different permissions would apply there.").arg(path)
                 : Tr::tr("%1 has come under the lock of the project %2, whose permissions would apply there.")
                       .arg(path, inQuotes(tree.pathOf(lock))),
             lookAgain()});
    }

private:
    /// Whether the plan itself has moved, locked or unlocked the project, which its preview has allowed for.
    static bool changesLocks(const StepRun& run, const QString& id) {
        return !id.isEmpty() && std::ranges::any_of(run.plan().stepsByItem.value(id), [&run](qsizetype index) {
            const Effect effect = run.plan().steps[index].effect();
            return index < run.index() && run.plan().steps[index].mayHaveTakenEffect() &&
                   std::holds_alternative<ItemEdit>(effect) && std::get<ItemEdit>(effect).relocates();
        });
    }

    QString m_projectId;
    QString m_lockId;
};

class LiesWithin : public Premise {
public:
    explicit LiesWithin(QString projectId = {}, QStringList butNot = {})
        : m_projectId(std::move(projectId)), m_butNot(std::move(butNot)) {}

    QString name() const override { return "lies_within"; }

    void code(Codec& codec) override {
        codec("project_id", m_projectId);
        codec("but_not", m_butNot);
    }

    Task<QString> objection(StepRun run) const override {
        const Record item = co_await run.reads().item(run.step().item);
        // Before API 3.23, a virtual connection cannot be asked for its project.
        if (item.isNull()) {
            co_return QString();
        }
        const ProjectTree tree = co_await run.reads().projects();
        const QString place = item.kind() == Kind::Project ? item.id() : item[field::projectId];
        if (tree.nearestAmong(place, m_butNot + QStringList{m_projectId}) == m_projectId) {
            co_return QString();
        }
        co_return joinSentences({Tr::tr("Someone has moved it: it is now in %1.")
                                     .arg(place.isEmpty() ? Tr::tr("a personal space") : inQuotes(tree.pathOf(place))),
                                 lookAgain()});
    }

private:
    QString m_projectId;
    QStringList m_butNot;
};

class HasRules : public Premise {
public:
    HasRules() = default;
    HasRules(ItemRef holder, QString name, QString scope, const Rules& rules)
        : m_holder(std::move(holder)), m_name(std::move(name)), m_scope(std::move(scope)),
          m_digest(digestInScope(rules)) {}

    QString name() const override { return "has_rules"; }

    void code(Codec& codec) override {
        codec.item(m_holder);
        codec("called", m_name);
        codec("scope", m_scope);
        codec("digest", m_digest);
    }

    void visitIds(const IdVisitor& visit) override { visit(m_holder.id); }

    Task<QString> objection(StepRun run) const override {
        // The preview has allowed for the plan's own changes to the holder.
        if (m_holder != run.step().item && run.planHasChanged(m_holder.id)) {
            co_return QString();
        }
        const Rules rules = co_await run.reads().rules(m_holder);
        if (digestInScope(rules) == m_digest) {
            co_return QString();
        }
        // So that the next preview is right.
        const auto stored =
            run.site().cache().write([holder = m_holder, rules](Store& store) { putRules(store, holder, rules); });
        co_await stored;
        const bool areDefaults = !m_scope.isEmpty() && m_scope != ownScope;
        co_return joinSentences({(areDefaults ? Tr::tr("Someone has changed the default permissions of %1.")
                                              : Tr::tr("Someone has changed the permissions of %1."))
                                     .arg(inQuotes(m_name)),
                                 lookAgain()});
    }

private:
    QString digestInScope(const Rules& rules) const {
        return digestOf(m_scope.isEmpty() ? rules : copyScope(rules, m_scope));
    }

    ItemRef m_holder;
    QString m_name;
    QString m_scope;
    QString m_digest;
};

/// Each of the item's rules is as it was before a step that stopped half-way, or as that step wanted it.
class HasRulesBetween : public Premise {
public:
    explicit HasRulesBetween(Rules before = {}, Rules wanted = {})
        : m_before(std::move(before)), m_wanted(std::move(wanted)) {}

    QString name() const override { return "has_rules_between"; }

    void code(Codec& codec) override {
        codec("before", m_before);
        codec("wanted", m_wanted);
    }

    Task<QString> objection(StepRun run) const override {
        const Rules now = co_await run.reads().rules(run.step().item);
        const bool isOurs = std::ranges::all_of(now.keys() + m_before.keys(), [&](const RuleKey& key) {
            // A rule is deleted before its opposite is added.
            return now.value(key) == m_before.value(key) || now.value(key) == m_wanted.value(key) ||
                   (!now.contains(key) && m_before.value(key) != m_wanted.value(key));
        });
        co_return isOurs
            ? QString()
            : joinSentences(
                  {Tr::tr("Someone has changed the permissions of %1.").arg(inQuotes(run.step().name)), lookAgain()});
    }

private:
    Rules m_before;
    Rules m_wanted;
};

class AsCreated : public Premise {
public:
    QString name() const override { return "as_created"; }

    Task<QString> objection(StepRun run) const override {
        const Step& step = run.step();
        const qsizetype creator = run.plan().stepsByItem.value(step.item.id).value(0, run.index());
        const Effect effect = run.plan().steps[creator].effect();
        const auto* creation = std::get_if<Creation>(&effect);
        // Once this step has been sent, it has values of its own to compare.
        if (creation == nullptr || run.plan().doneNow.contains(creator) || run.wasSent()) {
            co_return QString();
        }
        const Effect own = step.effect();
        if (const auto* edit = std::get_if<ItemEdit>(&own)) {
            const Record item = co_await run.reads().item(step.item);
            const QStringList changed = creation->values.differingFrom(item);
            for (const QString& key : edit->after.differingFrom(item)) {
                if (changed.contains(key)) {
                    co_return changedMeanwhile(key, item);
                }
            }
        }
        const auto* rules = std::get_if<RuleEdit>(&own);
        if (rules == nullptr || !creation->rules) {
            co_return QString();
        }
        const bool areAsCreated = co_await hasRulesAsCreated(run, rules->view, *creation->rules);
        co_return areAsCreated ? QString() : Tr::tr("Someone has set its permissions since the plan created it.");
    }

private:
    /// A view has either the rules that its workbook started with, or those that the plan has given the workbook since.
    static Task<bool> hasRulesAsCreated(StepRun run, QString viewName, Rules created) {
        const Rules ofItem = co_await run.reads().rules(run.step().item);
        if (viewName.isEmpty()) {
            co_return digestOf(ofItem) == digestOf(created);
        }
        const QList<Record> views = co_await run.readAll(Kind::View, run.step().item);
        const auto view = std::ranges::find(views, viewName, &Record::name);
        if (view == views.end()) {
            co_return true;
        }
        const Rules ofView = co_await run.reads().rules(view->ref());
        const QStringList ours{digestOf(rulesFor(Kind::View, created)), digestOf(rulesFor(Kind::View, ofItem))};
        co_return ours.contains(digestOf(rulesFor(Kind::View, ofView)));
    }
};

class HasVersion : public Premise {
public:
    explicit HasVersion(QString version = {}) : m_version(std::move(version)) {}

    QString name() const override { return "has_version"; }
    void code(Codec& codec) override { codec("version", m_version); }
    bool isEssential() const override { return true; }

    Task<QString> objection(StepRun run) const override {
        if (run.wasSent() || run.planHasChanged(run.step().item.id)) {
            co_return QString();
        }
        const Record item = co_await run.readOwnItem();
        if (item.isNull()) {
            co_return deletedMeanwhile();
        }
        co_return versionOf(item) == m_version ? QString() : changedSinceExport();
    }

private:
    QString m_version;
};

} // namespace

std::shared_ptr<Premise> hasValues(const ItemRef& item, const Values& values, const QString& name) {
    return std::make_shared<HasValues>(item, values, name);
}

std::shared_ptr<Premise> governedBy(const QString& projectId, const QString& lockId) {
    return std::make_shared<GovernedBy>(projectId, lockId);
}

std::shared_ptr<Premise> liesWithin(const QString& projectId, const QStringList& butNot) {
    return std::make_shared<LiesWithin>(projectId, butNot);
}

Premises hasRulesAsLeft(const Step& creation, const LeftItem& left) {
    if (!left.rules) {
        return {};
    }
    const Rules rules = withoutScope(*left.rules, virtualScope);
    return {left.rulesBeforeHalfStep ? std::make_shared<HasRulesBetween>(*left.rulesBeforeHalfStep, rules)
                                     : hasRules(creation.item, creation.name, {}, rules)};
}

std::shared_ptr<Premise> hasRules(const ItemRef& holder, const QString& name, const QString& scope,
                                  const Rules& rules) {
    return std::make_shared<HasRules>(holder, name, scope, rules);
}

std::shared_ptr<Premise> asCreated() {
    return std::make_shared<AsCreated>();
}

std::shared_ptr<Premise> hasVersion(const QString& version) {
    return std::make_shared<HasVersion>(version);
}

void addCommonPremises(StepTypes& types) {
    types.addPremise<HasVersion>();
    addNamePremise(types);
    types.addPremise<HasValues>();
    types.addPremise<GovernedBy>();
    types.addPremise<LiesWithin>();
    types.addPremise<HasRules>();
    types.addPremise<HasRulesBetween>();
    types.addPremise<AsCreated>();
}

QString lookAgain() {
    return Tr::tr("Check what has changed before you try again.");
}

} // namespace tw
