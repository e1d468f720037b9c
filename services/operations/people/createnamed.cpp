#include "services/operations/people/createnamed.h"

#include "services/core/text.h"
#include "services/tableau/rows.h"

namespace tw {

void CreateNamed::code(Codec& /*before*/, Codec& after) {
    after.columns(m_values);
    after("made_id", m_madeId);
}

QStringList CreateNamed::locks(Database& /*database*/, const Step& step) const {
    return {folded(step.name)};
}

Task<std::optional<Reading>> CreateNamed::send(StepRun run) {
    const Stream& kind = *run.step().item.stream;
    const Request request{.method = "POST", .path = kind.path, .body = writeXml({elementFor(kind, m_values)})};
    const Record reply = co_await run.writeItem(request);
    m_madeId = reply.id();
    // A user's role is read back, since Tableau may give another than its reply shows.
    if (kind.readableById || !showsAll(reply, m_values)) {
        co_return std::nullopt;
    }
    setSeen(reply);
    co_return Reading::done(reply);
}

Task<Record> CreateNamed::readMadeOrNamesake(StepRun run) {
    const Step& step = run.step();
    if (wasMade() && step.item.stream->readableById) {
        co_return co_await run.reads().freshItem(ItemRef(step.item.stream, m_madeId));
    }
    const QList<Record> listed = co_await run.readAll(step.item.kind(), ItemRef(), nameFilter(step.name));
    const auto found = std::ranges::find_if(listed, [&](const Record& each) {
        return wasMade() ? each.id() == m_madeId : folded(each.name()) == folded(step.name);
    });
    co_return found == listed.end() ? Record() : *found;
}

Step creationStep(Kind kind, const QString& name) {
    if (name.trimmed().isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("A %1 needs a name.").arg(stream(kind).singular.toLower()));
    }
    requireXmlText(name, Tr::tr("name"));
    return {.item = {&stream(kind)}, .name = name.trimmed(), .placeholder = newId()};
}

} // namespace tw
