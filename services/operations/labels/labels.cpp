#include "services/operations/labels/labels.h"

#include "services/lineage/lookup.h"
#include "services/operations/common/operation.h"
#include "services/operations/common/premises.h"
#include "services/tableau/rows.h"
#include "services/tableau/sidelists.h"

namespace tw {
namespace {

struct Label {
    QString value;
    QString message;
    bool isInactive = false;
    bool isElevated = false;

    static Label of(const Record& label) {
        return {label[field::value], label[field::message], label[field::isActive] == false,
                label[field::isElevated] == true};
    }

    bool operator==(const Label&) const = default;

    void code(Codec& codec) {
        codec("value", value);
        codec("message", message);
        codec("inactive", isInactive);
        codec("elevated", isElevated);
    }
};

/// Turns an item's labels of one category from `before` into `after`. Tableau may replace a label with another of its
/// category, or keep both, so each that is to go is deleted if it is still there.
struct LabelEdit {
    /// Empty if it is not known; then only the labels named here count.
    QString category;
    QList<Label> before;
    QList<Label> after;
};

QString labelNames(const QList<Label>& labels) {
    QStringList names;
    for (const Label& label : labels) {
        names << inQuotes(sentenceCase(label.value));
    }
    return names.join(", ");
}

bool hasValue(const QList<Label>& labels, const QString& value) {
    return std::ranges::count(labels, value, &Label::value) > 0;
}

Step labelStep(const ItemRef& item, const QString& name, const LabelEdit& edit);

class EditLabels : public Change {
public:
    explicit EditLabels(QString action, LabelEdit edit = {}) : m_action(std::move(action)), m_edit(std::move(edit)) {}

    QString action() const override { return m_action; }
    QString heading() const override { return Tr::tr("Change the labels"); }

    void code(Codec& before, Codec& after) override {
        before("labels", m_edit.before);
        after("labels", m_edit.after);
        after("category", m_edit.category);
    }

    Task<Reading> look(StepRun run) override {
        const auto [labels, error] = co_await attempt(readLabelsOf(run.session(), run.step().item, run.stop()));
        if (error && error->isGone()) {
            co_return Reading::conflict(deletedMeanwhile());
        }
        if (error) {
            throw Error(*error);
        }
        m_seen = labels;
        QList<Label> live;
        for (const Record& label : labels) {
            if (counts(label)) {
                live << Label::of(label);
            }
        }
        if (std::ranges::is_permutation(live, m_edit.after)) {
            co_return Reading::done();
        }
        if (std::ranges::is_permutation(live, m_edit.before)) {
            co_return Reading::notDone();
        }
        const bool isOnTheWay = std::ranges::all_of(
            live, [this](const Label& label) { return m_edit.before.contains(label) || m_edit.after.contains(label); });
        // The step that is undone may have stopped after setting the new label, and before deleting the old one.
        if (isOnTheWay && run.step().reverses && !run.wasSent() && live.size() > m_edit.before.size()) {
            co_return Reading::notDone();
        }
        co_return run.wasSent() && isOnTheWay
            ? Reading::partlyDone()
            : Reading::conflict(joinSentences({Tr::tr("Someone has changed its labels."), lookAgain()}));
    }

    Task<std::optional<Reading>> send(StepRun run) override {
        const ItemRef item = run.step().item;
        QList<Label> live;
        std::ranges::transform(*m_seen, std::back_inserter(live), Label::of);
        for (const Label& label : std::as_const(m_edit.after)) {
            if (!live.contains(label)) {
                const Values values = Values{{field::value, label.value}, {field::message, label.message}}
                                          .setFlag(field::isActive, !label.isInactive)
                                          .setFlag(field::isElevated, label.isElevated);
                const Request request{.method = "PUT",
                                      .path = "/labels",
                                      .body =
                                          writeXml({labelledContent(item), elementFor(stream(Kind::Label), values)})};
                co_await run.write(request);
            }
        }
        const QList<Record> labels = co_await readLabelsOf(run.session(), item, run.stop());
        for (const Record& label : labels) {
            // By its id, since the call that names the item takes all its labels.
            if (hasValue(m_edit.before, label[field::value]) && !hasValue(m_edit.after, label[field::value])) {
                const Request request{.method = "DELETE", .path = "/labels" + pathSegment(label.id())};
                co_await run.write(request);
            }
        }
        co_return std::nullopt;
    }

    void keep(Store& store, const Step& step, bool /*written*/) const override {
        if (!m_seen) {
            return;
        }
        for (const QString& id :
             store.database().texts("SELECT id FROM labels_rows WHERE item_id = ?", {step.item.id})) {
            if (!idsOf(*m_seen).contains(id)) {
                store.removeWritten({Kind::Label, id});
            }
        }
        for (const Record& label : *m_seen) {
            store.putWritten(label);
        }
        // Certification is both a label and a column.
        const QString certified = "certified";
        Record source = findRecord(store.database(), {Kind::Datasource, step.item.id});
        if (!source.isNull() && hasValue(m_edit.before + m_edit.after, certified)) {
            source.set(field::isCertified, std::ranges::any_of(*m_seen, [&certified](const Record& label) {
                           return label[field::value] == certified;
                       }));
            store.putWritten(source);
        }
    }

    QList<Step> reverse(const Reversal& reversal) const override {
        return {labelStep(reversal.step.item, reversal.step.name, {m_edit.category, m_edit.after, m_edit.before})};
    }

private:
    bool counts(const Record& label) const {
        return hasValue(m_edit.before + m_edit.after, label[field::value]) ||
               (!m_edit.category.isEmpty() && label[field::category] == m_edit.category);
    }

    QString m_action;
    LabelEdit m_edit;
    std::optional<QList<Record>> m_seen;
};

Step labelStep(const ItemRef& item, const QString& name, const LabelEdit& edit) {
    QList<Label> added = edit.after;
    added.removeIf([&edit](const Label& label) { return edit.before.contains(label); });
    QList<Label> removed = edit.before;
    removed.removeIf([&edit](const Label& label) { return hasValue(edit.after, label.value); });
    Step step{item, name, std::make_shared<EditLabels>(added.isEmpty() ? "label_remove" : "label_set", edit)};
    if (added.isEmpty()) {
        step.summary = Tr::tr("Remove the label %1.").arg(labelNames(removed));
        return step;
    }
    step.summary = added.first().message.isEmpty()
                       ? Tr::tr("Label it %1.").arg(labelNames(added))
                       : Tr::tr("Label it %1: %2").arg(labelNames(added), inQuotes(added.first().message));
    if (!removed.isEmpty()) {
        step.warning = Tr::tr("This replaces its label %1.").arg(labelNames(removed));
    }
    return step;
}

/// "Sensitive data" and "SENSITIVE_DATA" are the same.
bool namesLabel(const QString& typed, const QString& value) {
    return folded(typed.trimmed()).replace(' ', '_') == folded(value).replace(' ', '_');
}

/// Returns the label value and its category, which is empty if the site does not list its label values.
Task<std::pair<QString, QString>> resolveValue(Session* session, QString typed, std::stop_token stop) {
    const auto [values, error] = co_await attempt(readLabelValues(session, stop));
    if (error && error->fault() != Fault::Refused) {
        throw Error(*error);
    }
    for (const QString& value : values.keys()) {
        if (namesLabel(typed, value)) {
            co_return std::pair(value, values[value]);
        }
    }
    if (!values.isEmpty()) {
        throw Error(
            Fault::BadInput,
            Tr::tr("This site has no label %1. Give one of: %2.").arg(inQuotes(typed), values.keys().join(", ")));
    }
    co_return std::pair(typed.trimmed(), QString());
}

Task<> readLabelsToChange(Site* site, Record item, QList<Record>* labels, std::stop_token stop) {
    const auto [read, error] = co_await attempt(readLabelsOf(&site->session(), item.ref(), stop));
    if (error) {
        throw error->withMessage(joinSentences(
            {Tr::tr(
                 "The labels of %1 could not be read. Labels need Tableau Catalog, which comes with Data Management.")
                 .arg(inQuotes(item.name())),
             error->message()}));
    }
    *labels = read;
}

/// Reads the labels of each item, in the order of `items`.
Task<QList<QList<Record>>> readLabelsOfEach(Site* site, QList<Record> items, std::stop_token stop) {
    co_await site->open(stop);
    QList<QList<Record>> labels(items.size());
    auto all = forEachIndex(items.size(), site->connection().parallel, [&](qsizetype index) {
        return readLabelsToChange(site, items.at(index), &labels[index], stop);
    });
    co_await all;
    co_return std::as_const(labels);
}

/// Where there is nothing to change, the step says what was intended.
Step stepFor(const Record& item, const LabelEdit& edit, const QString& action, const QString& intent) {
    const QString name = titleInPlans(item);
    return std::ranges::is_permutation(edit.before, edit.after)
               ? Step{item.ref(), name, std::make_shared<EditLabels>(action, edit), intent}
               : labelStep(item.ref(), name, edit);
}

LabelEdit editThatSets(const QList<Record>& labels, const QString& value, const QString& category,
                       const std::optional<QString>& message) {
    LabelEdit edit{category, {}, {{value, message.value_or(QString())}}};
    for (const Record& each : labels) {
        if (each[field::value] == value) {
            edit.after = {{value, message.value_or(each[field::message]), false, each[field::isElevated] == true}};
        }
        // Where the category is not known, any label may be replaced, and an undo must know them all.
        if (each[field::value] == value || category.isEmpty() || each[field::category] == category) {
            edit.before << Label::of(each);
        }
    }
    for (const Label& other : category.isEmpty() ? edit.before : QList<Label>()) {
        if (other.value != value) {
            edit.after << other;
        }
    }
    return edit;
}

/// Empty if the item has no such label.
LabelEdit editThatRemoves(const QList<Record>& labels, const QString& typed) {
    const auto found =
        std::ranges::find_if(labels, [&typed](const Record& each) { return namesLabel(typed, each[field::value]); });
    if (found == labels.end()) {
        return {};
    }
    LabelEdit edit{(*found)[field::category]};
    for (const Record& each : labels) {
        if (each.id() == found->id() || (!edit.category.isEmpty() && each[field::category] == edit.category)) {
            edit.before << Label::of(each);
        }
    }
    edit.after = edit.before;
    edit.after.removeAll(Label::of(*found));
    return edit;
}

Task<Plan> planRemoveLabel(Site* site, QList<Record> items, QString typed, std::stop_token stop) {
    const QList<QList<Record>> labels = co_await readLabelsOfEach(site, items, stop);
    QList<Step> steps;
    bool anyHasIt = false;
    for (const Record& item : std::as_const(items)) {
        const LabelEdit edit = editThatRemoves(labels[steps.size()], typed);
        anyHasIt = anyHasIt || !edit.before.isEmpty();
        steps << stepFor(item, edit, "label_remove", Tr::tr("Remove the label %1.").arg(inQuotes(typed)));
    }
    if (!anyHasIt) {
        // A misspelt one must not pass for one that is gone.
        co_await resolveValue(&site->session(), typed, stop);
    }
    co_return makePlan(Tr::tr("Remove a label from %1").arg(namesOf(items)), steps);
}

const Kinds labelledKinds{Kind::Datasource, Kind::Flow, Kind::DatabaseTable, Kind::DatabaseColumn};

/// A table or column can be selected as a node of lineage, and a label stands for its item and its value.
Inputs labelInputs(Database& database, const QList<Record>& selected) {
    QList<Record> items;
    QSet<QString> values;
    for (Record item : selected) {
        values << item[field::value];
        if (item.kind() == Kind::Label) {
            item = findRecord(database, {findKind(item[field::itemKind]), item[field::itemId]});
        } else {
            item = assetBehind(database, item);
        }
        if (item.isNull() || !labelledKinds.contains(item.kind())) {
            throw Error(Fault::BadInput,
                        Tr::tr("Tabwarden can change the labels only of data sources, flows, tables and columns."));
        }
        items << item;
    }
    Inputs inputs = Inputs().set(input::subjects, items);
    return values.size() == 1 && !values.contains(QString()) ? inputs.set(input::label, *values.begin()) : inputs;
}

Operation labelOperation(const QString& command, const QString& help, MenuEntry entry) {
    Operation operation{.command = command, .help = help, .inputsFromSelection = labelInputs};
    entry.selection = labelledKinds + Kinds{Kind::LineageNode, Kind::Label};

    entry.fits = [](const Record& item) { return item.kind() != Kind::LineageNode || isTableOrColumn(item); };
    operation.entries = {entry};
    operation.subjects(labelledKinds);
    operation.text({.name = input::label,
                    .help = Tr::tr("Such as deprecated, stale, maintenance, warning or sensitive_data"),
                    .label = Tr::tr("Label"),
                    .fieldName = "label",
                    .hint = Tr::tr("Such as Deprecated, Stale or Sensitive data"),
                    .initialColumn = field::labels});
    return operation;
}

} // namespace

Task<Plan> planSetLabel(Site* site, QList<Record> items, QString typed, std::optional<QString> message,
                        std::stop_token stop) {
    requireXmlText(typed + message.value_or(QString()), Tr::tr("label"));
    const QList<QList<Record>> labels = co_await readLabelsOfEach(site, items, stop);
    const auto [value, category] = co_await resolveValue(&site->session(), typed, stop);
    QList<Step> steps;
    for (const Record& item : std::as_const(items)) {
        steps << stepFor(item, editThatSets(labels[steps.size()], value, category, message), "label_set",
                         Tr::tr("Label it %1.").arg(inQuotes(sentenceCase(value))));
    }
    co_return makePlan(Tr::tr("Label %1").arg(namesOf(items)), steps);
}

Step restoreLabelStep(const ItemRef& item, const QString& name, const Record& label) {
    return labelStep(item, name, {label[field::category], {}, {Label::of(label)}});
}

void declareLabels(Catalog& catalog) {

    Operation set = labelOperation("label set", Tr::tr("Put a label such as Deprecated on items"),
                                   {.id = "setLabel",
                                    .text = Tr::tr("Set a label…"),
                                    .title = Tr::tr("Label %1"),
                                    .menu = Menu::Edit,
                                    .icon = "exclamation-triangle"});
    const auto message = set.text({.name = input::message,
                                   .help = Tr::tr("The message that people see with the label"),
                                   .label = Tr::tr("Message"),
                                   .fieldName = "message",
                                   .initialColumn = field::message,
                                   .clearFlag = "--clear-message"});
    set.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planSetLabel(site, in[input::subjects], in[input::label], in.given(message), stop);
    };
    Operation remove = labelOperation("label remove", Tr::tr("Remove one label from items"),
                                      {.id = "removeLabel",
                                       .text = Tr::tr("Remove a label…"),
                                       .title = Tr::tr("Remove a label from %1"),
                                       .menu = Menu::Edit});
    remove.planWithServer = [=](Site* site, const Inputs& in, const std::stop_token& stop) {
        return planRemoveLabel(site, in[input::subjects], in[input::label], stop);
    };
    catalog.operations << set << remove;
    catalog.types.addChange<EditLabels>({"label_set", "label_remove"});
}

} // namespace tw
