#include "services/operations/scheduled/scheduled.h"

#include "services/core/text.h"
#include "services/engine/premise.h"
#include "services/operations/common/premises.h"
#include "services/tableau/rows.h"

namespace tw {
namespace {

bool isTask(Kind kind) {
    return kind == Kind::ExtractRefreshTask;
}

QString actionFor(Kind kind, const char* verb) {
    return (isTask(kind) ? QString("task_") : QString("subscription_")) + verb;
}

/// The task or subscription exists, and has not been changed.
class StillScheduled : public Premise {
public:
    StillScheduled() = default;
    StillScheduled(ItemRef item, Scheduled known) : m_item(std::move(item)), m_known(std::move(known)) {}

    QString name() const override { return "still_scheduled"; }

    void code(Codec& codec) override {
        codec.item(m_item);
        codec("known", m_known);
    }

    Task<QString> objection(StepRun run) const override {
        const Record live = co_await run.reads().item(m_item);
        if (!live.isNull() && m_known.fits(live)) {
            co_return QString();
        }
        // So that the next preview is right.
        const auto stored =
            run.site().cache().write([item = m_item, live](Store& store) { store.putOrRemove(item, live); });
        co_await stored;
        co_return live.isNull()
            ? deletedMeanwhile()
            : joinSentences({Tr::tr("Someone has changed its schedule or its settings."), lookAgain()});
    }

private:
    ItemRef m_item;
    Scheduled m_known;
};

Step deleteStep(const ItemRef& item, const QString& name, const Scheduled& known);

class CreateScheduled : public ItemChange {
public:
    explicit CreateScheduled(QString action) : m_action(std::move(action)) {}
    CreateScheduled(Kind kind, Scheduled wanted, QString originalId, QStringList others, bool mustBeNew)
        : m_action(actionFor(kind, "create")), m_wanted(std::move(wanted)), m_originalId(std::move(originalId)),
          m_others(std::move(others)), m_mustBeNew(mustBeNew) {}

    QString action() const override { return m_action; }

    QString heading() const override {
        return m_action == "task_create" ? Tr::tr("Create a refresh task") : Tr::tr("Create a subscription");
    }

    void code(Codec& before, Codec& after) override {
        before("original_id", m_originalId);
        before("others", m_others);
        m_wanted.code(after);
        after("must_be_new", m_mustBeNew);
        after("made_id", m_madeId);
    }

    void visitIds(const IdVisitor& visit) override {
        for (const Field<QString> key : {field::workbookId, field::datasourceId, field::userId, field::contentId}) {
            if (QString id = m_wanted.values[key]; !id.isEmpty()) {
                visit(id);
                m_wanted.values.set(key, id);
            }
        }
    }

    /// Two that are alike could not be told apart after a lost reply.
    QStringList locks(Database& /*database*/, const Step& /*step*/) const override {
        const Values& values = m_wanted.values;
        return {"scheduled " + values[field::workbookId] + values[field::datasourceId] + values[field::contentId]};
    }

    Task<Reading> look(StepRun run) override {
        if (!m_madeId.isEmpty()) {
            const ItemRef made(run.step().item.stream, m_madeId);
            const Record read = co_await readItemById(run.session(), made, Priority::Interactive, run.stop());
            co_return read.isNull() ? Reading::conflict(deletedMeanwhile()) : judge(read);
        }
        if (run.mayHaveCreated()) {
            run.reads().forgetList(run.step().item.kind());
        } else if (m_mustBeNew) {
            co_return Reading::notDone();
        }
        const QList<Record> alike = co_await readAlike(run);
        for (const Record& each : alike) {
            const bool isAnother =
                m_others.contains(each.id()) || each.id() == m_originalId || run.planHasChanged(each.id());
            if (!isAnother && (run.mayHaveCreated() || hasRightPause(each))) {
                m_madeId = run.mayHaveCreated() ? each.id() : QString();
                co_return judge(each);
            }
        }
        co_return Reading::notDone();
    }

    Task<> save(StepRun run) override {
        requireMakeable(m_wanted, run.step().name);
        if (const Kind kind = run.step().item.kind(); !m_originalId.isEmpty() && !isTask(kind)) {
            // The copy gets what the original has now, which may be more than the cache knew.
            const Record original = co_await run.reads().item(ItemRef(kind, m_originalId));
            if (!original.isNull()) {
                const QString user = m_wanted.values[field::userId];
                m_wanted.values = Scheduled::of(original).values.set(field::userId, user);
            }
        }
        const QList<Record> alike = co_await readAlike(run);
        m_others << idsOf(alike);
        m_others.removeDuplicates();
    }

    Task<std::optional<Reading>> send(StepRun run) override {
        const Stream& kind = *run.step().item.stream;
        if (m_madeId.isEmpty()) {
            const Record reply = co_await run.writeItem(creation(kind));
            m_madeId = reply.id();
        }
        co_await takeBackIfFull(run);
        // A new subscription is always active.
        if (isPaused() && !m_madeId.isEmpty()) {
            const Request pause{.method = "PUT",
                                .path = itemPath({&kind, m_madeId}),
                                .body = writeXml({elementFor(kind, Values().setFlag(field::suspended, true))})};
            co_await run.write(pause);
        }
        co_return std::nullopt;
    }

    QList<Step> reverse(const Reversal& reversal) const override {
        const Step& step = reversal.step;
        Step back = deleteStep(step.item, step.name, seenAsMade(reversal));
        if (!m_originalId.isEmpty()) {
            back.premises << hasValues({step.item.stream, m_originalId}, {}, step.name);
        }
        return {back};
    }

private:
    /// A full refresh in place of an incremental one would run by itself, and lose rows.
    Task<> takeBackIfFull(StepRun run) {
        if (m_wanted.values[field::type] != incrementalRefresh || m_madeId.isEmpty()) {
            co_return;
        }
        const ItemRef item(run.step().item.stream, m_madeId);
        const Record made = co_await readItemById(run.session(), item, Priority::Interactive, run.stop());
        if (!made.isNull() && Scheduled::of(made).values[field::type] == fullRefresh) {
            const Request deletion{.method = "DELETE", .path = itemPath(item)};
            co_await run.write(deletion);
            m_madeId.clear();
            throw Error(Fault::Refused,
                        Tr::tr("Tableau created a full refresh task instead of an incremental one, so Tabwarden "
                               "deleted that task again. Create the incremental task in Tableau."));
        }
    }

    bool isPaused() const { return m_wanted.values[field::suspended] == "true"; }
    bool hasRightPause(const Record& record) const { return (record[field::suspended] == true) == isPaused(); }

    /// What Tableau made, if that is not what was asked for.
    Scheduled seenAsMade(const Reversal& reversal) const {
        const Record cached = findRecord(reversal.database, reversal.step.item);
        return reversal.step.status == StepStatus::Failed && !cached.isNull() ? Scheduled::of(cached) : m_wanted;
    }

    Task<QList<Record>> readAlike(StepRun run) const {
        const std::shared_ptr<const Listing> listing = co_await run.reads().list(run.step().item.kind());
        QList<Record> alike;
        std::ranges::copy_if(listing->byId(), std::back_inserter(alike),
                             [this](const Record& each) { return m_wanted.fits(each); });
        co_return alike;
    }

    Reading judge(const Record& made) {
        setSeen(made);
        Reading reading = Reading::done(made);
        if (!m_wanted.fits(made)) {
            reading.state = Reading::State::PartlyDone;
            reading.reason =
                Tr::tr("Tableau created it, but with a different schedule or different settings from those requested.");
        } else if (isPaused() && !hasRightPause(made)) {
            reading.state = Reading::State::PartlyDone;
            reading.reason = Tr::tr("The new subscription has been created, but is not suspended yet.");
            reading.restIsUnsent = true;
        }
        return reading;
    }

    Request creation(const Stream& kind) const {
        Values values = m_wanted.values;
        values.remove(field::suspended);
        const Timing& timing = m_wanted.timing;
        if (!timing.isShared()) {
            return {.method = "POST",
                    .path = kind.path,
                    .body = writeXml({elementFor(kind, values), scheduleElement(timing)})};
        }
        if (!isTask(kind.kind)) {
            values.set(field::scheduleId, timing.scheduleId);
            return {.method = "POST", .path = kind.path, .body = writeXml({elementFor(kind, values)})};
        }
        values.remove(field::type);
        const Kind target = values.has(field::workbookId) ? Kind::Workbook : Kind::Datasource;
        return {.method = "PUT",
                .path = itemPath({Kind::Schedule, timing.scheduleId}) + stream(target).path,
                .body = writeXml({{.name = "task", .children = {elementFor(kind, values)}}})};
    }

    QString m_action;
    Scheduled m_wanted;
    /// The task or subscription that the new one replaces.
    QString m_originalId;
    /// Ids of identical ones that existed before. They must not be mistaken for the one that this step creates.
    QStringList m_others;
    bool m_mustBeNew = false;
    QString m_madeId;
};

Step createStep(Kind kind, const QString& name, const std::shared_ptr<Change>& change, const Timing& timing) {
    const QString when = timing.isShared() ? Tr::tr("on a shared schedule") : timing.describe();
    return {.item = {&stream(kind)},
            .name = name,
            .change = change,
            .summary = (isTask(kind) ? Tr::tr("Refresh it %1.") : Tr::tr("Send it %1.")).arg(when),
            .placeholder = newId()};
}

class DeleteScheduled : public Deletion {
public:
    explicit DeleteScheduled(QString action) : m_action(std::move(action)) {}

    QString action() const override { return m_action; }

    QString heading() const override {
        return m_action == "task_delete" ? Tr::tr("Delete the refresh task") : Tr::tr("Delete the subscription");
    }

    void code(Codec& before, Codec& /*after*/) override {
        m_saved.code(before);
        before("twins", m_twins);
    }

    Task<> save(StepRun run) override {
        m_saved = Scheduled::of(seen());
        const std::shared_ptr<const Listing> listing = co_await run.reads().list(run.step().item.kind());
        m_twins.clear();
        for (const Record& each : listing->byId()) {
            if (each.id() != run.step().item.id && m_saved.fits(each)) {
                m_twins << each.id();
            }
        }
    }

    QList<Step> reverse(const Reversal& reversal) const override {
        if (!m_saved.timing.isKnown() || !m_saved.canBeMade()) {
            return {};
        }
        const Kind kind = reversal.step.item.kind();
        Step back =
            createStep(kind, reversal.step.name,
                       std::make_shared<CreateScheduled>(kind, m_saved, QString(), m_twins, false), m_saved.timing);
        back.placeholder = reversal.step.item.id;
        return {back};
    }

    QList<CommandLine> commands(const Step& step) const override {
        return {{.command = QString(m_action).replace('_', ' '), .arguments = {step.item.id}, .takesManyIds = true}};
    }

private:
    QString m_action;
    Scheduled m_saved;
    /// Ids of identical tasks or subscriptions that remain. They must not be mistaken for this one.
    QStringList m_twins;
};

Step deleteStep(const ItemRef& item, const QString& name, const Scheduled& known) {
    Step step{.item = item,
              .name = name,
              .change = std::make_shared<DeleteScheduled>(actionFor(item.kind(), "delete")),
              .summary = isTask(item.kind()) ? Tr::tr("Delete its refresh task.") : Tr::tr("Delete the subscription."),
              .premises = {std::make_shared<StillScheduled>(item, known)}};
    if (!known.timing.isKnown()) {
        step.warning = Tr::tr("Tableau does not report its schedule, so Undo cannot restore it.");
    } else if (!known.canBeMade()) {
        step.warning = Tr::tr(
            "This task is incremental, and Tableau Server's API cannot create such a task, so Undo cannot restore it.");
    }
    return step;
}

} // namespace

Scheduled Scheduled::of(const Record& record) {
    QStringList keys{field::workbookId, field::datasourceId};
    if (!isTask(record.kind())) {
        keys = QStringList{field::name,
                           field::userId,
                           field::contentId,
                           field::contentType,
                           field::message,
                           field::suspended,
                           field::sendIfViewEmpty,
                           field::attachImage,
                           field::attachPdf,
                           field::customViewId,
                           field::refreshExtractTriggered};
    }
    if (record[field::attachPdf] == true) {
        keys << field::pageOrientation << field::pageSize;
    }
    keys.removeIf([&record](const QString& key) { return record.text(key).isEmpty(); });
    Scheduled scheduled{Values::of(record, keys), Timing::of(record)};
    if (isTask(record.kind())) {
        scheduled.values.set(field::type,
                             record[field::type].startsWith("Increment") ? incrementalRefresh : fullRefresh);
    }
    return scheduled;
}

bool Scheduled::fits(const Record& record) const {
    // Nearly all are for another item, which is quick to see.
    for (const Field<QString> key : {field::workbookId, field::datasourceId, field::contentId}) {
        if (record[key] != values[key]) {
            return false;
        }
    }
    const Scheduled other = of(record);
    QStringList keys = values.keys() << field::message;
    keys.removeAll(field::suspended);
    return other.timing == timing &&
           std::ranges::all_of(keys, [&](const QString& key) { return other.values[key] == values[key]; });
}

bool Scheduled::canBeMade() const {
    return !timing.isShared() || values[field::type] != incrementalRefresh;
}

void Scheduled::code(Codec& codec) {
    codec.columns(values);
    codec("timing", timing);
}

void requireMakeable(const Scheduled& wanted, const QString& name) {
    if (!wanted.canBeMade()) {
        throw Error(Fault::BadInput, Tr::tr("On Tableau Server, the API can only schedule a full refresh, so Tabwarden "
                                            "cannot create an incremental task for %1. Create it in Tableau.")
                                         .arg(inQuotes(name)));
    }
}

Step createScheduledStep(Kind kind, const QString& name, const Scheduled& wanted) {
    return createStep(kind, name, std::make_shared<CreateScheduled>(kind, wanted, QString(), QStringList(), false),
                      wanted.timing);
}

Step deleteScheduledStep(const Record& record) {
    return deleteStep(record.ref(), record.name(), Scheduled::of(record));
}

QList<Step> replaceScheduledSteps(const Record& original, const Scheduled& copy, bool mustBeNew) {
    if (!copy.timing.isKnown()) {
        throw Error(Fault::BadInput,
                    Tr::tr("Tableau does not report the schedule of %1, so it cannot be copied. Leave it out.")
                        .arg(inQuotes(original.name())));
    }
    requireMakeable(copy, original.name());
    const Kind kind = original.kind();
    Step deletion = deleteScheduledStep(original);
    Step creation =
        createStep(kind, original.name(),
                   std::make_shared<CreateScheduled>(kind, copy, original.id(), QStringList(), mustBeNew), copy.timing);
    creation.premises = deletion.premises;
    deletion.summary = Tr::tr("Delete the original, which the copy replaces.");
    deletion.needs = {0};
    deletion.premises << hasValues({kind, creation.placeholder}, {}, original.name());
    return {creation, deletion};
}

XmlNode scheduleElement(const Timing& timing) {
    XmlNode intervals{.name = "intervals"};
    const auto add = [&intervals](const QList<std::pair<QString, QString>>& attributes) {
        intervals.children.push_back({"interval", attributes});
    };
    XmlNode details{"frequencyDetails", {{"start", timing.start}}};
    // Cloud takes a daily schedule that names no hours, and then runs it every hour.
    const qint64 minutesApart = timing.minutesApart == 0 && timing.frequency == "Daily" ? 24 * 60 : timing.minutesApart;
    if (minutesApart > 0) {
        details.attributes.emplace_back("end", timing.end.isEmpty() ? timing.start : timing.end);
        const bool inHours = minutesApart % 60 == 0;
        add({{inHours ? "hours" : "minutes", QString::number(minutesApart / (inHours ? 60 : 1))}});
    }
    for (const QString& weekDay : timing.monthDays.isEmpty() ? timing.weekDays : QStringList()) {
        add({{"weekDay", weekDay}});
    }
    for (const QString& monthDay : timing.monthDays) {
        if (timing.weekDays.isEmpty()) {
            add({{"monthDay", monthDay}});
        }
        for (const QString& weekDay : timing.weekDays) {
            add({{"monthDay", monthDay}, {"weekDay", weekDay}});
        }
    }
    details.children = {intervals};
    return {"schedule", {{"frequency", timing.frequency}}, {details}};
}

void addScheduledSteps(StepTypes& types) {
    types.addChange<CreateScheduled>({"task_create", "subscription_create"});
    types.addChange<DeleteScheduled>({"task_delete", "subscription_delete"});
    types.addPremise<StillScheduled>();
}

} // namespace tw
