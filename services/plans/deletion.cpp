#include "services/plans/deletion.h"

#include "services/core/text.h"
#include "services/core/wholefile.h"
#include "services/plans/action.h"
#include "services/plans/edits.h"
#include "services/plans/jobs.h"
#include "services/plans/overwrites.h"
#include "services/plans/rules.h"
#include "services/plans/tags.h"
#include "services/transfer/download.h"
#include "services/transfer/upload.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QJsonDocument>

namespace tw {
namespace {

const char* const archiveTag = "archived";

class DeleteContent : public DeleteAction {
public:
    Task<QString> conflict(StepCall call, Seen current) const override {
        const bool changed = !current.item.isNull() && !versionConflict(call.step, current.item).isEmpty();
        co_return changed ? Tr::tr("Someone has changed it. Look again before you repeat this.") : QString();
    }

    Task<QJsonObject> save(StepCall call, Seen current) const override {
        const Record& item = current.item;
        const QString folder = call.site->cache().path() + ".backups/" + item.id();
        QDir().mkpath(folder);
        QFile::setPermissions(QFileInfo(folder).path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        const DownloadOptions options{.onProgress = call.onBytes};
        const SavedFile file = co_await downloadItem(&call.site->session(), item, folder, options, call.stop);
        // What could not be published again is no backup.
        Publishable::check(file.path);
        QJsonObject saved{{"file", file.path}, {"tags", QJsonArray::fromStringList(item.tags())}};
        for (const QString& key : editableColumns(item.stream()) + QStringList{"show_tabs"}) {
            saved[key] = item.text(key);
        }
        const ProjectTree tree = co_await call.projects->get(call.site, call.stop);
        if (const QString project = item.text("project_id"); !project.isEmpty() && tree.lockOver(project).isEmpty()) {
            const QList<Record> items{item};
            saved["overwritten"] = co_await readRulesOf(call, items);
        }
        WholeFile description(file.path + ".json");
        description.write(QJsonDocument(saved).toJson());
        description.commit();
        co_return saved;
    }

    QList<Step> reverse(Database& database, const Step& step) const override {
        const QJsonObject& saved = step.before;
        if (saved["project_id"].toString().isEmpty()) {
            return {};
        }
        Step publish{"publish",
                     {step.item.stream},
                     step.name,
                     {{"was", step.item.id}},
                     {{"file", saved["file"]}, {"name", step.name}, {"project_id", saved["project_id"]}},
                     Tr::tr("Publish it again, from %1.").arg(QDir::toNativeSeparators(saved["file"].toString())),
                     Tr::tr("It gets a new LUID, and its embedded credentials must be entered again.")};
        if (!saved["show_tabs"].toString().isEmpty()) {
            publish.after["show_tabs"] = saved["show_tabs"];
        }
        QList<Step> steps{publish};
        const Record item = withValues(Record(*step.item.stream), {{"id", step.item.id}, {"name", step.name}});
        QJsonObject values;
        for (const char* key : {"owner_id", "description", "is_certified", "certification_note"}) {
            if (!saved[key].toString().isEmpty() && (QByteArray(key) != "is_certified" || saved[key] == "true")) {
                values[key] = saved[key];
            }
        }
        if (!values.isEmpty()) {
            steps.emplace_back(editStep(database, item, values)).before = {};
        }
        if (const QStringList tags = saved["tags"].toVariant().toStringList(); !tags.isEmpty()) {
            steps << tagStep("tag_add", step.item, step.name, tags);
        }
        for (const QJsonValue holder : saved["overwritten"].toArray()) {
            Step& rules = steps.emplace_back(restoreRulesStep(holder));
            if (rules.item != step.item) {
                rules.after["view"] = rules.name;
                rules.summary = Tr::tr("Put back the rules of its view %1.").arg(inQuotes(rules.name));
                rules.item = step.item;
                rules.name = step.name;
            }
        }
        return steps;
    }
};

} // namespace

Step deleteContentStep(const Record& item) {
    requireFile(item);
    return {"delete",
            item.ref(),
            item.name(),
            {{"version", versionOf(item)}},
            {},
            Tr::tr("Save its file, owner, tags and rules, and then delete it."),
            item.text("project_id").isEmpty()
                ? Tr::tr("No undo publishes to a personal space; the file is kept.")
                : Tr::tr("No undo brings back its LUID, revisions, view counts, embedded credentials, refresh tasks, "
                         "subscriptions, custom views, alerts, comments, favourites or the tags of its views.")};
}

Plan planDeleteContent(const QList<Record>& items) {
    QList<Step> steps;
    std::ranges::transform(items, std::back_inserter(steps), deleteContentStep);
    return makePlan(Tr::tr("Delete %1").arg(namesOf(items)), steps);
}

Plan planArchive(Database& database, const QList<Record>& workbooks, const Record& project, bool dropRefreshTasks) {
    QList<Record> chosen = workbooks;
    chosen.removeIf([&project](const Record& book) {
        return book.text("project_id").isEmpty() || book.text("project_id") == project.id() ||
               book.text("project_path") == "Admin Insights";
    });
    const QList<Record> tasks =
        dropRefreshTasks ? selectRecords(database, queryOf("extract_refresh_tasks")) : QList<Record>();
    QList<Step> steps;
    for (const Record& book : chosen) {
        QList<Step> some{tagStep("tag_add", book.ref(), book.name(), {archiveTag}),
                         editStep(database, book, {{"project_id", project.id()}})};
        for (const Record& task : tasks) {
            if (task.text("workbook_id") == book.id()) {
                some.emplace_back(deleteTaskStep(task)).needs = {1};
            }
        }
        appendSteps(steps, some);
    }
    return makePlan(Tr::tr("Archive %1").arg(namesOf(chosen)), steps);
}

ActionTable deletionActions() {
    return {{"delete", std::make_shared<DeleteContent>()}};
}

} // namespace tw
