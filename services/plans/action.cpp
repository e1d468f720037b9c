#include "services/plans/action.h"

#include "services/core/text.h"
#include "services/plans/projectcontents.h"
#include "services/tableau/rows.h"

namespace tw {

Task<ProjectTree> SharedProjects::get(Site* site, std::stop_token stop) {
    const Gate::Ticket alone = co_await m_reading.enter(Priority::Interactive, stop);
    if (!m_tree) {
        const WholeList list = co_await readCurrentProjects(site, stop);
        m_tree.emplace(list.records);
    }
    co_return std::as_const(*m_tree);
}

Task<Reply> StepCall::write(Request request) const {
    request.isWrite = true;
    request.stop = request.stop.stop_possible() ? request.stop : stop;
    return site->session().send(std::move(request));
}

Task<std::optional<Seen>> StepCall::writeItem(Request request) const {
    const Reply reply = co_await write(request);
    const Record item = itemFrom(*step.item.stream, parseXml(reply.body));
    co_return item.isNull() ? std::nullopt : std::optional(Seen{item});
}

Task<std::optional<Seen>> StepCall::writeAll(QList<Request> requests) const {
    std::optional<Error> lost;
    for (const Request& request : requests) {
        const auto [reply, error] = co_await attempt(write(request));
        if (error && !error->isTransient()) {
            throw Error(*error);
        }
        lost = error ? error : lost;
    }
    if (lost) {
        throw Error(*lost);
    }
    co_return std::nullopt;
}

Task<Seen> Action::read(StepCall call) const {
    const Record item = co_await call.site->readSettled(call.step.item, Priority::Interactive, call.stop);
    co_return Seen{item};
}

Task<QString> Action::conflict(StepCall /*call*/, Seen current) const {
    co_return current.item.isNull() ? deletedMeanwhile() : QString();
}

Task<QJsonObject> Action::save(StepCall /*call*/, Seen /*current*/) const {
    co_return QJsonObject();
}

void Action::keep(Store& store, const Step& step, const Seen& seen, bool written) const {
    if (!written) {
        store.putOrRemove(step.item, seen.item);
    } else if (seen.item.isNull()) {
        store.removeWritten(step.item);
    } else {
        store.putWritten(seen.item);
    }
}

const Action& actionFor(const Step& step) {
    static const ActionTable actions = [] {
        ActionTable all;
        for (const ActionTable& some : {tagActions(), projectActions(), editActions(), ruleActions(), peopleActions(),
                                        jobActions(), publishActions(), webhookActions(), deletionActions()}) {
            all.insert(some);
        }
        return all;
    }();
    if (!actions.contains(step.action) || step.item.isNull()) {
        throw Error(
            Fault::BadInput,
            Tr::tr("This version of Tabwarden does not know the step %1. Upgrade it.").arg(inQuotes(step.action)));
    }
    return *actions[step.action];
}

Task<QString> DeleteAction::conflict(StepCall call, Seen current) const {
    const bool renamed = !current.item.isNull() && call.step.before.contains("name") &&
                         current.item.name() != call.step.before.value("name").toString();
    co_return renamed ? changedMeanwhile("name", current.item) : QString();
}

Task<std::optional<Seen>> DeleteAction::send(StepCall call, Seen /*current*/) const {
    const Request request{.method = "DELETE", .path = itemPath(call.step.item)};
    const Reply reply = co_await call.write(request);
    // Tableau answers with no body; a page from a gateway proves nothing.
    co_return reply.body.isEmpty() ? std::optional(Seen()) : std::nullopt;
}

QString deletedMeanwhile() {
    return Tr::tr("Someone has deleted it.");
}

QString changedMeanwhile(const QString& key, const Record& current) {
    const QString label = current.stream().column(key)->label.toLower();
    return key.endsWith("_id") ? Tr::tr("Someone has changed its %1. Look again before you repeat this.").arg(label)
                               : Tr::tr("Someone has changed its %1 to %2. Look again before you repeat this.")
                                     .arg(label, inQuotes(current.text(key)));
}

} // namespace tw
