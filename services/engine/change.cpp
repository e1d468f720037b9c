#include "services/engine/change.h"

#include "services/core/text.h"

namespace tw {

LeftItem leftBy(const Reversal& reversal) {
    const Creation creation = std::get<Creation>(reversal.step.effect());
    LeftItem left{.values = creation.values, .rules = creation.rules, .at = reversal.step.leftAt};
    QStringList tags;
    for (const Step* step : reversal.later) {
        const Effect effect = step->item == reversal.step.item ? step->effect() : Effect();
        if (const auto* edit = std::get_if<ItemEdit>(&effect)) {
            left.values.merge(edit->after);
        } else if (const auto* tagged = std::get_if<TagEdit>(&effect)) {
            tags.removeIf([tagged](const QString& tag) { return tagged->removed.contains(tag); });
            tags << tagged->added;
        } else if (const auto* rules = std::get_if<RuleEdit>(&effect);
                   rules != nullptr && rules->view.isEmpty() && left.rules) {
            left.rulesBeforeHalfStep = step->isOpen() ? left.rules : std::nullopt;
            left.rules = rules->appliedTo(*left.rules);
        }
        left.at = std::max(left.at, step->leftAt);
    }
    left.record = left.values.appliedTo(Record(reversal.step.item, reversal.step.name));
    if (left.record.stream().column(field::tags) != nullptr) {
        left.record.set(field::tags, tags);
    }
    return left;
}

Task<Foresight> Change::foresee(StepRun /*run*/) {
    co_return Foresight();
}

Task<> Change::save(StepRun /*run*/) {
    co_return;
}

void ItemChange::keep(Store& store, const Step& step, bool written) const {
    if (!m_seen) {
        return;
    }
    if (!written) {
        store.putOrRemove(step.item, *m_seen);
    } else if (m_seen->isNull()) {
        store.removeWritten(step.item);
    } else {
        store.putWritten(*m_seen);
    }
}

Task<Record> ItemChange::readItem(StepRun run) {
    const Record item = co_await run.readOwnItem();
    m_seen = item;
    co_return item;
}

Task<Reading> Deletion::look(StepRun run) {
    const Record item = co_await readItem(run);
    co_return item.isNull() ? Reading::done() : Reading::notDone();
}

Task<std::optional<Reading>> Deletion::send(StepRun run) {
    const Request request{.method = "DELETE", .path = itemPath(run.step().item)};
    const Reply reply = co_await run.write(request);
    // Tableau answers with no body; a page from a gateway proves nothing.
    if (!reply.body.isEmpty()) {
        co_return std::nullopt;
    }
    setSeen({});
    co_return Reading::done();
}

QString deletedMeanwhile() {
    return Tr::tr("Someone has deleted it.");
}

QString changedSinceExport() {
    return Tr::tr("The item has changed since the list was exported. Export the list again, and repeat this edit.");
}

QString changedMeanwhile(const QString& key, const Record& current) {
    const Column* column = current.stream().column(key);
    const QString label = column->label.toLower();
    if (column->internal) {
        return Tr::tr("Someone has changed its %1. Check what has changed before you try again.").arg(label);
    }
    return Tr::tr("Someone has changed its %1 to %2. Check what has changed before you try again.")
        .arg(label, inQuotes(current.text(key)));
}

void visitIdsIn(Values& values, const IdVisitor& visit) {
    for (const Field<QString> key : {field::projectId, field::parentProjectId, field::ownerId}) {
        QString id = values[key];
        visit(id);
        if (id != values[key]) {
            values.set(key, id);
        }
    }
}

void visitIdsIn(Rules& rules, const IdVisitor& visit) {
    for (const RuleKey& key : rules.keys()) {
        RuleKey visited = key;
        visit(visited.granteeId);
        if (visited != key) {
            rules.insert(visited, rules.take(key));
        }
    }
}

} // namespace tw
