#include "services/core/text.h"
#include "services/operations/common/premises.h"
#include "services/operations/projects/projectsteps.h"
#include "services/tableau/rows.h"

namespace tw {
namespace {

class CreateProject : public ItemChange {
public:
    CreateProject() = default;
    CreateProject(Values values, bool withSamples) : m_values(std::move(values)), m_withSamples(withSamples) {}

    QString action() const override { return "project_create"; }

    void code(Codec& /*before*/, Codec& after) override {
        after.columns(m_values);
        after("with_samples", m_withSamples);
        after("made_id", m_madeId);
        after("made_as", m_madeAs);
    }

    void visitIds(const IdVisitor& visit) override { visitIdsIn(m_values, visit); }
    Effect effect() const override {
        return m_madeAs ? Creation{m_madeAs->values, m_madeAs->rules} : Creation{m_values};
    }
    QStringList locks(Database& /*database*/, const Step& step) const override { return {folded(step.name)}; }

    Task<Reading> look(StepRun run) override {
        const Step& step = run.step();
        if (run.phase() == StepRun::Phase::JustSent) {
            run.reads().forgetList(Kind::Project);
        }
        const std::shared_ptr<const Listing> projects = co_await run.reads().list(Kind::Project);
        if (!step.placeholder.isEmpty() && projects->byId().contains(step.placeholder)) {
            co_return Reading::conflict(Tr::tr("The project was not deleted after all, so it is left as it is."));
        }
        Record project = projects->byId().value(m_madeId);
        for (const Record& namesake : m_madeId.isEmpty() ? projects->named(step.name) : QList<Record>()) {
            if (namesake[field::parentProjectId] == m_values[field::parentProjectId]) {
                project = namesake;
            }
        }
        if (project.isNull()) {
            co_return Reading::notDone();
        }
        const bool isOurs =
            !m_madeId.isEmpty() || (run.mayHaveCreated() && project[field::ownerId] == run.plan().ownUserId);
        const QStringList wrong = wrongValues(project, co_await run.reads().projects());
        if (m_madeId.isEmpty() && (!wrong.isEmpty() || (!isOurs && (run.wasSent() || !step.placeholder.isEmpty())))) {
            co_return Reading::conflict(
                Tr::tr("A project named %1 already exists in that location. Rename one of them.")
                    .arg(inQuotes(project.name())));
        }
        setSeen(project);
        if (isOurs) {
            co_await noteMade(run, project);
        }
        Reading reading = Reading::done(project);
        if (!wrong.isEmpty()) {
            reading.state = Reading::State::PartlyDone;
            reading.reason = Tr::tr("Tableau created the project, but its %1 is not what was requested.")
                                 .arg(project.stream().column(wrong.first())->label.toLower());
        }
        co_return reading;
    }

    Task<std::optional<Reading>> send(StepRun run) override {
        const Stream& projects = stream(Kind::Project);
        if (!m_madeId.isEmpty()) {
            if (seen().isNull() || !m_madeAs || !m_madeAs->values.differingFrom(seen()).isEmpty()) {
                throw Error(Fault::Refused,
                            Tr::tr("The project that this step created has since been changed or deleted."));
            }
            const Request mend{.method = "PUT",
                               .path = itemPath({Kind::Project, m_madeId}),
                               .body = writeXml({elementFor(projects, m_values)})};
            co_await run.write(mend);
            m_madeAs.reset();
            co_return std::nullopt;
        }
        Values given = m_values;
        for (const QString& key : m_values.keys()) {
            if (m_values[key].isEmpty()) {
                given.remove(key);
            }
        }
        Request request{.method = "POST", .path = projects.path, .body = writeXml({elementFor(projects, given)})};
        if (m_withSamples) {
            request.query.emplace_back("publishSamples", "true");
        }
        const Record reply = co_await run.writeItem(request);
        m_madeId = reply.id();
        // The reply can leave out the parent, and then only the list shows where the project is.
        if (!showsAll(reply, given)) {
            co_return std::nullopt;
        }
        setSeen(reply);
        co_await noteMade(run, reply);
        co_return Reading::done(reply);
    }

    QList<Step> reverse(const Reversal& reversal) const override { return {deleteCreatedProjectStep(reversal)}; }

    QList<CommandLine> commands(const Step& step) const override {
        return {CommandLine{"project create", {step.name}}
                    .addOption("--parent", m_values[field::parentProjectId])
                    .addOption("--description", m_values[field::description])
                    .addOption("--permissions", m_values[field::contentPermissions])
                    .addFlag("--samples", m_withSamples)};
    }

private:
    struct Made {
        Values values;
        std::optional<Rules> rules;

        void code(Codec& codec) {
            codec.columns(values);
            codec("rules", rules);
        }
    };

    QStringList wrongValues(const Record& project, const ProjectTree& tree) const {
        QStringList wrong = m_values.differingFrom(project);
        // Under another project's lock, Tableau may report any mode.
        if (tree.rulerOf(project.id()) != project.id()) {
            wrong.removeAll(QString(field::contentPermissions));
        }
        return wrong;
    }

    /// Records what an undo will compare with.
    Task<> noteMade(StepRun run, Record project) {
        if (m_madeAs) {
            co_return;
        }
        m_madeId = project.id();
        QStringList known = editableColumns(Kind::Project);
        known.removeIf([&project](const QString& key) {
            return project.value(key).isNull() && key != field::parentProjectId && key != field::description;
        });
        m_madeAs = Made{Values::of(project, known)};
        // Under another project's lock it has no rules of its own, and those of the lock may change.
        const Outcome<ProjectTree> tree = co_await attempt(run.reads().projects());
        if (!tree.error && tree.value.with(project).rulerOf(project.id()) != project.id()) {
            co_return;
        }
        if (const auto [rules, error] = co_await attempt(run.reads().rules(project.ref())); !error) {
            m_madeAs->rules = rules;
        }
    }

    Values m_values;
    bool m_withSamples = false;
    QString m_madeId;
    std::optional<Made> m_madeAs;
};

} // namespace

Step createProjectStep(const Values& values, bool withSamples, const QString& formerId) {
    return {.item = {&stream(Kind::Project)},
            .name = values[field::name],
            .change = std::make_shared<CreateProject>(values, withSamples),
            .summary = Tr::tr("Create the project %1.").arg(inQuotes(values[field::name])),
            .placeholder = formerId};
}

Step deleteCreatedProjectStep(const Reversal& reversal) {
    const Step& step = reversal.step;
    const LeftItem left = leftBy(reversal);
    Step back = deleteProjectStep(step.item, left.values.valueOr(field::name, step.name), std::nullopt, true);
    back.premises = {hasValues(step.item, left.values)};
    back.premises << hasRulesAsLeft(step, left);
    return back;
}

void addCreateProjectStep(StepTypes& types) {
    types.addChange<CreateProject>();
}

} // namespace tw
