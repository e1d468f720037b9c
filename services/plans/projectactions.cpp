#include "services/core/text.h"
#include "services/plans/action.h"
#include "services/plans/projectcontents.h"
#include "services/tableau/listing.h"

namespace tw {
namespace {

const Stream& projects() {
    return stream("projects");
}

/// The columns that a step sets.
QStringList columnsOf(const Step& step) {
    QStringList keys = step.after.keys();
    keys.removeIf([](const QString& key) { return projects().column(key) == nullptr; });
    return keys;
}

Task<std::optional<Record>> sendProject(Site* site, Step step, Request request) {
    XmlNode project{.name = "project"};
    for (const QString& key : columnsOf(step)) {
        const QString value = step.after[key].toString();
        // An empty parent moves a project to the top level, where a new one is anyway.
        if (!value.isEmpty() || request.method == "PUT") {
            project.attributes.emplace_back(projects().column(key)->sources.first().last(), value);
        }
    }
    request.body = writeXml({project});
    request.isWrite = true;
    const Record reply = itemFrom(projects(), co_await site->session().xml(request));
    co_return reply.isNull() ? std::nullopt : std::optional(reply);
}

QString changedMeanwhile(const QString& key, const Record& current) {
    const QString label = projects().column(key)->label.toLower();
    return key.endsWith("_id") ? Tr::tr("Someone has changed its %1. Look again before you repeat this.").arg(label)
                               : Tr::tr("Someone has changed its %1 to %2. Look again before you repeat this.")
                                     .arg(label, inQuotes(current.text(key)));
}

class CreateProject : public Action {
public:
    Task<Record> read(Site* site, Step step, std::stop_token stop) const override {
        const WholeList current = co_await readCurrentProjects(site, stop);
        for (const Record& project : current.records) {
            if (folded(project.name()) == folded(step.name) &&
                project.text("parent_project_id") == step.after["parent_project_id"].toString()) {
                co_return project;
            }
        }
        co_return Record();
    }

    bool isInEffect(const Step& /*step*/, const Record& current) const override { return !current.isNull(); }

    Task<QString> conflict(Site* /*site*/, Step step, Record current, std::stop_token /*stop*/) const override {
        const bool differs = std::ranges::any_of(
            columnsOf(step), [&](const QString& key) { return current.text(key) != step.after[key].toString(); });
        co_return !current.isNull() && differs
            ? Tr::tr("Another project there is named %1 already. Choose another name.").arg(inQuotes(current.name()))
            : QString();
    }

    Task<std::optional<Record>> send(Site* site, Step step, Record /*current*/, std::stop_token stop) const override {
        Request request{.method = "POST", .path = projects().path, .stop = stop};
        if (step.after["with_samples"].toBool()) {
            request.query.emplace_back("publishSamples", "true");
        }
        return sendProject(site, step, request);
    }
};

class UpdateProject : public Action {
public:
    bool isInEffect(const Step& step, const Record& current) const override {
        return !current.isNull() && std::ranges::all_of(columnsOf(step), [&](const QString& key) {
            return current.text(key) == step.after[key].toString();
        });
    }

    Task<QString> conflict(Site* /*site*/, Step step, Record current, std::stop_token /*stop*/) const override {
        if (current.isNull()) {
            co_return deletedMeanwhile();
        }
        for (const QString& key : columnsOf(step)) {
            if (current.text(key) != step.before[key].toString() && current.text(key) != step.after[key].toString()) {
                co_return changedMeanwhile(key, current);
            }
        }
        co_return QString();
    }

    Task<std::optional<Record>> send(Site* site, Step step, Record /*current*/, std::stop_token stop) const override {
        return sendProject(site, step, {.method = "PUT", .path = itemPath(step.item), .stop = stop});
    }
};

class DeleteProject : public Action {
public:
    bool isInEffect(const Step& /*step*/, const Record& current) const override { return current.isNull(); }

    Task<QString> conflict(Site* site, Step step, Record current, std::stop_token stop) const override {
        if (current.isNull()) {
            co_return QString();
        }
        if (current.name() != step.before["name"].toString()) {
            co_return changedMeanwhile("name", current);
        }
        const ProjectContents contents = co_await readProjectContents(site, step.item.id, stop);
        const QStringList previewed = step.before["contents"].toVariant().toStringList();
        const bool grew = !QSet<QString>(previewed.begin(), previewed.end())
                               .contains(QSet<QString>(contents.ids.begin(), contents.ids.end()));
        co_return grew
            ? Tr::tr("Something was put in it since the preview: it now holds %1. Look again before you repeat this.")
                  .arg(contents.description)
            : QString();
    }

    Task<std::optional<Record>> send(Site* site, Step step, Record /*current*/, std::stop_token stop) const override {
        const Request request{.method = "DELETE", .path = itemPath(step.item), .isWrite = true, .stop = stop};
        const Reply reply = co_await site->session().send(request);
        // Tableau answers with no body; a page from a gateway proves nothing.
        co_return reply.body.isEmpty() ? std::optional(Record()) : std::nullopt;
    }
};

} // namespace

const Action& createProjectAction() {
    static const CreateProject action;
    return action;
}

const Action& updateProjectAction() {
    static const UpdateProject action;
    return action;
}

const Action& deleteProjectAction() {
    static const DeleteProject action;
    return action;
}

} // namespace tw
