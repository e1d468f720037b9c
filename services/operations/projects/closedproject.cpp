// Tableau hands every new project the rules of its parent or of the default project, and has no call that avoids it. So
// this step creates an empty project under a name that says nothing, removes those rules, and only then names it.

#include "services/core/text.h"
#include "services/operations/common/premises.h"
#include "services/operations/content/editchange.h"
#include "services/operations/projects/projectsteps.h"
#include "services/tableau/permissions.h"
#include "services/tableau/rows.h"

namespace tw {
namespace {

QString projectNameIsTaken(const QString& name) {
    return Tr::tr("A project named %1 already exists in that location. Choose another name.").arg(inQuotes(name));
}

class CreateClosedProject : public ItemChange {
public:
    CreateClosedProject() = default;
    explicit CreateClosedProject(Values values)
        : m_values(std::move(values)), m_workingName("Being set up " + newId().left(8)) {}

    QString action() const override { return "project_create_closed"; }
    void code(Codec& before, Codec& after) override {
        before("handed", m_handed);
        after.columns(m_values);
        after("working_name", m_workingName);
        after("made_id", m_madeId);
        after("owner", m_ownerId);
        after("half_made", m_isHalfMade);
    }
    void visitIds(const IdVisitor& visit) override { visitIdsIn(m_values, visit); }
    bool runsAlone(const Step& /*step*/) const override { return true; }

    Effect effect() const override {
        Values values = m_isHalfMade ? workingValues() : m_values;
        if (!m_ownerId.isEmpty()) {
            values.set(field::ownerId, m_ownerId);
        }
        return Creation{values, m_isHalfMade ? std::nullopt : std::optional(Rules())};
    }

    Task<Reading> look(StepRun run) override {
        if (run.hasJustSent()) {
            run.reads().forgetList(Kind::Project);
        }
        const std::shared_ptr<const Listing> projects = co_await run.reads().list(Kind::Project);
        Record namesake;
        for (const Record& each : projects->named(m_values[field::name])) {
            namesake = each[field::parentProjectId] == m_values[field::parentProjectId] ? each : namesake;
        }
        // Tableau's list shows a new project only after a moment.
        Record project =
            m_madeId.isEmpty() ? projects->named(m_workingName).value(0) : projects->byId().value(m_madeId, seen());
        if (project.isNull() && m_madeId.isEmpty() && run.mayHaveCreated() &&
            namesake[field::ownerId] == run.plan().ownUserId) {
            project = namesake;
        }
        if (project.isNull()) {
            co_return namesake.isNull() ? Reading::notDone() : Reading::conflict(projectNameIsTaken(namesake.name()));
        }
        const bool isWhole = m_values.differingFrom(project).isEmpty();
        if (!isWhole && !workingValues().differingFrom(project).isEmpty()) {
            co_return Reading::conflict(
                Tr::tr("Someone has changed the project %1 while it was being set up.").arg(inQuotes(project.name())));
        }
        note(project, run);
        Reading reading = Reading::done(project);
        if (!isWhole) {
            reading.state = Reading::State::PartlyDone;
            reading.reason = Tr::tr("The project is still called %1, and may still have the permissions that Tableau "
                                    "gives to a new project.")
                                 .arg(inQuotes(m_workingName));
            reading.restIsUnsent = run.phase() == StepRun::Phase::JustSent;
        }
        co_return reading;
    }

    Task<> save(StepRun run) override {
        const ProjectTree tree = co_await run.reads().projects();
        if (const QString model = tree.templateFor(m_values[field::parentProjectId]); !model.isEmpty()) {
            m_handed = co_await readRulesOfProject(run.session(), model, run.stop());
        }
    }

    Task<std::optional<Reading>> send(StepRun run) override {
        const bool isNew = m_madeId.isEmpty();
        if (isNew) {
            Values given = workingValues();
            for (const QString& key : given.keys()) {
                if (given[key].isEmpty()) {
                    given.remove(key);
                }
            }
            const Stream& projects = stream(Kind::Project);
            const Request request{
                .method = "POST", .path = projects.path, .body = writeXml({elementFor(projects, given)})};
            const Record reply = co_await run.writeItem(request);
            if (reply.isNull()) {
                co_return std::nullopt;
            }
            // The reply can leave out the parent.
            note(given.appliedTo(reply), run);
        }
        const ItemRef made(Kind::Project, m_madeId);
        const Rules rules = co_await readRulesOfProject(run.session(), m_madeId, run.stop());
        const Rules removal = changeBetween(rules, {});
        const auto wasHanded = [&](const RuleKey& key) { return m_handed->value(key) == rules[key]; };
        if (!isNew && m_handed && !std::ranges::all_of(removal.keys(), wasHanded)) {
            throw Error(Fault::Conflict,
                        Tr::tr("Someone has set permissions on the project %1 while it was being set up.")
                            .arg(inQuotes(m_workingName)));
        }
        const RuleWrites writes = ruleWrites(made, rules, removal);
        co_await run.writeAll(writes.narrowing);
        co_await run.writeAll(writes.widening);
        const Rules left = co_await readRulesOfProject(run.session(), m_madeId, run.stop());
        if (!changeBetween(left, {}).isEmpty()) {
            throw Error(Fault::Refused,
                        Tr::tr("Tableau kept some of the permissions that it gave to the new project."));
        }
        const Record halfMade = workingValues().appliedTo(Record(made, m_workingName));
        Values naming{{field::name, m_values[field::name]}, {field::description, m_values[field::description]}};
        const Request request = co_await updateRequest(run, halfMade, naming);
        const Record reply = co_await run.writeItem(request);
        if (!showsAll(reply, naming)) {
            co_return std::nullopt;
        }
        note(m_values.appliedTo(reply), run);
        co_return Reading::done(reply);
    }

    QList<Step> reverse(const Reversal& reversal) const override { return {deleteCreatedProjectStep(reversal)}; }

private:
    Values workingValues() const {
        return Values(m_values).set(field::name, m_workingName).set(field::description, {});
    }

    void note(const Record& project, const StepRun& run) {
        setSeen(project);
        m_madeId = project.id();
        m_ownerId = run.plan().ownUserId;
        m_isHalfMade = project.name() == m_workingName;
    }

    Values m_values;
    QString m_workingName;
    /// The rules that Tableau was to give it. Not set if the default project cannot be identified.
    std::optional<Rules> m_handed;
    QString m_madeId;
    QString m_ownerId;
    bool m_isHalfMade = false;
};

} // namespace

Step createClosedProjectStep(const Values& values, const QString& placeholder) {
    return {.item = {&stream(Kind::Project)},
            .name = values[field::name],
            .change = std::make_shared<CreateClosedProject>(values),
            .summary = Tr::tr("Create the project %1. For a moment it has another name, and the permissions that "
                              "Tableau gives to a new project.")
                           .arg(inQuotes(values[field::name])),
            .placeholder = placeholder};
}

void requireFreeProjectName(const ProjectTree& tree, const QString& parentId, const QString& name) {
    if (name.trimmed().isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("A project needs a name."));
    }
    requireXmlText(name, Tr::tr("name"));
    for (const QString& id : tree.childrenOf(parentId)) {
        if (folded(tree.project(id).name()) == folded(name)) {
            throw Error(Fault::BadInput, projectNameIsTaken(tree.project(id).name()));
        }
    }
}

void requireNoUnfinishedCopy(Database& database, const ProjectTree& tree, const QString& parentId,
                             const QString& name) {
    database.each(R"(
        SELECT plan_id, "after" ->> 'working_name', "after" ->> 'made_id' FROM journal_rows j
        WHERE action = 'project_create_closed' AND fold(name) = fold(?)
            AND EXISTS (SELECT 1 FROM journal_rows WHERE plan_id = j.plan_id AND status NOT IN ('done', 'skipped', 'conflict')))",
                  {name}, [&](const QString& planId, const QString& workingName, const QString& madeId) {
                      if (std::ranges::any_of(tree.childrenOf(parentId), [&](const QString& id) {
                              return id == madeId || tree.project(id).name() == workingName;
                          })) {
                          throw Error(
                              Fault::BadInput,
                              Tr::tr("The plan %1 began to make %2, and did not finish. Resume or undo that plan.")
                                  .arg(planId, inQuotes(name)));
                      }
                  });
}

void addClosedProjectStep(StepTypes& types) {
    types.addChange<CreateClosedProject>();
}

} // namespace tw
