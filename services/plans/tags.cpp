#include "services/plans/tags.h"

#include "services/core/text.h"
#include "services/plans/action.h"
#include "services/tableau/listing.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace tw {
namespace {

QStringList labelsOf(const Step& step) {
    return step.after["tags"].toVariant().toStringList();
}

bool wouldBeSplit(const QString& label) {
    static const QRegularExpression separator(R"([\s,])", QRegularExpression::UseUnicodePropertiesOption);
    return label.contains(separator);
}

/// Tableau splits a label at spaces and commas unless it is in double quotes, and has no way to escape those.
bool canBeSent(const QString& label) {
    return !label.contains('"') || (!wouldBeSplit(label) && !label.startsWith('"'));
}

XmlNode tagsElement(const QStringList& labels) {
    XmlNode tags{.name = "tags"};
    for (const QString& label : labels) {
        tags.children.push_back(
            {.name = "tag", .attributes = {{"label", wouldBeSplit(label) ? '"' + label + '"' : label}}});
    }
    return tags;
}

/// Tags are a set: what others added or removed meanwhile is no conflict.
class TagAction : public Action {
public:
    Task<QString> conflict(Site* /*site*/, Step /*step*/, Record current, std::stop_token /*stop*/) const override {
        co_return current.isNull() ? deletedMeanwhile() : QString();
    }
};

class AddTags : public TagAction {
public:
    bool isInEffect(const Step& step, const Record& current) const override {
        return std::ranges::all_of(labelsOf(step),
                                   [&](const QString& label) { return current.tags().contains(label); });
    }

    Task<std::optional<Record>> send(Site* site, Step step, Record /*current*/, std::stop_token stop) const override {
        const Request request{.method = "PUT",
                              .path = itemPath(step.item) + "/tags",
                              .body = writeXml({tagsElement(labelsOf(step))}),
                              .isWrite = true,
                              .stop = stop};
        co_await site->session().send(request);
        co_return std::nullopt;
    }
};

class RemoveTags : public TagAction {
public:
    bool isInEffect(const Step& step, const Record& current) const override {
        return !current.isNull() && std::ranges::none_of(labelsOf(step), [&](const QString& label) {
            return current.tags().contains(label);
        });
    }

    Task<std::optional<Record>> send(Site* site, Step step, Record current, std::stop_token stop) const override {
        const SignIn signIn = co_await site->open(stop);
        const bool hasBatch = step.item.stream->kind != "view" && signIn.server.apiVersion >= ApiVersion{3, 9};
        std::optional<Error> lost;
        for (const QString& label : labelsOf(step)) {
            if (current.tags().contains(label)) {
                const Request request = removal(step.item, label, hasBatch, stop);
                const auto [reply, error] = co_await attempt(site->session().send(request));
                if (error && !error->isTransient()) {
                    throw Error(*error);
                }
                lost = error ? error : lost;
            }
        }
        if (lost) {
            throw Error(*lost);
        }
        co_return std::nullopt;
    }

private:
    /// A dot or slash in a path trips Tableau up, so such a label goes in a body where there is a call for that.
    static Request removal(const ItemRef& item, const QString& label, bool hasBatch, const std::stop_token& stop) {
        Request request{.method = "DELETE", .isWrite = true, .stop = stop};
        static const QRegularExpression awkward(R"([./\\;])");
        if (hasBatch && label.contains(awkward) && canBeSent(label)) {
            const XmlNode contents{.name = "contents",
                                   .children = {{.name = "content", .attributes = {{"id", item.id}}}}};
            request.path = "/tags:BatchDelete";
            request.body = writeXml({{.name = "tagBatch", .children = {tagsElement({label}), contents}}});
        } else {
            // Tableau takes what follows the last dot for a format.
            request.path = itemPath(item) + "/tags" + pathSegment(label.contains('.') ? label + ".xml" : label);
        }
        return request;
    }
};

Plan planTags(const QString& action, const QString& wording, const QList<Record>& items, QStringList labels) {
    labels.removeDuplicates();
    QStringList shown;
    for (const QString& label : labels) {
        if (label.trimmed().isEmpty()) {
            throw Error(Fault::BadInput, Tr::tr("A tag cannot be empty. Give it some text."));
        }
        requireXmlText(label, Tr::tr("tag"));
        shown << inQuotes(label);
    }
    const QString summary = wording.arg(shown.join(", "));
    QList<Step> steps;
    for (const Record& item : items) {
        if (!isTaggable(item.stream())) {
            throw Error(
                Fault::BadInput,
                Tr::tr("%1 have no tags. Workbooks, views, data sources and flows do.").arg(item.stream().plural));
        }
        steps.append({.action = action,
                      .item = item.ref(),
                      .name = item.name(),
                      .before = {{"tags", QJsonArray::fromStringList(item.tags())}},
                      .after = {{"tags", QJsonArray::fromStringList(labels)}},
                      .summary = summary + '.'});
    }
    return makePlan(summary, steps);
}

} // namespace

bool isTaggable(const Stream& stream) {
    return stream.column("tags") != nullptr;
}

Plan planAddTags(const QList<Record>& items, const QStringList& labels) {
    for (const QString& label : labels) {
        if (!canBeSent(label)) {
            throw Error(
                Fault::BadInput,
                Tr::tr("Tableau would split or change the tag %1. Leave out its double quotes.").arg(inQuotes(label)));
        }
    }
    return planTags("tag_add", Tr::tr("Tag with %1"), items, labels);
}

Plan planRemoveTags(const QList<Record>& items, const QStringList& labels) {
    return planTags("tag_remove", labels.size() == 1 ? Tr::tr("Remove the tag %1") : Tr::tr("Remove the tags %1"),
                    items, labels);
}

Plan planRetag(const QList<Record>& items, const QStringList& wanted, const QStringList& unwanted) {
    QList<Step> steps;
    QSet<QString> titles;
    for (const Record& item : items) {
        QStringList missing = wanted;
        missing.removeIf([&item](const QString& tag) { return item.tags().contains(tag); });
        QStringList extra = unwanted;
        extra.removeIf([&item](const QString& tag) { return !item.tags().contains(tag); });
        for (const Plan& part : {missing.isEmpty() ? Plan() : planAddTags({item}, missing),
                                 extra.isEmpty() ? Plan() : planRemoveTags({item}, extra)}) {
            steps << part.steps;
            titles << part.title;
        }
    }
    titles.remove(QString());
    return makePlan(titles.size() == 1 ? *titles.begin() : Tr::tr("Change tags"), steps);
}

const Action& addTagsAction() {
    static const AddTags action;
    return action;
}

const Action& removeTagsAction() {
    static const RemoveTags action;
    return action;
}

} // namespace tw
