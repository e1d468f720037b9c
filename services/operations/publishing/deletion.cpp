#include "services/operations/publishing/deletion.h"

#include "services/operations/common/operation.h"
#include "services/operations/common/premises.h"
#include "services/operations/publishing/backup.h"
#include "services/operations/publishing/contentpremises.h"
#include "services/transfer/download.h"

namespace tw {
namespace {

class DeleteContent : public Deletion {
public:
    explicit DeleteContent(QString version = {}) : m_version(std::move(version)) {}

    QString action() const override { return "delete"; }
    const Backup& backup() const { return m_backup; }

    void code(Codec& before, Codec& /*after*/) override {
        before("version", m_version);
        m_backup.code(before, before.kind());
    }

    QStringList locks(Database& /*database*/, const Step& step) const override { return {folded(step.name)}; }

    Task<Reading> look(StepRun run) override {
        const Reading reading = co_await Deletion::look(run);
        if (!seen().isNull() && !m_version.isEmpty() && versionOf(seen()) != m_version) {
            co_return Reading::conflict(joinSentences({Tr::tr("Someone has changed it."), lookAgain()}));
        }
        co_return reading;
    }

    /// Every try takes a new backup, since the item may have changed after the last.
    Task<> save(StepRun run) override { m_backup = co_await backUp(run, seen()); }

    QList<Step> reverse(const Reversal& reversal) const override {
        return restoreSteps(reversal.database, reversal.step.item, reversal.step.name, m_backup);
    }

    QList<CommandLine> commands(const Step& step) const override {
        return {{.command = "delete", .arguments = {kindName(step.item.kind()), step.item.id}, .takesManyIds = true}};
    }

private:
    QString m_version;
    Backup m_backup;
};

} // namespace

Plan planDeleteContent(const QList<Record>& items) {
    QList<Step> steps;
    for (const Record& item : items) {
        requireFile(item);
        Step& step = steps.emplace_back(deleteContentStep(item.ref(), item.name(), versionOf(item)));
        if (!item[field::updatedAt].isEmpty()) {
            step.premises << notRepublishedSince(item[field::updatedAt]);
        }
        if (item[field::projectId].isEmpty()) {
            step.warning = Tr::tr("No undo publishes to a personal space; the file is kept.");
        }
    }
    Plan plan = makePlan(Tr::tr("Delete %1").arg(namesOf(items)), steps);
    plan.confirmation = confirmationFor(items);
    return plan;
}

Step deleteContentStep(const ItemRef& item, const QString& name, const QString& version) {
    return {item, name, std::make_shared<DeleteContent>(version),
            Tr::tr("Save its file, owner, tags and rules, and then delete it."),
            Tr::tr("No undo brings back its LUID, revisions, view counts, embedded credentials, refresh tasks, "
                   "subscriptions, custom views, alerts, comments, favourites or the tags of its views.")};
}

const Backup* backupOf(const Step& step) {
    const auto* deletion = dynamic_cast<const DeleteContent*>(step.change.get());
    return deletion != nullptr ? &deletion->backup() : nullptr;
}

void declareDeletion(Catalog& catalog) {
    Operation operation{.command = "delete",
                        .help = Tr::tr("Back up and delete workbooks, data sources or flows; see also project delete")};
    operation.entries = {{.id = "delete", .text = Tr::tr("Delete…"), .icon = "trash", .selection = contentKinds}};
    const auto items = operation.subjects(contentKinds);
    operation.planFromCache = [=](Database&, const Inputs& in) { return planDeleteContent(in[items]); };
    catalog.operations << operation;
    catalog.types.addChange<DeleteContent>();
    addContentPremises(catalog.types);
}

} // namespace tw
