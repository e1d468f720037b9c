#include "services/core/text.h"
#include "services/domain/counting.h"
#include "services/operations/common/premises.h"
#include "services/operations/content/edit.h"
#include "services/operations/projects/projectsteps.h"
#include "services/operations/publishing/deletion.h"
#include "services/operations/publishing/restoresteps.h"
#include "services/tableau/permissions.h"

namespace tw {
namespace {

struct SavedProject {
    QString id;
    Values values;
    /// Nothing if the lock of a project above governed it.
    std::optional<Rules> rules;
    /// The rules include its defaults for virtual connections.
    bool hasVirtualDefaults = false;

    void code(Codec& codec) {
        codec("id", id);
        codec.columns(values, Kind::Project);
        codec("rules", rules);
        codec("virtual_defaults", hasVirtualDefaults);
    }
};

struct SavedContent {
    ItemRef item;
    Backup backup;

    void code(Codec& codec) {
        codec.item(item);
        backup.code(codec, item.kind());
    }
};

/// Leaves out the readers that are deleted with the project.
Inventory withoutReadersIn(Inventory inventory, const Holdings& holdings) {
    inventory.belongings.removeIf([&holdings](const Belonging& each) {
        return each.part == part::reader && std::ranges::any_of(holdings.content, [&each](const Record& item) {
                   return each.item.id.isEmpty() ? item.kind() == each.item.kind() && item.name() == each.name
                                                 : item.id() == each.item.id;
               });
    });
    return inventory;
}

Task<> takeInventoryInto(StepRun run, Record item, const Holdings* holdings, Inventory* into) {
    const Inventory inventory = co_await takeInventory(run, item, Extent::Preview);
    *into = withoutReadersIn(inventory, *holdings);
}

/// One for each item of the content.
Task<QList<Inventory>> previewInventories(StepRun run, Holdings holdings) {
    QList<Inventory> inventories(holdings.content.size());
    auto taking = forEachIndex(inventories.size(), run.site().connection().parallel, [&](qsizetype index) {
        return takeInventoryInto(run, holdings.content[index], &holdings, &inventories[index]);
    });
    co_await taking;
    co_return inventories;
}

class DeleteProject : public Deletion {
public:
    DeleteProject() = default;
    DeleteProject(QString name, std::optional<QStringList> contents, bool backsUp)
        : m_name(std::move(name)), m_contents(std::move(contents)), m_backsUp(backsUp) {}

    QString action() const override { return "project_delete"; }

    void code(Codec& before, Codec& /*after*/) override {
        before("name", m_name);
        before("contents", m_contents);
        before("backs_up", m_backsUp);
        before("known", m_known);
        before("lock_id", m_lockOverParent);
        before("projects", m_projects);
        before("backups", m_content);
    }

    bool runsAlone(const Step& /*step*/) const override { return true; }

    bool hasForesight() const override { return !m_contents.value_or(QStringList()).isEmpty(); }

    Task<Foresight> foresee(StepRun run) override {
        const Holdings holdings = co_await readPreviewedHoldings(run);
        const auto [inventories, error] = co_await attempt(previewInventories(run, holdings));
        if (error && (m_backsUp || error->fault() == Fault::Cancelled)) {
            throw Error(*error);
        }
        Inventory all;
        m_known.clear();
        for (qsizetype index = 0; index < inventories.size(); ++index) {
            all.belongings << inventories[index].belongings;
            all.doubts << inventories[index].doubts;
            m_known[holdings.content[index].id()] = inventories[index].keys();
        }
        Foresight foresight{.warnings = lossWarnings(all, m_backsUp)};
        if (error) {
            foresight.warnings.append(
                {Tr::tr("Could not check what depends on the project's contents. %1").arg(error->message())});
        }
        if (!holdings.virtualConnections.isEmpty()) {
            QStringList names;
            std::ranges::transform(holdings.virtualConnections, std::back_inserter(names),
                                   [](const Record& each) { return inQuotes(each.name()); });
            const bool isSure = holdings.knowsWhereVirtualConnectionsAre();
            foresight.warnings.prepend(
                {(isSure ? Tr::tr("Undo cannot restore these virtual connections, and anything that uses them will "
                                  "stop working: %1.")
                         : Tr::tr("This server does not say which project these virtual connections are in. Any that "
                                  "are in this project will be deleted permanently: %1."))
                     .arg(names.join(", "))});
        }
        co_return foresight;
    }

    Task<Reading> look(StepRun run) override {
        const Reading reading = co_await Deletion::look(run);
        if (!seen().isNull() && seen().name() != m_name) {
            co_return Reading::conflict(changedMeanwhile(field::name, seen()));
        }
        co_return reading;
    }

    Task<> save(StepRun run) override {
        const Holdings holdings = co_await readPreviewedHoldings(run);
        if (!m_backsUp) {
            QList<Inventory> inventories;
            if (!m_known.isEmpty()) {
                inventories = co_await previewInventories(run, holdings);
            }
            for (qsizetype index = 0; index < inventories.size(); ++index) {
                requireAsPreviewed(holdings.content[index].id(), inventories[index]);
            }
            co_return;
        }
        if (!holdings.certain) {
            throw Error(Fault::Malformed, Tr::tr("Tableau's lists are incomplete, so not everything in the project can "
                                                 "be backed up. Try again later."));
        }
        const ProjectTree tree = co_await run.reads().projects();
        m_lockOverParent = tree.lockOver(seen()[field::parentProjectId]);
        const QList<Record> projects = QList<Record>{seen()} + holdings.projects;
        m_projects = QList<SavedProject>(projects.size());
        m_content = QList<SavedContent>(holdings.content.size());
        const int parallel = run.site().connection().parallel;
        auto savingProjects = forEachIndex(projects.size(), parallel, [&](qsizetype index) {
            return saveProject(run, projects[index], tree, &m_projects[index]);
        });
        std::optional<Error> error = co_await attempt(std::move(savingProjects));
        if (!error) {
            auto savingContent = forEachIndex(holdings.content.size(), parallel, [&](qsizetype index) {
                return saveContent(run, holdings.content[index].ref(), &m_content[index]);
            });
            error = co_await attempt(std::move(savingContent));
        }
        m_content.removeIf([](const SavedContent& saved) { return saved.item.isNull(); });
        if (error) {
            throw Error(*error);
        }
        for (SavedContent& saved : m_content) {
            saved.backup.inventory = withoutReadersIn(saved.backup.inventory, holdings);
            requireAsPreviewed(saved.item.id, saved.backup.inventory);
        }
        if (!holdings.content.isEmpty()) {
            co_await requireUnchanged(run, holdings);
        }
    }

    QList<Step> reverse(const Reversal& reversal) const override {
        QList<Step> steps;
        // By project, the step that restores its rules or, for one under a lock, those that govern it.
        QHash<QString, qsizetype> ruleSteps;
        for (const SavedProject& project : m_projects) {
            const ItemRef remade(Kind::Project, project.id);
            const QString name = project.values[field::name];
            const QString parent = project.values[field::parentProjectId];
            Values values = project.values;
            values.remove(field::ownerId);
            Step& creation = steps.emplace_back(createProjectStep(values, false, project.id));
            creation.warning = Tr::tr("The restored project gets a new LUID.");
            if (steps.size() == 1 && !parent.isEmpty()) {
                creation.premises << governedBy(parent, m_lockOverParent);
            }
            if (project.rules) {
                ruleSteps[project.id] = steps.size();
                steps << restoreOnRemadeStep(remade, name, {remade, name, *project.rules}, project.hasVirtualDefaults);
                steps.last().partOf = project.id;
            } else if (ruleSteps.contains(parent)) {
                ruleSteps[project.id] = ruleSteps.value(parent);
            }
            if (const QString owner = project.values[field::ownerId]; !owner.isEmpty()) {
                steps << editOfRemadeStep(reversal.database, remade, name, {{field::ownerId, owner}});
            }
        }
        // Workbooks and flows may be built on the data sources.
        QList<SavedContent> content = m_content;
        std::ranges::stable_partition(content,
                                      [](const SavedContent& saved) { return saved.item.kind() == Kind::Datasource; });
        for (const auto& [item, backup] : std::as_const(content)) {
            const qsizetype first = steps.size();
            appendSteps(steps, restoreSteps(reversal.database, item, backup.inventory.values[field::name], backup));
            // Nothing may be published under rules that are not the project's own.
            if (const QString project = backup.inventory.values[field::projectId];
                first < steps.size() && ruleSteps.contains(project)) {
                steps[first].needs << ruleSteps[project];
            }
        }
        return steps;
    }

    QStringList leftAfterUndo(const Step& /*step*/) const override {
        QStringList notes;
        for (const SavedContent& saved : m_content) {
            notes << readersLeftBehind(saved.backup.inventory.values[field::name], saved.backup);
        }
        return notes;
    }

    QList<CommandLine> commands(const Step& step) const override {
        const bool withContents = !m_contents.value_or(QStringList()).isEmpty();
        return {CommandLine{"project delete", {step.item.id}}
                    .addFlag("--with-contents", withContents)
                    .addFlag("--no-backup", !m_backsUp)};
    }

private:
    void requireAsPreviewed(const QString& id, const Inventory& inventory) const {
        if (m_known.contains(id)) {
            requireNothingNew(inventory, m_known[id], Extent::Preview);
        }
    }

    Task<Holdings> readPreviewedHoldings(StepRun run) const {
        const Holdings holdings = co_await readHoldings(&run.reads(), run.step().item.id);
        const QStringList previewed = m_contents.value_or(QStringList());
        const QStringList held = holdings.ids();
        if (!QSet<QString>(previewed.begin(), previewed.end()).contains(QSet<QString>(held.begin(), held.end()))) {
            const QString wording =
                run.step().reverses
                    ? Tr::tr("The project is not empty: it contains %1. If the plan that you are undoing made those, "
                             "undo their steps too. %2")
                    : Tr::tr("Something was added to the project since the preview: it now contains %1. %2");
            throw Error(Fault::Conflict, wording.arg(holdings.describe(), lookAgain()));
        }
        if (!holdings.certain && !m_contents) {
            throw Error(Fault::Malformed,
                        Tr::tr("Tableau's lists are incomplete, so the project may not be empty. Try again later."));
        }
        co_return holdings;
    }

    /// The backups took time, in which people may have gone on working.
    Task<> requireUnchanged(StepRun run, Holdings before) const {
        for (const Kind kind : contentKinds + Kinds{Kind::Project, Kind::VirtualConnection}) {
            run.reads().forgetList(kind);
        }
        const Holdings after = co_await readPreviewedHoldings(run);
        QHash<QString, QString> times;
        for (const Record& item : std::as_const(before.content)) {
            times[item.id()] = item[field::updatedAt];
        }
        for (const Record& item : after.content) {
            if (!times.contains(item.id()) || times[item.id()] != item[field::updatedAt]) {
                throw Error(Fault::Conflict, Tr::tr("Someone changed %1 while the project was being backed up. %2")
                                                 .arg(inQuotes(item.name()), lookAgain()));
            }
        }
    }

    static Task<> saveProject(StepRun run, Record project, ProjectTree tree, SavedProject* into) {
        *into = {project.id(), Values::of(project, editableColumns(Kind::Project))};
        if (tree.rulerOf(project.id()) == project.id()) {
            Rules rules = co_await run.reads().rules(project.ref());
            rules.insert(co_await readVirtualDefaults(run.session(), project.ref(), run.stop()));
            into->rules = rules;
            into->hasVirtualDefaults = true;
        }
    }

    static Task<> saveContent(StepRun run, ItemRef listed, SavedContent* into) {
        const Record item = co_await run.reads().freshItem(listed);
        if (!item.isNull()) {
            into->backup = co_await backUp(run, item);
            into->item = listed;
        }
    }

    QString m_name;
    std::optional<QStringList> m_contents;
    bool m_backsUp = false;
    /// By the id of each item in it, the keys of what the preview named.
    QMap<QString, QStringList> m_known;
    QString m_lockOverParent;
    /// The project itself comes first.
    QList<SavedProject> m_projects;
    QList<SavedContent> m_content;
};

} // namespace

bool Holdings::knowsWhereVirtualConnectionsAre() const {
    return std::ranges::none_of(virtualConnections,
                                [](const Record& each) { return each[field::projectId].isEmpty(); });
}

QString Holdings::describe() const {
    QStringList counts;
    for (const Kind kind : Kinds{Kind::Project} + contentKinds) {
        if (const qint64 count = std::ranges::count(projects + content, kind, &Record::kind); count > 0) {
            counts << countOfKind(kindName(kind), count);
        }
    }
    if (const int count = int(virtualConnections.size()); count > 0) {
        counts << (knowsWhereVirtualConnectionsAre()
                       ? Tr::tr("%Ln virtual connection(s)", nullptr, count)
                       : Tr::tr("possibly %Ln virtual connection(s) whose project this server does not report", nullptr,
                                count));
    }
    return counts.join(", ");
}

Task<Holdings> readHoldings(SharedReads* reads, QString projectId) {
    Holdings holdings;
    const ProjectTree tree = co_await reads->projects();
    const QStringList subtree = tree.subtree(projectId);
    for (const QString& id : subtree.mid(1)) {
        holdings.projects << tree.project(id);
    }
    const QSet<QString> inside(subtree.begin(), subtree.end());
    for (const Kind kind : contentKinds) {
        const std::shared_ptr<const Listing> listing = co_await reads->listEvenInPart(kind);
        holdings.certain = holdings.certain && listing->whole;
        std::ranges::copy_if(listing->byId(), std::back_inserter(holdings.content),
                             [&inside](const Record& item) { return inside.contains(item[field::projectId]); });
    }
    const std::shared_ptr<const Listing> virtuals = co_await reads->listEvenInPart(Kind::VirtualConnection);
    holdings.certain = holdings.certain && virtuals->whole;
    QString since = tree.project(projectId)[field::createdAt];
    for (const Record& project : std::as_const(holdings.projects)) {
        since = std::min(since, project[field::createdAt]);
    }
    std::ranges::copy_if(virtuals->byId(), std::back_inserter(holdings.virtualConnections), [&](const Record& item) {
        // One that has not changed since before these projects were made cannot have been put in them.
        const bool mayBeInside = item[field::updatedAt].isEmpty() || item[field::updatedAt] >= since;
        return item[field::projectId].isEmpty() ? mayBeInside : inside.contains(item[field::projectId]);
    });
    co_return holdings;
}

Step deleteProjectStep(const ItemRef& project, const QString& name, const std::optional<QStringList>& contents,
                       bool backsUp) {
    return {project, name, std::make_shared<DeleteProject>(name, contents, backsUp),
            Tr::tr("Delete the project %1, if it is empty.").arg(inQuotes(name)),
            backsUp ? QString() : Tr::tr("This cannot be undone.")};
}

void addDeleteProjectStep(StepTypes& types) {
    types.addChange<DeleteProject>();
}

} // namespace tw
