#include "services/operations/tags/tags.h"

#include "services/operations/common/operation.h"

#include <QRegularExpression>

namespace tw {
namespace {

const Kinds taggableKinds{Kind::Workbook, Kind::View, Kind::Datasource, Kind::Flow};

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

/// A dot or slash in a path trips Tableau up, so such a label goes in a body where there is a call for that.
Request tagRemoval(const ItemRef& item, const QString& label, bool hasBatch) {
    Request request{.method = "DELETE"};
    static const QRegularExpression awkward(R"([./\\;])");
    if (hasBatch && label.contains(awkward) && canBeSent(label)) {
        const XmlNode contents{.name = "contents", .children = {{.name = "content", .attributes = {{"id", item.id}}}}};
        request.path = "/tags:BatchDelete";
        request.body = writeXml({{.name = "tagBatch", .children = {tagsElement({label}), contents}}});
    } else {
        // Tableau takes what follows the last dot for a format.
        request.path = itemPath(item) + "/tags" + pathSegment(label.contains('.') ? label + ".xml" : label);
    }
    return request;
}

Step tagStep(bool adds, const ItemRef& item, const QString& name, const QStringList& labels);

/// Tags are a set: what others added or removed meanwhile is no conflict.
class ChangeTags : public ItemChange {
public:
    explicit ChangeTags(const QString& action, QStringList labels = {})
        : m_adds(action == "tag_add"), m_labels(std::move(labels)) {}

    QString action() const override { return m_adds ? "tag_add" : "tag_remove"; }

    void code(Codec& before, Codec& after) override {
        before(journalkey::tags, m_had);
        before("version", m_version);
        after(journalkey::tags, m_labels);
    }

    Effect effect() const override { return m_adds ? TagEdit{.added = m_labels} : TagEdit{.removed = m_labels}; }
    bool isHarmless() const override { return m_adds; }
    void expectVersion(const QString& version) override { m_version = version; }

    Task<Reading> look(StepRun run) override {
        const Record item = co_await readItem(run);
        if (item.isNull()) {
            co_return Reading::conflict(deletedMeanwhile());
        }
        const QStringList left = toChange(item.tags());
        if (left.isEmpty()) {
            co_return Reading::done(item);
        }
        if (!run.wasSent() && !m_version.isEmpty() && m_version != versionOf(item)) {
            co_return Reading::conflict(changedSinceExport());
        }
        co_return run.wasSent() && m_had&& left.size() < toChange(*m_had).size() ? Reading::partlyDone()
                                                                                 : Reading::notDone();
    }

    Task<> save(StepRun /*run*/) override {
        m_had = seen().tags();
        co_return;
    }

    Task<std::optional<Reading>> send(StepRun run) override {
        if (m_adds) {
            co_await sendTags(run, run.step().item, m_labels, QStringList());
        } else {
            co_await sendTags(run, run.step().item, QStringList(), toChange(seen().tags()));
        }
        co_return std::nullopt;
    }

    /// What others changed in the tags is stored first, so that the history has a row for it and one for this step.
    void keep(Store& store, const Step& step, bool written) const override {
        if (Record cached = findRecord(store.database(), step.item); written && !cached.isNull() && !seen().isNull()) {
            QStringList theirs = seen().tags() + cached.tags();
            theirs.removeDuplicates();
            theirs.removeIf(
                [&](const QString& tag) { return !(m_labels.contains(tag) ? cached : seen()).tags().contains(tag); });
            if (!std::ranges::is_permutation(theirs, cached.tags())) {
                cached.set(field::tags, theirs);
                store.put(cached);
            }
        }
        ItemChange::keep(store, step, written);
    }

    QList<Step> reverse(const Reversal& reversal) const override {
        return {tagStep(!m_adds, reversal.step.item, reversal.step.name, toChange(m_had.value_or(QStringList())))};
    }

    QList<CommandLine> commands(const Step& step) const override {
        return {{m_adds ? "tag add" : "tag remove", QStringList{kindName(step.item.kind()), step.item.id} + m_labels}};
    }

private:
    /// The labels that an item with these tags has yet to get, or to lose.
    QStringList toChange(const QStringList& tags) const {
        QStringList labels = m_labels;
        labels.removeIf([&](const QString& label) { return tags.contains(label) == m_adds; });
        return labels;
    }

    bool m_adds;
    QStringList m_labels;
    /// All the item's tags when the step was sent.
    std::optional<QStringList> m_had;
    QString m_version;
};

QString describeTags(bool adds, const QStringList& labels) {
    QStringList shown;
    std::ranges::transform(labels, std::back_inserter(shown), inQuotes);
    if (adds) {
        return Tr::tr("Tag with %1.").arg(shown.join(", "));
    }
    return (labels.size() == 1 ? Tr::tr("Remove the tag %1.") : Tr::tr("Remove the tags %1.")).arg(shown.join(", "));
}

Step tagStep(bool adds, const ItemRef& item, const QString& name, const QStringList& labels) {
    return {item, name, std::make_shared<ChangeTags>(adds ? "tag_add" : "tag_remove", labels),
            describeTags(adds, labels)};
}

Plan planTags(bool adds, const QList<Record>& items, QStringList labels) {
    labels.removeDuplicates();
    for (const QString& label : labels) {
        if (label.trimmed().isEmpty()) {
            throw Error(Fault::BadInput, Tr::tr("A tag cannot be empty. Give it some text."));
        }
        if (adds && !canBeSent(label)) {
            throw Error(
                Fault::BadInput,
                Tr::tr("Tableau would split or change the tag %1. Leave out its double quotes.").arg(inQuotes(label)));
        }
        requireXmlText(label, Tr::tr("tag"));
    }
    QList<Step> steps;
    for (const Record& item : items) {
        if (!taggableKinds.contains(item.kind())) {
            throw Error(Fault::BadInput,
                        Tr::tr("%1 cannot be tagged. Only workbooks, views, data sources and flows can.")
                            .arg(item.stream().plural));
        }
        steps << tagStep(adds, item.ref(), item.name(), labels);
    }
    return makePlan(describeTags(adds, labels).chopped(1), steps);
}

Operation tagOperation(bool adds) {
    Operation operation{.command = adds ? "tag add" : "tag remove",
                        .help = adds ? Tr::tr("Add tags to items") : Tr::tr("Remove tags from items")};
    if (adds) {
        operation.entries = {{.id = "tag",
                              .text = Tr::tr("Tag…"),
                              .menu = Menu::Organise,
                              .icon = "tag",
                              .shortcut = "Ctrl+T",
                              .selection = taggableKinds}};
    }
    const auto items = operation.subjects(taggableKinds);
    const auto labels =
        operation.texts({.name = "TAG", .help = Tr::tr("Each TAG is one tag, even if it has spaces or commas")});
    operation.planFromCache = [=](Database& database, const Inputs& in) {
        for (const QString& label : adds ? in[labels] : QStringList()) {
            if (const ItemRef item = itemWithId(database, label.trimmed().toLower()); !item.isNull()) {
                throw Error(Fault::BadInput,
                            Tr::tr("%1 is the LUID of a %2, and would become a tag. On the command line, tag several "
                                   "items by listing them in a file and giving --items FILE.")
                                .arg(label, item.stream->singular.toLower()));
            }
        }
        return planTags(adds, in[items], in[labels]);
    };
    return operation;
}

} // namespace

Task<> sendTags(StepRun run, ItemRef item, QStringList added, QStringList removed) {
    const SignIn signIn = co_await run.site().open(run.stop());
    const bool hasBatch = item.kind() != Kind::View && signIn.server.apiVersion >= ApiVersion{3, 9};
    QList<Request> requests;
    if (!added.isEmpty()) {
        requests.append({.method = "PUT", .path = itemPath(item) + "/tags", .body = writeXml({tagsElement(added)})});
    }
    for (const QString& label : std::as_const(removed)) {
        requests << tagRemoval(item, label, hasBatch);
    }
    co_await run.writeAll(requests);
}

Step addTagsStep(const ItemRef& item, const QString& name, const QStringList& labels) {
    return tagStep(true, item, name, labels);
}

Plan planAddTags(const QList<Record>& items, const QStringList& labels) {
    return planTags(true, items, labels);
}

Plan planRemoveTags(const QList<Record>& items, const QStringList& labels) {
    return planTags(false, items, labels);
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

void declareTags(Catalog& catalog) {
    catalog.operations << tagOperation(true) << tagOperation(false);
    catalog.types.addChange<ChangeTags>({"tag_add", "tag_remove"});
}

} // namespace tw
