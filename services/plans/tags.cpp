#include "services/plans/tags.h"

#include "services/core/text.h"
#include "services/plans/action.h"
#include "services/plans/edits.h"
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
    Task<QString> conflict(StepCall call, Seen current) const override {
        co_return current.item.isNull()
            ? deletedMeanwhile()
            : (isInEffect(call.step, current) ? QString() : versionConflict(call.step, current.item));
    }

    Task<QJsonObject> save(StepCall /*call*/, Seen current) const override {
        co_return QJsonObject{{"tags", QJsonArray::fromStringList(current.item.tags())}};
    }

    QList<Step> reverse(Database& /*database*/, const Step& step) const override {
        const bool added = step.action == "tag_add";
        QStringList labels = labelsOf(step);
        labels.removeIf([&](const QString& label) { return step.before["tags"].toArray().contains(label) == added; });
        return {tagStep(added ? "tag_remove" : "tag_add", step.item, step.name, labels)};
    }
};

class AddTags : public TagAction {
public:
    bool isInEffect(const Step& step, const Seen& current) const override {
        return std::ranges::all_of(labelsOf(step),
                                   [&](const QString& label) { return current.item.tags().contains(label); });
    }

    Task<std::optional<Seen>> send(StepCall call, Seen /*current*/) const override {
        const QList<Request> requests{{.method = "PUT",
                                       .path = itemPath(call.step.item) + "/tags",
                                       .body = writeXml({tagsElement(labelsOf(call.step))})}};
        co_return co_await call.writeAll(requests);
    }
};

class RemoveTags : public TagAction {
public:
    bool isInEffect(const Step& step, const Seen& current) const override {
        return !current.item.isNull() && std::ranges::none_of(labelsOf(step), [&](const QString& label) {
            return current.item.tags().contains(label);
        });
    }

    Task<std::optional<Seen>> send(StepCall call, Seen current) const override {
        const SignIn signIn = co_await call.site->open(call.stop);
        const bool hasBatch = call.step.item.stream->kind != "view" && signIn.server.apiVersion >= ApiVersion{3, 9};
        QList<Request> requests;
        for (const QString& label : labelsOf(call.step)) {
            if (current.item.tags().contains(label)) {
                requests << removal(call.step.item, label, hasBatch);
            }
        }
        co_return co_await call.writeAll(requests);
    }

private:
    /// A dot or slash in a path trips Tableau up, so such a label goes in a body where there is a call for that.
    static Request removal(const ItemRef& item, const QString& label, bool hasBatch) {
        Request request{.method = "DELETE"};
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

Plan planTags(const QString& action, const QList<Record>& items, QStringList labels) {
    labels.removeDuplicates();
    for (const QString& label : labels) {
        if (label.trimmed().isEmpty()) {
            throw Error(Fault::BadInput, Tr::tr("A tag cannot be empty. Give it some text."));
        }
        requireXmlText(label, Tr::tr("tag"));
    }
    QList<Step> steps;
    for (const Record& item : items) {
        if (!isTaggable(item.stream())) {
            throw Error(
                Fault::BadInput,
                Tr::tr("%1 have no tags. Workbooks, views, data sources and flows do.").arg(item.stream().plural));
        }
        steps << tagStep(action, item.ref(), item.name(), labels);
    }
    return makePlan(tagStep(action, {}, {}, labels).summary.chopped(1), steps);
}

} // namespace

Step tagStep(const QString& action, const ItemRef& item, const QString& name, const QStringList& labels) {
    QStringList shown;
    std::ranges::transform(labels, std::back_inserter(shown), inQuotes);
    const QString wording = action == "tag_add"
                                ? Tr::tr("Tag with %1.")
                                : (labels.size() == 1 ? Tr::tr("Remove the tag %1.") : Tr::tr("Remove the tags %1."));
    return {.action = action,
            .item = item,
            .name = name,
            .after = {{"tags", QJsonArray::fromStringList(labels)}},
            .summary = wording.arg(shown.join(", "))};
}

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
    return planTags("tag_add", items, labels);
}

Plan planRemoveTags(const QList<Record>& items, const QStringList& labels) {
    return planTags("tag_remove", items, labels);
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

ActionTable tagActions() {
    return {{"tag_add", std::make_shared<AddTags>()}, {"tag_remove", std::make_shared<RemoveTags>()}};
}

} // namespace tw
