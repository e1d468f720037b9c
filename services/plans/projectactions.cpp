#include "services/core/text.h"
#include "services/plans/action.h"
#include "services/plans/edits.h"
#include "services/plans/projectcontents.h"
#include "services/plans/projects.h"

namespace tw {
namespace {

class CreateProject : public Action {
public:
    Task<Seen> read(StepCall call) const override {
        const WholeList current = co_await readCurrentProjects(call.site, call.stop);
        for (const Record& project : current.records) {
            if (folded(project.name()) == folded(call.step.name) &&
                project.text("parent_project_id") == call.step.after.value("parent_project_id").toString()) {
                co_return Seen{project};
            }
        }
        co_return Seen();
    }

    bool isInEffect(const Step& /*step*/, const Seen& current) const override { return !current.item.isNull(); }

    Task<QString> conflict(StepCall call, Seen current) const override {
        const bool differs =
            !current.item.isNull() &&
            std::ranges::any_of(editableColumns(current.item.stream()), [&](const QString& key) {
                return call.step.after.contains(key) && current.item.text(key) != call.step.after.value(key).toString();
            });
        co_return differs ? Tr::tr("Another project there is named %1 already. Choose another name.")
                                .arg(inQuotes(current.item.name()))
                          : QString();
    }

    Task<std::optional<Seen>> send(StepCall call, Seen /*current*/) const override {
        XmlNode project = elementFor(*call.step.item.stream, call.step.after);
        project.attributes.removeIf(
            [](const std::pair<QString, QString>& attribute) { return attribute.second.isEmpty(); });
        Request request{.method = "POST", .path = call.step.item.stream->path, .body = writeXml({project})};
        if (call.step.after.value("with_samples").toBool()) {
            request.query.emplace_back("publishSamples", "true");
        }
        co_return co_await call.writeItem(request);
    }

    QList<Step> reverse(Database& /*database*/, const Step& step) const override {
        return {deleteEmptyProjectStep(step.item, step.name)};
    }
};

class DeleteProject : public DeleteAction {
public:
    Task<QString> conflict(StepCall call, Seen current) const override {
        const QString renamed = co_await DeleteAction::conflict(call, current);
        if (current.item.isNull() || !renamed.isEmpty()) {
            co_return renamed;
        }
        const ProjectContents contents = co_await readProjectContents(call.site, call.step.item.id, call.stop);
        const QStringList previewed = call.step.before.value("contents").toVariant().toStringList();
        const bool grew = !QSet<QString>(previewed.begin(), previewed.end())
                               .contains(QSet<QString>(contents.ids.begin(), contents.ids.end()));
        if (!grew && !contents.certain && !call.step.before.contains("contents")) {
            co_return Tr::tr("Tableau's lists are incomplete, so it may not be empty. Try again later.");
        }
        co_return grew
            ? Tr::tr("Something was put in it since the preview: it now holds %1. Look again before you repeat this.")
                  .arg(contents.description)
            : QString();
    }
};

} // namespace

ActionTable projectActions() {
    return {{"project_create", std::make_shared<CreateProject>()},
            {"project_delete", std::make_shared<DeleteProject>()}};
}

} // namespace tw
