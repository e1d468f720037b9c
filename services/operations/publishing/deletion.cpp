#include "services/operations/publishing/deletion.h"

#include "services/operations/common/operation.h"
#include "services/operations/common/premises.h"
#include "services/operations/publishing/contentpremises.h"
#include "services/operations/publishing/restoresteps.h"
#include "services/transfer/download.h"

namespace tw {
namespace {

class DeleteContent : public Deletion {
public:
    explicit DeleteContent(DeletionTerms terms = {}) : m_terms(std::move(terms)) {}

    QString action() const override { return "delete"; }
    const Backup& backup() const { return m_backup; }

    void code(Codec& before, Codec& /*after*/) override {
        before("version", m_terms.version);
        before("own_keys", m_terms.ownKeys);
        before("follows_workbooks", m_terms.followsWorkbooks);
        before("known", m_previewed);
        m_backup.code(before, before.kind());
    }

    bool runsAlone(const Step& /*step*/) const override { return m_terms.followsWorkbooks; }
    bool hasForesight() const override { return true; }

    Task<Foresight> foresee(StepRun run) override {
        auto listing = readListsAhead(run, run.step().item.kind());
        const auto [item, unread] = co_await attempt(run.readOwnItem());
        co_await listing;
        if (unread) {
            throw Error(*unread);
        }
        if (item.isNull()) {
            co_return Foresight();
        }
        const Inventory inventory = co_await takeInventory(run, item, Extent::Preview);
        requireOnlyKnown(inventory, Extent::Preview);
        m_previewed = inventory.keys();
        co_return Foresight{.warnings = lossWarnings(inventory, !item[field::projectId].isEmpty())};
    }

    QStringList locks(Database& /*database*/, const Step& step) const override { return {folded(step.name)}; }

    Task<Reading> look(StepRun run) override {
        const Reading reading = co_await Deletion::look(run);
        if (!seen().isNull() && !m_terms.version.isEmpty() && versionOf(seen()) != m_terms.version) {
            co_return Reading::conflict(joinSentences({Tr::tr("Someone has changed it."), lookAgain()}));
        }
        co_return reading;
    }

    /// Every try takes a new backup, since the item may have changed after the last.
    Task<> save(StepRun run) override {
        const Backup backup = co_await backUp(run, seen());
        QScopeGuard discarding([&backup] { backup.discard(); });
        requireOnlyKnown(backup.inventory, Extent::Whole);
        discarding.dismiss();
        m_backup = backup;
    }

    QList<Step> reverse(const Reversal& reversal) const override {
        return restoreSteps(reversal.database, reversal.step.item, reversal.step.name, m_backup);
    }

    QStringList leftAfterUndo(const Step& step) const override { return readersLeftBehind(step.name, m_backup); }

    QList<CommandLine> commands(const Step& step) const override {
        return {{.command = "delete", .arguments = {kindName(step.item.kind()), step.item.id}, .takesManyIds = true}};
    }

private:
    void requireOnlyKnown(const Inventory& inventory, Extent extent) const {
        if (m_terms.ownKeys) {
            requireNothingNew(inventory, *m_terms.ownKeys, extent);
        }
        if (m_previewed) {
            requireNothingNew(inventory, *m_previewed, Extent::Preview);
        }
    }

    DeletionTerms m_terms;
    /// The keys of what the preview named.
    std::optional<QStringList> m_previewed;
    Backup m_backup;
};

} // namespace

Plan planDeleteContent(QList<Record> items) {
    // Data sources go last, and so an undo brings them back before the workbooks that read them.
    const auto isNoSource = [](const Record& item) { return item.kind() != Kind::Datasource; };
    std::ranges::stable_partition(items, isNoSource);
    QList<Step> steps;
    for (const Record& item : items) {
        requireFile(item);
        Step& step = steps.emplace_back(deleteContentStep(
            item.ref(), item.name(),
            {.version = versionOf(item), .followsWorkbooks = !isNoSource(item) && isNoSource(items.first())}));
        if (!item[field::updatedAt].isEmpty()) {
            step.premises << notRepublishedSince(item[field::updatedAt]);
        }
        if (item[field::projectId].isEmpty()) {
            step.warning = Tr::tr("Undo cannot restore an item to a personal space, but its file is kept as a backup.");
        }
    }
    Plan plan = makePlan(Tr::tr("Delete %1").arg(namesOf(items)), steps);
    plan.confirmation = confirmationFor(items);
    return plan;
}

Step deleteContentStep(const ItemRef& item, const QString& name, const DeletionTerms& terms) {
    return {item, name, std::make_shared<DeleteContent>(terms),
            Tr::tr("Back up its file with its owner, tags, permissions, labels and schedules, and then delete it."),
            neverRestored()};
}

QString neverRestored() {
    return Tr::tr("Undo cannot restore LUIDs, revisions, view counts, comments, favourites or places in collections, "
                  "and Tableau may give a restored item a new URL.");
}

const Backup* backupOf(const Step& step) {
    const auto* deletion = dynamic_cast<const DeleteContent*>(step.change.get());
    return deletion != nullptr ? &deletion->backup() : nullptr;
}

void declareDeletion(Catalog& catalog) {
    Operation operation{.command = "delete",
                        .help = Tr::tr("Back up and delete workbooks, data sources or flows; see also project delete")};
    operation.entries = {
        {.id = "delete", .text = Tr::tr("Delete…"), .menu = Menu::Retire, .icon = "trash", .selection = contentKinds}};
    operation.sparesKeptRows = true;
    const auto items = operation.subjects(contentKinds);
    operation.planFromCache = [=](Database&, const Inputs& in) { return planDeleteContent(in[items]); };
    catalog.operations << operation;
    catalog.types.addChange<DeleteContent>();
    addContentPremises(catalog.types);
}

} // namespace tw
