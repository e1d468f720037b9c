#include "services/operations/people/createnamed.h"

#include "services/core/text.h"
#include "services/domain/naming.h"
#include "services/tableau/rows.h"

namespace tw {

void CreateNamed::code(Codec& /*before*/, Codec& after) {
    after.columns(m_values);
    after("made_id", m_madeId);
}

QStringList CreateNamed::locks(Database& /*database*/, const Step& step) const {
    return {folded(step.name)};
}

XmlNode CreateNamed::element(const Stream& kind) const {
    return elementFor(kind, m_values);
}

Task<std::optional<Reading>> CreateNamed::send(StepRun run) {
    const Stream& kind = *run.step().item.stream;
    const Request request{.method = "POST", .path = kind.path, .body = writeXml({element(kind)})};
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
    const Kind kind = step.item.kind();
    // A user of a directory is added as DOMAIN\name, and listed by the name alone.
    const QString name = kind == Kind::User ? step.name.section('\\', -1) : step.name;
    QList<Record> listed = co_await run.readAll(kind, ItemRef(), nameFilter(name));
    if (listed.isEmpty()) {
        // A name is taken in every letter case. Older servers have no filter for that, and then refuse the write.
        const Outcome<QList<Record>> anyCase = co_await attempt(run.readAll(kind, ItemRef(), anyCaseNameFilter(name)));
        if (anyCase.error && anyCase.error->status() != 400) {
            throw Error(*anyCase.error);
        }
        listed = anyCase.value;
    }
    for (Record each : std::as_const(listed)) {
        if (name != step.name && each[field::domain].isEmpty()) {
            each = co_await run.reads().freshItem(each.ref());
        }
        const Names names{ownNamesOf(each.name(), each[field::domain])};
        if (wasMade() ? each.id() == m_madeId : names.fit(step.name) != Fit::None) {
            co_return each;
        }
    }
    co_return Record();
}

Step creationStep(Kind kind, const QString& name) {
    if (name.trimmed().isEmpty()) {
        throw Error(Fault::BadInput, Tr::tr("A %1 needs a name.").arg(stream(kind).singular.toLower()));
    }
    requireXmlText(name, Tr::tr("name"));
    return {.item = {&stream(kind)}, .name = name.trimmed(), .placeholder = newId()};
}

} // namespace tw
