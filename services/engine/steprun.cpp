#include "services/engine/steprun.h"

#include "services/core/text.h"
#include "services/tableau/rows.h"

namespace tw {

PlanRun::PlanRun(Site* site, const QList<Step>& planned, QString ownUserId, const std::stop_token& stop,
                 Milliseconds sharesReadsFor)
    : site(site), stop(stop), ownUserId(std::move(ownUserId)), reads(site, stop, sharesReadsFor),
      steps(planned.begin(), planned.end()) {
    for (qsizetype index = 0; index < planned.size(); ++index) {
        stepsByItem[planned[index].item.id] << index;
    }
}

StepRun StepRun::in(Phase phase) const {
    StepRun run = *this;
    run.m_phase = phase;
    return run;
}

StepRun StepRun::forInner(const Step* inner) const {
    StepRun run = in(Phase::Unsent);
    run.m_inner = inner;
    return run;
}

Task<Record> StepRun::readOwnItem() const {
    if (hasJustSent()) {
        return readItem(session(), step().item, Priority::Interactive, stop());
    }
    return reads().freshItem(step().item);
}

Task<QList<Record>> StepRun::readAll(Kind kind, ItemRef parent, QString filter) const {
    return readList(
        session(), {.stream = &stream(kind), .parent = std::move(parent), .filter = std::move(filter), .stop = stop()});
}

Task<QList<Record>> StepRun::readOwnConnections() const {
    const ItemRef item = step().item;
    return reads().get<QList<Record>>(QString("connections of %1 in step %2").arg(item.id).arg(m_index),
                                      [run = *this, item] { return run.readAll(connectionKindOf(item.kind()), item); });
}

Task<Reply> StepRun::write(Request request) const {
    request.isWrite = true;
    if (!request.stop.stop_possible()) {
        request.stop = stop();
    }
    return session()->send(std::move(request));
}

Task<Record> StepRun::writeItem(Request request) const {
    const Reply reply = co_await write(request);
    co_return itemFrom(*step().item.stream, parseXml(reply.body));
}

Task<> StepRun::writeAll(QList<Request> requests) const {
    std::optional<Error> lost;
    for (const Request& request : requests) {
        const auto [reply, error] = co_await attempt(write(request));
        if (error && !error->isTransient()) {
            throw Error(*error);
        }
        if (error) {
            lost = error;
        }
    }
    if (lost) {
        throw Error(*lost);
    }
}

Record StepRun::withoutOwnEdits(Record item) const {
    const QList<qsizetype> indexes = m_plan->stepsByItem.value(item.id());
    for (auto index = indexes.rbegin(); index != indexes.rend(); ++index) {
        const Step& other = m_plan->steps[*index];
        const Effect effect = other.effect();
        const auto* edit = std::get_if<ItemEdit>(&effect);
        for (const QString& key : edit != nullptr && other.mayHaveTakenEffect() ? edit->after.keys() : QStringList()) {
            if (edit->before.has(key) && item.text(key) == edit->after[key]) {
                item.set(key, edit->before[key]);
            }
        }
    }
    return item;
}

bool StepRun::planHasChanged(const QString& id) const {
    return std::ranges::any_of(m_plan->stepsByItem.value(id), [this](qsizetype index) {
        return index != m_index && m_plan->steps[index].mayHaveTakenEffect();
    });
}

} // namespace tw
