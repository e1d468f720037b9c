#include "services/operations/retiring/tellowner.h"

#include "services/core/text.h"
#include "services/notices/delivery.h"
#include "services/notices/letters.h"
#include "services/tableau/revisions.h"

namespace tw {
namespace {

/// Whether a plan after that one has begun a wait for the workbook.
bool waitsSincePlan(Database& database, const QString& workbookId, const QString& planId) {
    return !database
                .value(R"(
        SELECT 1 FROM journal_facts j, json_each(j.told) told
        WHERE j.action = 'tell' AND j.status = 'done' AND json_extract(told.value, '$.id') = ?1
            AND j.n > (SELECT max(n) FROM journal_facts WHERE plan_id = ?2))",
                       {workbookId, planId})
                .isNull();
}

/// The undo of emailing an owner. The email cannot be recalled, but the waiting period can be cancelled.
class CallOffWait : public Change {
public:
    explicit CallOffWait(QStringList ids = {}, QString planId = {})
        : m_ids(std::move(ids)), m_planId(std::move(planId)) {}

    QString action() const override { return "call_off"; }
    QString heading() const override { return Tr::tr("Cancel the waiting period"); }
    void code(Codec& /*before*/, Codec& after) override {
        after("workbooks", m_ids);
        after("of_plan", m_planId);
    }

    Task<Reading> look(StepRun /*run*/) override { co_return Reading::notDone(); }
    Task<std::optional<Reading>> send(StepRun /*run*/) override { co_return Reading::done(); }

    void keep(Store& store, const Step& /*step*/, bool written) const override {
        for (const QString& id : written ? m_ids : QStringList()) {
            if (!waitsSincePlan(store.database(), id, m_planId)) {
                spare(store, id, Retirement::State::Kept);
            }
        }
    }

private:
    QStringList m_ids;
    /// The plan that began the wait.
    QString m_planId;
};

QStringList idsIn(const QList<Baseline>& workbooks) {
    QStringList ids;
    std::ranges::transform(workbooks, std::back_inserter(ids), &Baseline::id);
    return ids;
}

Letter letterAbout(Database& database, const Record& person, const QList<Baseline>& workbooks) {
    QList<Record> items;
    for (const Baseline& each : workbooks) {
        const ItemRef item(Kind::Workbook, each.id);
        const Record cached = findRecord(database, item);
        items << (cached.isNull() ? Record(item, each.name) : cached);
    }
    return letterTo(database, person, items);
}

Task<std::shared_ptr<SmtpClient>> connectMail(StepRun run) {
    const MailServer server = co_await run.site().mailServer(run.stop());
    co_return std::make_shared<SmtpClient>(server);
}

/// For undoing a campaign's tag, which a later campaign may be relying on.
class NoRoundSincePlan : public Premise {
public:
    explicit NoRoundSincePlan(QString planId = {}) : m_planId(std::move(planId)) {}

    QString name() const override { return "no_round_since_plan"; }
    void code(Codec& codec) override { codec("plan_id", m_planId); }

    Task<QString> objection(StepRun run) const override {
        const bool isTaken = co_await run.site().ask(waitsSincePlan, run.step().item.id, m_planId);
        co_return isTaken ? Tr::tr("This workbook is now part of a later retiring campaign.") : QString();
    }

private:
    QString m_planId;
};

class NoLaterRound : public Premise {
public:
    explicit NoLaterRound(qint64 latestEarlier = 0) : m_latestEarlier(latestEarlier) {}

    QString name() const override { return "no_later_round"; }
    void code(Codec& codec) override { codec("latest_earlier", m_latestEarlier); }
    Premises forUndoOf(const QString& planId) const override { return {std::make_shared<NoRoundSincePlan>(planId)}; }

    Task<QString> objection(StepRun run) const override {
        const QStringList later =
            co_await run.site().ask(retiredAfter, QStringList(run.step().item.id), m_latestEarlier);
        co_return later.isEmpty() ? QString() : Tr::tr("This workbook is now part of a later retiring campaign.");
    }

private:
    qint64 m_latestEarlier;
};

class TellOwner : public Change {
public:
    TellOwner() = default;
    TellOwner(QList<Baseline> workbooks, const Round& round, Telling telling, qint64 latestEarlier)
        : m_planned(std::move(workbooks)), m_archiveId(round.archiveId), m_due(round.due.toString(Qt::ISODate)),
          m_idleDays(round.idleDays), m_plannedOn(QDate::currentDate().toString(Qt::ISODate)),
          m_telling(std::move(telling)), m_latestEarlier(latestEarlier) {}

    QString action() const override { return "tell"; }
    QString heading() const override {
        return m_telling.tellsAnyone() ? Tr::tr("Email the owners") : Tr::tr("Begin the waiting period");
    }

    void code(Codec& /*before*/, Codec& after) override {
        after("planned", m_planned);
        after(journalkey::told, m_told);
        after("archive_id", m_archiveId);
        after("due", m_due);
        after("idle_days", m_idleDays);
        after("planned_on", m_plannedOn);
        after("draft_folder", m_telling.draftFolder);
        after("draft_sender", m_telling.draftSender);
        after("sends", m_telling.sends);
        after("words", m_telling.words);
        after("latest_earlier", m_latestEarlier);
    }

    /// The step waits for the steps that tag its workbooks, whatever their outcome. Emails share one connection.
    QStringList locks(Database& /*database*/, const Step& /*step*/) const override {
        return idsIn(m_planned) << (m_telling.sends ? "mail" : "");
    }

    /// It is never found done. Sending it again is safe, since the record knows who has been told.
    Task<Reading> look(StepRun run) override {
        if (QDate::fromString(m_plannedOn, Qt::ISODate).daysTo(QDate::currentDate()) > 1) {
            co_return Reading::conflict(Tr::tr("This step was planned on %1, so its deadline would now give the owner "
                                               "less time than intended. Start retiring again.")
                                            .arg(m_plannedOn));
        }
        const QStringList inLaterRound = co_await run.site().ask(retiredAfter, idsIn(m_planned), m_latestEarlier);
        m_tagged.clear();
        for (Baseline each : std::as_const(m_planned)) {
            const Record now = co_await run.reads().freshItem(ItemRef(Kind::Workbook, each.id));
            if (now.tags().contains(retiringTag) && now[field::ownerId] == each.ownerId &&
                !inLaterRound.contains(each.id)) {
                each.name = now.name();
                each.version = versionOf(now);
                each.updatedAt = now[field::updatedAt];
                m_tagged << each;
            }
        }
        co_return m_tagged.isEmpty()
            ? Reading::conflict(Tr::tr(
                  "This owner's workbooks are not tagged, now have another owner, or are part of a later campaign."))
            : Reading::notDone();
    }

    Task<> save(StepRun run) override {
        for (Baseline& each : m_tagged) {
            const Revision latest =
                co_await readLatestRevision(run.session(), ItemRef(Kind::Workbook, each.id), run.stop());
            each.revision = latest.number;
        }
        m_told = m_tagged;
    }

    Task<std::optional<Reading>> send(StepRun run) override {
        if (m_telling.tellsAnyone()) {
            const Outcome<Letter> outcome = co_await attempt(deliver(run));
            const Letter& letter = outcome.value;
            if (letter.status != Letter::Status::Sent && letter.status != Letter::Status::Drafted) {
                throw Error(Fault::Refused,
                            joinSentences({outcome.error ? outcome.error->message() : letter.detail,
                                           Tr::tr("The waiting period for this owner's workbooks has not begun.")}));
            }
        }
        co_return Reading::done();
    }

    void keep(Store& store, const Step& /*step*/, bool written) const override {
        for (const Baseline& each : written ? m_told : QList<Baseline>()) {
            beginWait(store, round(), each);
        }
    }

    QList<Step> reverse(const Reversal& reversal) const override {
        const QStringList ids = idsIn(m_told);
        return {{reversal.step.item, reversal.step.name, std::make_shared<CallOffWait>(ids, reversal.planId),
                 Tr::tr("Cancel the waiting period of %Ln workbook(s).", nullptr, int(ids.size())),
                 m_telling.tellsAnyone() ? Tr::tr("The email cannot be recalled, and no new email tells the owner that "
                                                  "the archiving is cancelled.")
                                         : QString()}};
    }

private:
    Round round() const { return {m_archiveId, QDate::fromString(m_due, Qt::ISODate), m_idleDays}; }

    Task<Letter> deliver(StepRun run) const {
        Record person;
        if (!run.step().item.id.isEmpty()) {
            person = co_await run.site().refresh(run.step().item, run.stop());
        }
        QList<Letter> letters;
        letters << co_await run.site().ask(letterAbout, person, m_told);
        Delivery delivery{.draftFolder = m_telling.draftFolder, .draftSender = m_telling.draftSender};
        if (m_telling.sends) {
            auto connecting = run.reads().get<std::shared_ptr<SmtpClient>>(
                "mail", [run] { return connectMail(run); }, SharedReads::Lifetime::WholeRun);
            delivery.smtp = co_await connecting;
        }
        Notice notice = noticeOfRound(round(), m_telling);
        notice.occasion = QString::number(m_latestEarlier);
        letters = co_await deliverLetters(&run.site().cache(), notice, letters, delivery, run.stop());
        co_return letters.first();
    }

    QList<Baseline> m_planned;
    /// Those of them that had the tag when it last looked, and when it last sent.
    QList<Baseline> m_tagged;
    QList<Baseline> m_told;
    QString m_archiveId;
    QString m_due;
    int m_idleDays = 0;
    QString m_plannedOn;
    Telling m_telling;
    qint64 m_latestEarlier = 0;
};

} // namespace

Notice noticeOfRound(const Round& round, const Telling& telling) {
    const QString standard =
        Tr::tr(
            "The workbooks below have not been opened for at least %Ln day(s), and will be archived on {deadline}.\n\n"
            "To keep one, open it in Tableau and remove its tag “%1”. Nothing else is needed.",
            nullptr, round.idleDays)
            .arg(retiringTag);
    return {Tr::tr("Tableau workbooks to be archived on {deadline}"),
            Tr::tr("Hello {name},") + "\n\n" + (telling.words.trimmed() + "\n\n" + standard).trimmed(), round.due};
}

Step tellOwnerStep(const Letter& letter, const QList<Baseline>& workbooks, const Round& round, const Telling& telling,
                   qint64 latestEarlier) {
    Step step{{Kind::User, letter.userId},
              letter.name,
              std::make_shared<TellOwner>(workbooks, round, telling, latestEarlier)};
    const int count = int(workbooks.size());
    const QString due = round.due.toString(Qt::ISODate);
    if (!telling.tellsAnyone()) {
        step.summary = Tr::tr("Begin the waiting period of %Ln workbook(s), due on %1.", nullptr, count).arg(due);
        return step;
    }
    step.summary = (telling.sends ? Tr::tr("Email %1 about %Ln workbook(s), due on %2.", nullptr, count)
                                  : Tr::tr("Draft an email to %1 about %Ln workbook(s), due on %2.", nullptr, count))
                       .arg(letter.address.isEmpty() ? letter.name : letter.address, due);
    step.warning = letter.detail;
    return step;
}

std::shared_ptr<Premise> noLaterRound(qint64 latestEarlier) {
    return std::make_shared<NoLaterRound>(latestEarlier);
}

void addTellingSteps(StepTypes& types) {
    types.addPremise<NoLaterRound>();
    types.addPremise<NoRoundSincePlan>();
    types.addChange<TellOwner>();
    types.addChange<CallOffWait>();
}

} // namespace tw
